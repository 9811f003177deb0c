"""Reading a site file: its forms, its mistakes, and who may have written it."""

import os
import re
from pathlib import Path

import pytest
from product import PROJECT, as_json, assert_refused, run, shell, suritune

FROZEN = (Path(__file__).parent / "frozen" / "site-1.conf").read_text()
READ = """import audit/site
SNAPSHOT=$1
for file in "${@:2}"; do
  (OPTION[site]=$file && read_site snapshot && print_site | tail -n +2) 2>&1
  printf '\\0'
done"""


def read(folder, *contents, machine="/nonexistent"):
    """For each content, the records that it gives, or its refusal."""
    files = [folder / f"{number}.conf" for number in range(len(contents))]
    for file, content in zip(files, contents, strict=True):
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        file.chmod(0o644)
    return shell(READ, machine, *files).split("\0")[:-1]


def test_format_1_is_still_read(pausing, site):
    path = site()
    path.write_text(FROZEN)
    audit = as_json("check", "--from", pausing, "--site", path, "--only", "nic.pause,nic.mtu,nic.link")
    assert audit["site"] == str(path)
    assert audit["site_settings"] == {
        "ports": "eth1",
        "profile": "symmetric-rss",
        "reserve": "0-1,3",
        "trade-offs": "suricata.bypass bios.iommu",
        "loss-limit": "0.5%",
        "past-loss-limit": "2%",
        "gap-limit": "10%",
        "error-limit": "0.01%",
        "checksum-limit": "2.5%",
    }
    assert [tuple(waiver.values()) for waiver in audit["waivers"]] == [
        ("nic.pause", "eth1", "the broker needs them, see #4711", "2026-06-30", 13, "used"),
        ("nic.mtu", None, "Zoë's old tap", "2025-12-31", 14, "expired"),
        ("nic.link", None, "spare port", None, 15, "unused"),
    ]


def test_the_example_sets_nothing_and_each_of_its_lines_can_be_used(tmp_path):
    example = (PROJECT / "packaging/suritune.conf").read_text()
    plain, full = read(tmp_path, example, re.sub(r"^#(?=[a-z[])", "", example, flags=re.M))
    assert plain == ""
    assert (full.count("site-setting\x1f"), full.count("waiver\x1f")) == (13, 2)
    defaults = shell("""import model/loss
        for n in {LOSS,PAST_LOSS,GAP,ERROR,CHECKSUM}_LIMIT; do show_limit s "${!n}"; echo "$s"; done""")
    assert re.findall(r"limit\x1f(.*)", full) == defaults.split()


def test_the_peak_load_becomes_options_unless_the_command_line_gave_them(site):
    script = """import audit/site
        OPTION[site]=$1 SNAPSHOT=/nonexistent
        [[ -z $2 ]] || OPTION[rate]=$2
        read_site snapshot && echo "${OPTION[rate]} ${OPTION[flows]}" """
    path = site("rate = 2.5 Gbit/s", "flows: 0400000")
    assert shell(script, path, "").split() == ["2500000000", "400000"]
    assert shell(script, path, "7000000").split() == ["7000000", "400000"]


def test_a_bad_peak_load_is_refused_with_its_line_and_form(tmp_path):
    lines = ["rate = fast", "rate = 10", "rate = 10.5T", "flows = 0", "flows = many", "flows = 2000000000"]
    for line, said in zip(lines, read(tmp_path, *(f"format = 1\n{line}\n" for line in lines)), strict=True):
        name, value = line.split(" = ")
        assert re.search(f"line 2: {name} takes .* from 1.*, not '{value}'", said)


def test_files_as_people_save_them(tmp_path, pausing):
    windows = FROZEN.replace("\n", "\r\n")
    shouted = re.sub(r"^[^#:\n]+", lambda found: found[0].upper(), FROZEN, flags=re.M)
    forms = [
        windows,
        windows.encode("utf-8-sig"),
        windows.encode("utf-16"),
        b"\xfe\xff" + windows.encode("utf-16-be"),
        FROZEN.replace("\n", "\r"),
        FROZEN.rstrip(),
        shouted,
        FROZEN.replace(" = ", "="),
        FROZEN.replace(" = ", ":\t").replace("\n", " \n  "),
        FROZEN.replace(" = ", "\N{NO-BREAK SPACE}").replace("-limit", "_limit"),
        FROZEN.replace("waive ", "waive = ").replace("0.5%", "0,5 %").replace("= eth1", '= "eth1"'),
        "root@sensor:~# cat /etc/suritune.conf\n" + FROZEN.split("\n", 1)[1] + "root@sensor:~# ",
    ]
    clean, *others = read(tmp_path, FROZEN, *forms, machine=pausing)
    assert clean.count("\n") == 12
    assert others == [clean] * len(forms)


