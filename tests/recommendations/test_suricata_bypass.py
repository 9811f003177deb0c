"""suricata.encrypted-bypass, and what the counters say of suricata.bypass and suricata.xdp."""

import pytest
from cases import case
from model.sensor import Sensor
from product import as_json, suritune, worst

ENCRYPTED = "suricata.encrypted-bypass"
TLS, SSH = (f"app-layer.protocols.{name}.encryption-handling" for name in ("tls", "ssh"))
FILTER = {
    "af-packet.0.xdp-filter-file": "/usr/lib/suricata/ebpf/xdp_filter.bpf",
    "af-packet.0.bypass": "yes",
}
QUIC = {"rule-files.suritune-quic": "/etc/suricata/bypass-quic.suritune.rules"}


def bypass_tls(sensor):
    sensor.suricata.config |= {TLS: "bypass", "stream.bypass": "yes"}


def attach_filter(sensor, held=40, handed=1000, refused=0):
    bypass_tls(sensor)
    sensor.suricata.config |= FILTER
    sensor.port.xdp = sensor.suricata.filter.program
    sensor.suricata.filter.flows = held, handed, refused


def count_bypassed(sensor, dropped, missed, ended):
    sensor.traffic.counters = {
        "flow_bypassed.pkts": dropped,
        "flow_bypassed.local_capture_pkts": missed,
        "flow.end.state.capture_bypassed": ended,
    }


def planned(sensor, folder, *ids):
    """The plan, and its values by the kind of step."""
    plan = as_json("plan", "--from", sensor.write(folder), "--only", ",".join(ids))
    values = {}
    for step in plan["steps"]:
        values[step["kind"]] = step["values"] | values.get(step["kind"], {})
    return plan, values


@case(ENCRYPTED, "warn", found="inspected to their end", fix="stream.reassembly, set 'depth: 0")
def test_encrypted_bypass_is_offered_under_loss(sensor):
    sensor.traffic.loss = 0.05


@case(ENCRYPTED, "n/a", found="inline")
def test_encrypted_bypass_is_not_offered_inline(sensor):
    sensor.traffic.loss = 0.05
    sensor.suricata.config |= {"af-packet.0.copy-mode": "ips", "af-packet.0.copy-iface": "eth2"}


@case(ENCRYPTED, "pass", found="no such flow yet")
def test_a_sensor_that_has_seen_little_tls(sensor):
    bypass_tls(sensor)
    sensor.traffic.counters = {"app_layer.flow.tls": 3}


@case(ENCRYPTED, "warn", found="bypassed no packet in 900 TLS flows", fix="restart Suricata")
def test_tls_flows_that_are_not_bypassed(sensor):
    bypass_tls(sensor)
    sensor.suricata.config |= QUIC
    sensor.traffic.counters = {"app_layer.flow.tls": 900}


@case("suricata.bypass", "pass", found="70000 packets since it started")
def test_tls_flows_that_are_bypassed(sensor):
    bypass_tls(sensor)
    sensor.traffic.counters = {"app_layer.flow.tls": 900, "flow_bypassed.local_pkts": 70000}


@case(ENCRYPTED, "pass")
def test_flows_in_the_filter_whose_packets_are_not_counted_yet(sensor):
    attach_filter(sensor)
    sensor.traffic.counters = {"app_layer.flow.tls": 900}


@case("suricata.xdp", "pass", found="no flow has been added to the filter yet")
def test_a_filter_on_a_quiet_sensor(sensor):
    attach_filter(sensor, held=0, handed=0)


@case("suricata.xdp", "pass", found="90000 packets")
def test_a_filter_that_drops_bypassed_flows(sensor):
    attach_filter(sensor)
    count_bypassed(sensor, dropped=90000, missed=4000, ended=900)


@case("suricata.xdp", "pass")
def test_a_filter_whose_flows_have_not_timed_out_yet(sensor):
    attach_filter(sensor)
    count_bypassed(sensor, dropped=10, missed=4000, ended=5)


@case("suricata.xdp", "warn", found="still reached the workers", fix="rxvlan off", then="warn")
def test_a_filter_that_finds_no_flow_as_the_card_strips_its_tag(sensor):
    attach_filter(sensor)
    sensor.port.set_offload("rxvlan", "on")
    count_bypassed(sensor, dropped=0, missed=90000, ended=900)


@case("suricata.xdp", "warn", found="contains 16000 flows of at most 16384")
def test_a_table_that_is_nearly_full(sensor):
    attach_filter(sensor, held=16000, handed=50000)


@case("suricata.xdp", "warn", found="3000 of 53000 bypassed flows did not fit")
def test_a_table_that_was_full(sensor):
    attach_filter(sensor, handed=50000, refused=3000)


