"""The memory model's arithmetic, and `suritune memory`."""

import shutil

import pytest
from product import as_json, assert_refused, shell, suritune

from model.machine import GIB
from model.sensor import Sensor

needs_suricata = pytest.mark.skipif(not shutil.which("suricata"), reason="Suricata is not installed")

# TPACKET version, ring-size, block and snap length; then frame, blocks, frames, mapped and allocated bytes.
# The frame and block counts are those that Suricata 7 or 8 logged.
RINGS = {
    "a block of 384 KiB": (3, 4000, 393216, 1524, 1616, 17, 4131, 6684672, 8912896),
    "v2": (2, 4000, 131072, 1524, 1600, 50, 4050, 6553600, 6553600),
    "v2 with defrag": (2, 4000, 131072, 9216, 9296, 286, 4004, 37486592, 37486592),
    "stock 7": (2, 1024, 131072, 9216, 9296, 74, 1036, 9699328, 9699328),
    "stock 8": (3, 1024, 131072, 1524, 1616, 13, 1053, 1703936, 1703936),
    "Leblond": (2, 300000, 131072, 1524, 1600, 3704, 300024, 485490688, 485490688),
    "SEPTun": (3, 400000, 393216, 1524, 1616, 1647, 400221, 647626752, 863502336),
    "SEPTun, jumbo": (3, 400000, 393216, 9024, 9120, 9303, 400029, 3658088448, 4877451264),
    "Red Piranha": (3, 300000, 2097152, 1574, 1664, 239, 301140, 501219328, 501219328),
}
SEPTUN_ENTRY = """
  - interface: {}
    threads: 11
    cluster-id: {}
    cluster-type: cluster_flow
    defrag: yes
    tpacket-v3: yes
    ring-size: 400000
    block-size: 393216"""


@pytest.mark.parametrize("name", RINGS)
def test_ring_geometry(name):
    script = 'import model/memory; ring_geometry "$@"; for key in frame blocks frames mapped allocated; do'
    printed = shell(script + ' echo "${RING[$key]}"; done', *RINGS[name][:4])
    assert tuple(map(int, printed.split())) == RINGS[name][4:]


def test_a_snapshot_is_summed_by_node(tmp_path):
    sensor = Sensor.tuned()
    sensor.suricata.config |= {"af-packet.0.ring-size": 400000, "af-packet.0.block-size": 393216}
    snapshot = sensor.write(tmp_path)
    report = as_json("memory", "--from", snapshot)
    assert (report["format"], report["ram_bytes"]) == (1, 128 * GIB)
    assert (report["rings_bytes"], report["rings_allocated_bytes"]) == (6476267520, 8635023360)
    parts = ("rings", "pools", "preallocated", "program")
    assert report["fixed_bytes"] == sum(report[f"{part}_bytes"] for part in parts)
    memcaps = 28 * GIB + ((512 + 32 + 16) << 20)
    uncapped = report["rings_allocated_bytes"] + report["pools_bytes"] + report["program_bytes"]
    assert report["ceiling_bytes"] == memcaps + uncapped
    assert [node["pinned_bytes"] for node in report["nodes"]] == [0, 8635023360 + 10 * 4096 * 1096]
    text = suritune("memory", "--from", snapshot).stdout
    assert "of the machine's 128 GiB: it fits." in text
    assert "wastes 2 GiB" in text


def test_no_bound_is_below_the_resident_size(tmp_path):
    sensor = Sensor.tuned()
    sensor.suricata.resident = 40 * GIB
    snapshot = sensor.write(tmp_path)
    report = as_json("memory", "--from", snapshot)
    assert report["peak_bytes"] > report["ceiling_bytes"] == 40 * GIB
    assert report["fits"] is None
    text = suritune("memory", "--from", snapshot).stdout
    assert "already uses" in text and "it fits" not in text and "At most" not in text


@pytest.mark.parametrize(("matcher", "measured_mib"), [("auto", 268), ("ac", 603)])
def test_the_peak_has_two_rule_sets(matcher, measured_mib, tmp_path):
    sensor = Sensor.tuned()
    sensor.suricata.rules_loaded, sensor.suricata.config["mpm-algo"] = 27451, matcher
    report = as_json("memory", "--from", sensor.write(tmp_path))
    assert 1 <= report["rules_bytes"] / (measured_mib << 20) < 1.05
    assert report["peak_bytes"] == report["ceiling_bytes"] + 2 * report["rules_bytes"]


