"""suricata.vlan, bypass, xdp, detect and outputs."""

from cases import case

TLS = "app-layer.protocols.tls.encryption-handling"
XDP = {"af-packet.0.xdp-filter-file": "/etc/suricata/xdp_filter.bpf", "af-packet.0.bypass": "yes"}


def lose_packets(sensor):
    sensor.traffic.loss = 0.05


def tag_the_feed(sensor, flows, recognised):
    """Suricata 7 and 8 count two flows and no session for a connection whose directions' tags differ."""
    sensor.traffic.counters |= {"decoder.vlan": 2_400_000, "tcp.syn": 2000, "tcp.synack": 2000}
    sensor.traffic.counters |= {"flow.tcp": flows, "app_layer.flow.http": recognised}


@case("suricata.vlan", "fail", found="two flows each", fix="vlan, set 'use-for-tracking: false")
def test_one_direction_is_tagged(sensor):
    tag_the_feed(sensor, flows=4000, recognised=0)


@case("suricata.vlan", "pass", found="tracked as one flow")
def test_both_directions_are_tagged_alike(sensor):
    tag_the_feed(sensor, flows=2000, recognised=2000)


@case("suricata.vlan", "pass")
def test_a_port_scan_on_a_tagged_feed(sensor):
    tag_the_feed(sensor, flows=2000, recognised=0)


@case("suricata.bypass", "n/a", found="this trade-off")
def test_bypass_declined(_sensor):
    pass


@case("suricata.bypass", "warn", found="no flow is bypassed", fix="stream, set 'bypass: yes")
def test_bypass_is_offered_under_loss(sensor):
    lose_packets(sensor)


@case("suricata.bypass", "n/a", found="inline")
def test_bypass_is_not_offered_inline(sensor):
    lose_packets(sensor)
    sensor.suricata.config |= {"af-packet.0.copy-mode": "ips", "af-packet.0.copy-iface": "eth2"}


@case("suricata.bypass", "warn", found="unless stream.bypass is also on")
def test_tls_bypass_alone_on_7(sensor):
    sensor.suricata.config[TLS] = "bypass"


@case("suricata.bypass", "pass")
def test_tls_bypass_alone_on_8(sensor):
    sensor.suricata.version = "8.0.6"
    sensor.suricata.config[TLS] = "bypass"


@case("suricata.bypass", "warn", found="unlimited", fix="depth: 1mb")
def test_bypass_at_no_depth_on_8(sensor):
    sensor.suricata.version = "8.0.6"
    sensor.suricata.config |= {"stream.bypass": "yes", "stream.reassembly.depth": 0}


@case("suricata.bypass", "pass", found="Suricata bypasses SSH after its key exchange")
def test_bypass_at_no_depth_still_skips_ssh_on_7(sensor):
    sensor.suricata.config |= {"stream.bypass": "yes", "stream.reassembly.depth": 0}


@case("suricata.bypass", "pass", found="Suricata bypasses SSH after its key exchange")
def test_ssh_bypass_alone_on_8(sensor):
    sensor.suricata.version = "8.0.6"
    sensor.suricata.config["app-layer.protocols.ssh.encryption-handling"] = "bypass"


@case("suricata.bypass", "warn", fix="also bypasses each SSH flow")
def test_the_offer_on_7_says_what_it_does_to_ssh(sensor):
    lose_packets(sensor)


@case("suricata.xdp", "warn", found="stream.bypass is off")
def test_an_attached_filter_with_nothing_to_bypass(sensor):
    sensor.suricata.config |= XDP
    sensor.port.xdp = sensor.suricata.filter.program


@case("suricata.xdp", "warn", found="at MTU 9000", fix="xdp-mode: soft", then="warn")
def test_driver_mode_with_jumbo_frames(sensor):
    sensor.suricata.config |= XDP | {"af-packet.0.xdp-mode": "driver", "stream.bypass": "yes"}
    sensor.port.mtu = 9000


@case("suricata.xdp", "warn", found="built without XDP")
def test_a_build_without_xdp(sensor):
    sensor.suricata.config |= XDP
    sensor.suricata.build = {"hyperscan"}


@case("suricata.xdp", "warn", found="does nothing")
def test_bypass_without_a_filter(sensor):
    sensor.suricata.config["af-packet.0.bypass"] = "yes"


@case("suricata.xdp", "warn", found="not configured", fix="xdp-mode: driver")
def test_xdp_is_offered_under_loss(sensor):
    lose_packets(sensor)


@case("suricata.detect", "warn", found="delayed-detect")
def test_delayed_detect(sensor):
    sensor.suricata.config["detect.delayed-detect"] = "yes"


@case("suricata.detect", "warn", found="profiling")
def test_a_profiling_build(sensor):
    sensor.suricata.build.add("profiling")


@case("suricata.detect", "warn", found="large for 2 GiB", fix="profile: medium")
def test_the_high_profile_in_a_small_container(sensor):
    sensor.suricata.limit_memory = 2 << 30


@case("suricata.detect", "pass", found="medium")
def test_finer_groups_are_no_cure_for_loss(sensor):
    lose_packets(sensor)
    sensor.traffic.busy = 95
    sensor.suricata.config |= {"detect.profile": "medium", "detect.prefilter.default": "mpm"}


@case("suricata.outputs", "n/a", found="pcap-log writes every packet")
def test_a_costly_log_without_loss(sensor):
    sensor.suricata.config["outputs.3.pcap-log.enabled"] = "yes"


@case(
    "suricata.outputs",
    "warn",
    found="http-log repeats",
    fix="in item 12 of outputs (tcp-data), set 'enabled: no'",
)
def test_costly_and_repeated_logs_under_loss(sensor):
    lose_packets(sensor)
    sensor.suricata.config |= {"outputs.2.http-log.enabled": "yes", "outputs.11.tcp-data.enabled": "true"}


@case("suricata.outputs", "warn", found="statistics are off")
def test_statistics_off(sensor):
    sensor.suricata.config["stats.enabled"] = "no"


@case("suricata.outputs", "warn", found="neither the unix socket", fix="unix-command, set 'enabled: yes")
def test_alerts_only_and_no_socket(sensor):
    sensor.suricata.remove("outputs.1.eve-log.types.4")
    sensor.suricata.config |= {"outputs.4.stats.enabled": "no", "unix-command.enabled": "no"}


@case("suricata.xdp", "pass")
def test_an_attached_filter_that_can_bypass(sensor):
    sensor.suricata.config |= XDP | {"stream.bypass": "yes"}
    sensor.port.xdp = sensor.suricata.filter.program