@case("suricata.xdp", "warn", found="number 12, was not loaded by", fix="xdp off")
def test_another_program_in_place_of_the_filter(sensor):
    attach_filter(sensor)
    sensor.port.xdp = 12


@case("suricata.xdp", "pass")
def test_a_filter_that_is_taken_over_with_pinned_maps(sensor):
    attach_filter(sensor)
    sensor.suricata.config["af-packet.0.pinned-maps"] = "true"
    sensor.port.xdp = 12


@case("suricata.xdp", "warn", found="an earlier Suricata process", fix="ip link set dev eth1 xdp off")
def test_a_filter_that_a_killed_suricata_left(sensor):
    sensor.port.xdp = 12


@case("suricata.xdp", "unknown", found="does not show which process")
def test_a_filter_in_an_older_snapshot(sensor):
    attach_filter(sensor)
    sensor.suricata.filter = None


@case("suricata.xdp", "unknown", found="unix socket")
def test_a_filter_without_a_socket(sensor):
    attach_filter(sensor)
    sensor.suricata.filter.flows = None


@case("suricata.xdp", "warn", found="because run-as or --user drops", fix="as root")
def test_a_filter_with_run_as(sensor):
    attach_filter(sensor)
    sensor.port.xdp, sensor.suricata.filter.lacks = 0, ("bpf", "sys_resource")


@pytest.mark.parametrize(
    ("version", "keys"),
    [
        ("7.0.10", {TLS: "bypass", "stream.bypass": "yes", "stream.reassembly.depth": "0"}),
        ("8.0.6", {TLS: "bypass", SSH: "bypass"}),
    ],
)
@pytest.mark.parametrize("name", [ENCRYPTED, "suricata.xdp"])
def test_encrypted_flows_are_bypassed_alone_and_the_plan_says_the_cost(tmp_path, version, keys, name):
    sensor = Sensor.tuned()
    sensor.suricata.version = version
    plan, values = planned(sensor, tmp_path, name)
    assert values["yaml"] == keys | QUIC
    assert "app-layer-protocol:quic" in values["owned-file"]["content"]
    assert any("only the handshake of a TLS, SSH or QUIC flow" in note for note in plan["notes"])


def test_the_depth_stays_where_both_bypasses_are_named(tmp_path):
    plan, values = planned(Sensor.tuned(), tmp_path, "suricata.bypass", ENCRYPTED, "suricata.xdp")
    assert values["yaml"] == {TLS: "bypass", "stream.bypass": "yes"} | QUIC
    assert any("an attack later in the flow is missed" in note for note in plan["notes"])


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda sensor: setattr(sensor.suricata.filter, "lacks", ("bpf",)), "CAP_BPF"),
        (lambda sensor: setattr(sensor.suricata.filter, "lacks", ("sys_resource",)), "locked memory"),
        (lambda sensor: setattr(sensor.suricata.filter, "packaged", "no"), "there is no /usr/lib"),
        (lambda sensor: setattr(sensor.suricata.filter, "packaged", "outdated"), "libbpf 1 cannot load"),
        (lambda sensor: vars(sensor.port).update(xdp=12, xdp_name="guard"), "would replace"),
    ],
)
def test_a_filter_that_cannot_work_is_not_planned(tmp_path, spoil, reason):
    sensor = Sensor.tuned()
    spoil(sensor)
    plan, values = planned(sensor, tmp_path, "suricata.xdp")
    assert values == {}
    assert reason in plan["operator"][0]["found"]


def test_a_script_writes_the_rule_and_yaml_shows_it(tmp_path):
    options = ["plan", "--from", Sensor.tuned().write(tmp_path), "--only", "suricata.xdp", "--format"]
    for form in "script", "yaml":
        assert "app-layer-protocol:quic" in suritune(*options, form).stdout


@pytest.mark.parametrize(("drops", "verdict"), [(500_000, "pass"), (900_000, "fail")])
def test_what_the_filter_drops_on_virtio_is_no_loss(tmp_path, drops, verdict):
    sensor = Sensor.tuned()
    sensor.port.driver = "virtio_net"
    sensor.traffic.nic = {"rx0_drops": drops, "rx0_xdp_drops": 500_000}
    audit = as_json("check", "--from", sensor.write(tmp_path), "--only", "drops.nic-overflow")
    assert worst(audit, "drops.nic-overflow")["verdict"] == verdict


@case("drops.traffic", "unknown", found="its XDP filter drops bypassed flows")
def test_a_feed_of_nothing_but_bypassed_flows(sensor):
    attach_filter(sensor)
    sensor.traffic.captured, sensor.traffic.window = False, 16
