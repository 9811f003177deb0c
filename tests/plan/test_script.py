"""`suritune plan --format script`. tests/examples/ and tests/live/test_apply.py run some."""

import re

import pytest
from model.sensor import Sensor
from product import PROJECT, run, shell, suritune

PARTS = sorted((PROJECT / "scripts/reports/plan").glob("script-*parts.sh"))
CHAPTERS = ("hardware", "bios", "nic", "isolation", "suricata", "afxdp", "dpdk", "drops")
IDS = [
    f"{path.parent.name}.{path.stem}"
    for name in CHAPTERS
    for path in (PROJECT / "scripts" / name).glob("*.sh")
]


def stock():
    sensor = Sensor.tuned()
    for part in (sensor.firmware, sensor.system, sensor.network, sensor.engine):
        part.stock()
    return sensor


def script_of(snapshot, *arguments):
    done = suritune("plan", "--from", snapshot, "--format", "script", *arguments)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def assert_stands_alone(script):
    checked = run("shellcheck", "--norc", "-", input=script)
    assert checked.returncode == 0, checked.stdout
    parts = re.findall(r"^(\w+)\(\)", "".join(file.read_text() for file in PARTS), re.M)
    code = re.sub(r'^ *(#|echo |step ).*|echo "[^"(]*"', "", script, flags=re.M)
    for name in parts:
        use = re.search(rf".*(?<![\w.-]){name}\b.*", code)
        assert f"\n{name}() " in script or not use, use[0]


@pytest.mark.parametrize("make", [stock, Sensor.tuned])
def test_every_id_has_steps_or_evidence(tmp_path, make):
    script = script_of(make().write(tmp_path), "--only", ",".join(IDS))
    assert_stands_alone(script)
    named = " ".join(re.findall(r"^  (?:step|#) .*", script, re.M))
    assert set(IDS) - set(re.findall(r"[a-z]+\.[a-z0-9-]+", named)) == set()


def test_a_whole_plan_is_in_order_and_only_says_what_is_disruptive(tmp_path):
    script = script_of(stock().write(tmp_path), "--profile", "symmetric-rss")
    order = [
        "set_queues eth1",
        "set_rss eth1 hkey",
        "pin_queues eth1",
        "include_in /etc",
        "booted_with isolcpus",
    ]
    places = [script.index(text) for text in order]
    assert places == sorted(places)
    assert not re.search(r"/proc/irq/\d|systemctl restart|grub", script.partition("\n}\n")[0])


@pytest.mark.parametrize("options", [["symmetric-rss", "--only", "nic"], ["single-queue"]])
def test_the_steps_of_one_fix_have_labels_of_their_own(tmp_path, options):
    script = script_of(stock().write(tmp_path), "--profile", *options)
    labels = re.findall(r'^  step "(.*)"$', script, re.M)
    assert len(labels) == len(set(labels))
    assert [label[-11:] for label in labels if "nic.silent" in label] == ["part 1 of 2", "part 2 of 2"]
    # The last of these needs a reboot, and comes long after the others.
    assert [label[-6:] for label in labels if "other-irqs" in label] == ["1 of 3", "2 of 3", "3 of 3"]


def test_an_operators_fix_is_told_and_left_to_them(tmp_path):
    sensor = Sensor.tuned()
    sensor.suricata.rules_loaded = 0
    script = script_of(sensor.write(tmp_path), "--only", "suricata.rules")
    assert "To do: " in script
    assert "show_counters rules_" in script
    assert "need_root" not in script


def test_a_snapshots_text_stays_text(tmp_path):
    marker = tmp_path / "ran"
    snapshot = Sensor.tuned().write(tmp_path)
    text = f"x'\"$(touch {marker})`touch {marker}`\\"
    (snapshot / "manifest").write_text(f"format=1\nhost={text}\n")
    (snapshot / "proc/sys/kernel/osrelease").write_text(f"6.1.0{text}\n")
    done = run("bash", "-c", script_of(snapshot, "--only", "nic.fanout-hash"), env={"PATH": "/usr/bin:/bin"})
    assert (done.returncode, done.stderr) == (3, "")
    assert "for you  nic.fanout-hash" in done.stdout
    assert not marker.exists()


def test_a_generators_settings_are_named_and_not_written(tmp_path):
    sensor = Sensor.tuned()
    sensor.suricata.config["runmode"] = "autofp"
    sensor.suricata.process["generator"] = "Security Onion"
    script = script_of(sensor.write(tmp_path), "--only", "suricata.runmode")
    assert "'runmode: workers'" in script
    assert "include_in" not in script


# `ethtool` stands for one that prints the snapshot's file.
_CHECK = r"""
source "$SCRIPTS/reports/plan/script-port-parts.sh"
file=$1 && ethtool() { cat "$file"; }
if "${@:2}"; then echo holds; fi
"""