@needs_suricata
def test_a_configurations_rules_are_counted_or_said_to_be_unknown(tmp_path):
    file = tmp_path / "suricata.yaml"
    file.write_text(
        f"%YAML 1.1\n---\ndefault-rule-path: {tmp_path}\nrule-files: [main.rules, 'more *.rules']\n"
        "af-packet: [{interface: eth1, threads: 1}]\n"
    )
    (tmp_path / "main.rules").write_text("# alert ip (off)\nalert ip (one)\n\ndrop ip (two; \\\nsid:2;)\n")
    report = as_json("memory", "--config", file)
    assert (report["instances"][0]["rules"], report["rules_bytes"], report["fits"]) == (None, None, None)
    assert "it fits" not in suritune("memory", "--config", file).stdout
    (tmp_path / "more local.rules").write_text("alert ip (three)\n")
    report = as_json("memory", "--config", file)
    assert (report["instances"][0]["rules"], report["fits"]) == (3, True)


def test_a_switch_is_read_in_any_case(tmp_path):
    def preallocated(spelling):
        sensor = Sensor.tuned()
        sensor.suricata.config["defrag.prealloc"] = spelling
        return as_json("memory", "--from", sensor.write(tmp_path))["preallocated_bytes"]

    assert preallocated("YES") == preallocated("On") == preallocated("no") + 65535 * 176


def test_rings_are_the_same_without_root_or_ss(tmp_path):
    sensor = Sensor.tuned()
    seen = as_json("memory", "--from", sensor.write(tmp_path))
    sensor.engine.packet_diag = sensor.engine.owners_seen = False
    assert as_json("memory", "--from", sensor.write(tmp_path))["rings_bytes"] == seen["rings_bytes"]


@needs_suricata
@pytest.mark.parametrize(("start", "line_end"), [("", "\n"), ("\ufeff", "\r\n")])
def test_septuns_configuration_with_jumbo_frames(start, line_end, tmp_path):
    entries = (SEPTUN_ENTRY.format(*entry) for entry in [("p1p1", 99), ("p3p1", 98)] * 2)
    file = tmp_path / "a sensor's.yaml"
    file.write_text(f"{start}%YAML 1.1\n---\naf-packet:{''.join(entries)}\n", newline=line_end)
    report = as_json("memory", "--config", file, "--mtu", "9000")
    assert (report["rings_bytes"], report["rings_allocated_bytes"]) == (44 * 3658088448, 44 * 4877451264)


@needs_suricata
@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("no: [yaml", "Suricata cannot read it"),
        ("%YAML 1.1\n---\na: 1\n", "no af-packet entry"),
    ],
)
def test_a_file_that_is_no_configuration_is_refused(text, cause, tmp_path):
    (tmp_path / "suricata.yaml").write_text(text)
    assert_refused(suritune("memory", "--config", tmp_path / "suricata.yaml"), cause)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--config absent.yaml", "no such file"),
        ("--config a --mtu jumbo", "--mtu takes a whole number"),
        ("--from a --mtu 9000", "--mtu can only be used with --config"),
        ("--config a --from b", "cannot be used together"),
    ],
)
def test_bad_usage(arguments, cause):
    assert_refused(suritune("memory", *arguments.split()), cause)


def test_no_sum_is_given_without_a_configuration(tmp_path):
    sensor = Sensor.tuned()
    sensor.suricata.config_error = "a file cannot be read"
    assert_refused(suritune("memory", "--from", sensor.write(tmp_path)), "a file cannot be read")
    sensor.engine.instances = []
    assert_refused(suritune("memory", "--from", sensor.write(tmp_path)), "no running Suricata")


@needs_suricata
def test_the_one_thread_of_the_single_run_mode_gets_the_whole_default_ring(tmp_path):
    file = tmp_path / "suricata.yaml"
    file.write_text("%YAML 1.1\n---\nrunmode: single\naf-packet:\n  - {interface: eth1, threads: 4}\n")
    (ring,) = as_json("memory", "--config", file)["instances"][0]["interfaces"]
    assert ring["rings"] == 1
    assert 2048 < ring["frames"] <= 2048 + ring["frames"] // ring["blocks"]
