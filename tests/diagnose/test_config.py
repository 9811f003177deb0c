"""A suricata.yaml, a part of one, or a --dump-config is judged without its machine."""

import os
import shutil
from pathlib import Path

import pytest
from diagnose.pastes import cause_ids, diagnose
from product import PROJECT, assert_refused, run, suritune

pytestmark = pytest.mark.skipif(not shutil.which("suricata"), reason="Suricata is not installed")

HEADER = "%YAML 1.1\n---\n"
PACKAGED = [Path("/etc/suricata/suricata.yaml"), PROJECT / ".venv/suricata8/etc/suricata/suricata.yaml"]


def pair(**changes):
    entries = (
        {"interface": port, "copy-mode": "ips", "copy-iface": peer, "cluster-id": number, "defrag": "no"}
        | {key.replace("_", "-"): value for key, value in changes.items()}
        for port, peer, number in (("eth1", "eth2", 98), ("eth2", "eth1", 97))
    )
    return "af-packet:\n" + "".join(
        "  - " + "    ".join(f"{key}: {value}\n" for key, value in entry.items()) for entry in entries
    )


def packaged(*changes):
    text = PACKAGED[0].read_text()
    for old, new in changes:
        assert old in text
        text = text.replace(old, new, 1)
    return text


@pytest.mark.parametrize("path", PACKAGED, ids=["7", "8"])
def test_a_packaged_file_is_sound(path):
    if not os.access(path, os.R_OK):
        pytest.skip(f"{path} cannot be read")
    answer = diagnose(path)
    assert (cause_ids(answer), answer["inputs"][0]["used"]) == ([], True)


@pytest.mark.parametrize(
    ("text", "cause", "found"),
    [
        (pair(defrag="yes", cluster_type="cluster_flow"), "config-inline", "kernel defrag"),
        (pair(tpacket_v3="yes"), "config-inline", "TPACKET v3"),
        (pair(cluster_id=99), "config-cluster-id", "also used by eth1"),
        (pair(ring_sise=2048), "config-ignored-keys", "misspelt"),
        ("runmode: autofp\n" + pair(), "config-runmode", "autofp"),
        ("    - interface: eth1\n      bpf-filter: port 80\n", "config-capture-filter", "a bpf-filter"),
        ("stream:\n  memcap: 0\n", "config-memcaps", "no limit"),
        ("HOME_NET: [10.0.0.0/8]\n", "address-groups", "HOME_NET has no value"),
        ('HOME_NET: "any"\nEXTERNAL_NET: "!$HOME_NET"\n', "address-groups", "does not start"),
    ],
)
def test_a_fragment_gets_the_verdict_of_its_section(text, cause, found):
    answer = diagnose(text)
    assert set(cause_ids(answer)) == {cause}
    assert found in answer["causes"][0]["evidence"][0]


def test_what_a_fragment_leaves_out_is_no_fault():
    flattened = "stream:\nchecksum-validation: yes\n"
    cut_short = "outputs:\n  - eve-log:\n      enabled: yes\n"
    assert (
        cause_ids(diagnose(pair() + flattened + cut_short + 'HOME_NET: "any"\nEXTERNAL_NET: "any"\n')) == []
    )


@pytest.mark.parametrize(
    "text", [pair().rpartition("  - ")[0], pair(copy_mode="tap"), "flow:\n  prealloc: 1000000\n"]
)
def test_no_verdict_rests_on_a_key_that_a_fragment_lacks(text):
    assert [each for each in cause_ids(diagnose(text)) if each.startswith("config-")] == []


def test_a_dump_is_judged_as_its_file_is(tmp_path):
    (tmp_path / "inline.yaml").write_text(HEADER + pair(tpacket_v3="yes"))
    dump = run("suricata", "--dump-config", "-c", tmp_path / "inline.yaml").stdout
    assert diagnose(dump)["causes"] == diagnose(tmp_path / "inline.yaml")["causes"] != []


def test_a_whole_file_with_no_output_for_alerts_fails():
    text = packaged(
        ("- fast:\n      enabled: yes", "- fast:\n      enabled: no"), ("- alert:\n", "- netflow:\n")
    )
    answer = diagnose(text)
    assert (cause_ids(answer), answer["failed"]) == (["no-alert-output"], True)


def test_a_file_that_does_not_parse_gets_its_line_and_the_reason():
    cause = diagnose(HEADER + "stream:\n  memcap: 1gb\n\tinline: auto\n")["causes"][0]
    assert cause["id"] == "bad-yaml"
    assert "tab" in cause["evidence"][0] and "line 5 " in cause["fix"]


def test_a_fragment_that_does_not_parse_is_left_out_with_its_line():
    fragment = "af-packet:\n  - interface: eth1\n    defrag: no\n    - interface: eth2\n"
    answer = diagnose(fragment, "Notice: threads: Threads created -> W: 1 FM: 1 FR: 1   Engine started.\n")
    assert cause_ids(answer) == []
    assert "line 4 (- interface: eth2): did not find expected key" in answer["inputs"][0]["remark"]


@pytest.mark.parametrize(
    "spelling",
    [
        "include: PATH",
        "include:\n  - PATH",
        "detect: !include PATH",
        "detect: !%69nclude PATH",
        'detect:\n  "\\x69nclude": PATH',
        'detect:\n  ? "inc\\\n    lude"\n  : PATH',
    ],
)
def test_no_file_of_this_machine_is_included(spelling, tmp_path):
    """Each spelling makes Suricata itself read the file."""
    other, main = tmp_path / "other.yaml", tmp_path / "main.yaml"
    other.write_text(HEADER + "runmode: autofp\ndelayed-detect: yes\n")
    main.write_text(HEADER + pair() + spelling.replace("PATH", str(other)) + "\n")
    assert "delayed-detect = yes" in run("suricata", "--dump-config", "-c", main).stdout
    answer = diagnose(main)
    assert (cause_ids(answer), answer["inputs"][0]["used"]) == ([], True)


def test_it_says_so_where_no_suricata_can_read_the_file():
    absent = {"BASH_FUNC_hash%%": '() { [[ $1 != suricata ]] && builtin hash "$@"; }'}
    assert_refused(suritune("diagnose", "-", input=pair(), env=absent), "which is not installed here")