def test_a_cut_never_widens_a_waiver(tmp_path):
    line = "waive nic.pause on eth10 until 2026-06-30: why"
    ends = [
        *(found.start() for found in re.finditer(r"\b", line[1:])),
        line.index("eth10") + 4,
        len(line) - 1,
    ]
    outcomes = read(tmp_path, *(f"format 1\n{line[: end + 1]}" for end in ends))
    accepted = [outcome for outcome in outcomes if ": line 2: " not in outcome]
    assert 0 < len(accepted) < len(outcomes)
    assert all(outcome.startswith("waiver\x1fnic.pause\x1feth10\x1f2026-06-30\x1fw") for outcome in accepted)


MISTAKES = {
    "prots = eth1": "unknown setting 'prots'; the nearest is 'ports'",
    "profile = symetric": "unknown profile 'symetric'; the nearest is 'symmetric-rss'",
    "waive nic.puase: x": "unknown recommendation 'nic.puase'; the nearest is 'nic.pause'",
    "waive pause: x": "the nearest is 'nic.pause'",
    "waive nci.*: x": "unknown chapter 'nci'; the nearest is 'nic'",
    "waive boss: x": "unknown recommendation 'boss'; the nearest is 'bios'",
    "waive nic.rs-*: x": "unknown recommendation 'nic.rs-*'",
    "waive nic.@(pause|mtu)*: x": "neither a name nor a pattern",
    "waive bios on eth1: x": "bios is not checked per interface",
    "ports = ens[1-": "neither a name nor a pattern",
    "[ids01]": "not a valid section heading",
    "[host ids01": "not a valid section heading",
    "[host ]": "not a valid section heading",
    "[host ids[01:20]]": "neither a name nor a pattern",
    "[host ids[01-20]]": "neither a name nor a pattern",
    "trade-offs = bypass": "unknown trade-off 'bypass'; the nearest is 'suricata.bypass'",
    "trade-offs = isolation.trade-offs": "waive it",
    "waive nic.pause:  ": "has no reason",
    "waive nic.pause eth1: x": "'eth1' is neither 'on' nor 'until'",
    "waive nic.pause: on eth1: x": "go before the colon",
    "waive nic.pause: until 2026-01-01 x": "go before the colon",
    "waive nic.pause on eth1, eth2: x": "one interface",
    "waive nic.pause until 2026-02-29: x": "until takes a date",
    "waive nic.pause until 01/02/2026: x": "until takes a date",
    "waive bios.smt on eth1: x": "not checked per interface",
    "loss-limit = 0.01": "with the % sign",
    "loss-limit = 5.1%": "from 0.0001% to 5%",
    "rule-age = 3": "with the unit",
    "loss-limit = 0%": "from 0.0001% to 5%",
    "past-loss-limit = 0.01%": "cannot be below loss-limit, which is 0.1%",
    "reserve = a[$(id)]": "reserve takes CPUs",
    "ports = ../eth1": "not a valid interface name",
    "ports =": "ports has no value",
    "format = 1": "already set on line 1",
    "#" + "x" * 1000: "longer than 1000 bytes",
}


def test_a_mistake_gives_its_line_and_cause(tmp_path):
    refusals = read(tmp_path, *(f"format = 1\n{line}\n" for line in MISTAKES))
    for number, (refusal, cause) in enumerate(zip(refusals, MISTAKES.values(), strict=True)):
        assert refusal.startswith(f"suritune: {tmp_path}/{number}.conf: line 2: ")
        assert cause in refusal


def test_files_that_are_refused_whole(tmp_path):
    causes = {
        "": "the first must be 'format = 1'",
        "ports = eth1": "line 1: the first setting must be 'format = 1'",
        "format = 2\ncolour = red": "line 1: format 2 is newer than this suritune",
        "format = 1\n" + "#\n" * 40_000: "over 64 KiB",
        "format = 1\nwaive nic.mtu: a\nwaive nic.mtu: b": "line 3: nic.mtu is already waived on line 2",
        "format = 1\n".encode("utf-16")[:-1]: "truncated",
    }
    for refusal, cause in zip(read(tmp_path, *causes), causes.values(), strict=True):
        assert cause in refusal


def test_what_only_the_machine_can_refute_points_at_the_line(pausing, site):
    def refused(command, line, cause):
        path = site(line)
        assert_refused(suritune(command, "--from", pausing, "--site", path), f"{path}: line 2: {cause}")

    refused("plan", "ports = eth9", "no interface 'eth9'")
    refused("plan", "reserve = 99", "reserve names CPUs that this machine does not have")
    assert_refused(suritune("check", "--site", "/nonexistent"), "no such file")


@pytest.mark.skipif(os.geteuid() != 0, reason="needs root")
def test_root_acts_only_on_its_own_file(site):
    path = site()

    def attempt(**env):
        script = f"source {PROJECT}/scripts/core/base.sh; import core/cli audit/site; read_site ''"
        return run("bash", "-c", script, env={"SURITUNE_SITE": str(path), "SUDO_UID": "0"} | env)

    assert attempt().returncode == 0
    for mode in 0o664, 0o646:
        path.chmod(mode)
        assert_refused(attempt(), "other users can write to it")
    path.chmod(0o644)
    os.chown(path, 1234, 0)
    assert_refused(attempt(), "belongs to another user")
    assert attempt(SUDO_UID="1234").returncode == 0