def test_its_checks_read_ethtool(tmp_path):
    sensor = Sensor.tuned()
    snapshot, queues = sensor.write(tmp_path), sensor.port.queues

    def holds(text, *check):
        file = next(
            path for path in snapshot.glob("commands/**/*") if path.is_file() and text in path.read_text()
        )
        return shell(_CHECK, file, *check) == "holds"

    key = ":".join(["6d:5a"] * 26)
    for text, check, right, wrong in [
        ("Channel parameters", ["ethtool_shows", "-l", "eth1", "Combined"], queues, queues + 1),
        ("Adaptive RX", ["ethtool_shows", "-c", "eth1", "Adaptive RX"], "off", "on"),
        ("RSS hash key", ["rss_is", "eth1", "hfunc", "toeplitz", "hkey"], key, f"00{key[2:]}"),
        ("RSS hash key", ["rss_is", "eth1", "equal"], queues, queues - 1),
    ]:
        assert holds(text, *check, right), check
        assert not holds(text, *check, wrong), check


# An answer of `ethtool` on standard input, and whether the check holds.
_ANSWERED = r"""
source "$SCRIPTS/reports/plan/script-port-parts.sh"
ethtool() { cat; }
if "$@"; then echo holds; fi
"""
HEADING = (
    "tx-checksumming: on\n\ttx-checksum-ipv4: {}\n\ttx-checksum-fcoe-crc: on [fixed]\nscatter-gather: on\n"
)
RING = "Pre-set maximums:\nRX:\t4096\nCurrent hardware settings:\nRX:\t{}\n"


@pytest.mark.parametrize(
    ("check", "right", "wrong"),
    [
        ("offloads_are eth1 tx-checksumming off", HEADING.format("off"), HEADING.format("on")),
        ("offloads_are eth1 lro off", "lro: off [fixed]\n", "lro: on [fixed]\n"),
        ("ring_is_near eth1 1024", RING.format(1056), RING.format(512)),
        ("rss_is eth1 equal 2", "0: 0 0 0 0 0 1 1 1 1\n", "0: 0 0 0 0 0 0 1 1 1\n"),
        ("ring_is_near eth1 4096", RING.format(4096), RING.format(3584)),
        ("hashes_on eth1 udp4 sd", "IP SA\nIP DA\n", "L2DA\nIP SA\nIP DA\n"),
        ("rss_is eth1 hkey 01:02:03:04", "key:\n01:02:03:04\n", "key:\n02:03:04:01\n"),
        ("rss_is eth1 hkey 6d:5a", "key:\n6d:5a\n", "key:\n6d:5a:00:01\n"),
        ("rss_is eth1 equal 2", "0: 1 0 1 0\n", "0: 0 2 0 2\n"),
        ("rss_is eth1 hkey 6d:5a:6d:5a", "key:\n5a:6d:5a:6d\n", "key:\n6d:5a:6d:5a\n    symmetric-xor: on\n"),
    ],
)
def test_its_checks_compare_the_effect_and_not_the_text(check, right, wrong):
    assert shell(_ANSWERED, *check.split(), input=right) == "holds"
    assert shell(_ANSWERED, *check.split(), input=wrong) == ""


@pytest.mark.parametrize(
    ("name", "wanted", "same", "different"),
    [
        ("smp_affinity_list", "13", "13", "1,3"),
        ("smp_affinity_list", "1,2,3", "1-3", "123"),
        ("cpumask", "1,00000003", "0001,00000003", "13"),
        ("rps_cpus", "0", "00,00000000", "10"),
        ("scaling_governor", "a.c", "a.c", "0a.c"),
    ],
)
def test_a_file_is_written_unless_it_means_the_same(tmp_path, name, wanted, same, different):
    file = tmp_path / name
    write = (
        'source "$SCRIPTS/reports/plan/script-parts.sh"\n'
        'change() { "${@:4}"; }; DRY_RUN= label=; write_files "$@"'
    )
    for present, expected in (same, same), (different, wanted):
        file.write_text(f"{present}\n")
        shell(write, file, wanted)
        assert file.read_text() == f"{expected}\n"


@pytest.mark.parametrize(
    ("line", "holds"),
    [
        ("ro isolcpus=domain,1,2,3 quiet", True),
        ("isolcpus=domain,4 isolcpus=domain,1-3", True),
        ("isolcpus=domain,1-3 isolcpus=domain,4", False),
        ("isolcpus=domain,1-31", False),
        ("isolcpus=managed_irq,1-3", False),
        ("x.isolcpus=domain,1-3", False),
    ],
)
def test_a_boot_option_holds_by_the_meaning_of_its_last_value(tmp_path, line, holds):
    (tmp_path / "cmdline").write_text(f"{line}\n")
    check = """shopt -s extglob
      source <(sed "s|/proc/cmdline|$1|" "$SCRIPTS/reports/plan/script-parts.sh")
      if booted_with isolcpus=domain,1-3; then echo holds; fi"""
    assert (shell(check, tmp_path / "cmdline") == "holds") == holds
