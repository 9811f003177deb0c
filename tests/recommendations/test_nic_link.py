"""The port's link, its bond and its addresses."""

from cases import case


def bond(sensor, **changes):
    """Suricata reads bond0, whose members are eth1 and eth2."""
    sensor.network.add_port("eth2")
    sensor.suricata.config[f"{sensor.suricata.entry('eth1')}.interface"] = "bond0"
    return sensor.network.add_bond("bond0", ["eth1", "eth2"], **changes)


def second_capture(sensor, **values):
    port = sensor.network.add_port("eth2")
    sensor.suricata.add_entry("eth2", {"threads": 4, "cluster-id": 77, **values})
    return port


@case("nic.link", "fail", found="the interface is down", fix="ip link set dev eth1 up")
def test_port_down(sensor):
    sensor.port.up = False


@case("nic.link", "fail", found="not promiscuous", fix="promisc on")
def test_port_not_promiscuous(sensor):
    sensor.port.promisc = False


@case("nic.link", "warn", found="delivers no packets to bond0", fix="cable")
def test_spare_member_without_carrier(sensor):
    bond(sensor)
    sensor.port.carrier = False


@case("nic.bond", "pass", found="eth1 and eth2")
def test_round_robin_bond(sensor):
    bond(sensor)


@case("nic.bond", "fail", found="inactive member: eth1", fix="all_slaves_active 1")
def test_bond_discards_on_its_backup(sensor):
    bond(sensor, bond_mode="active-backup 1")
    sensor.port.member_state = "backup"


@case("nic.bond", "pass")
def test_bond_told_to_deliver_from_every_member(sensor):
    bond(sensor, bond_mode="802.3ad 4", all_members_active=True)
    sensor.port.member_state = "backup"


@case("nic.bond", "fail", found="no members", fix="master bond0")
def test_empty_bond(sensor):
    bond(sensor).members = []


@case(
    "nic.split-feed",
    "fail",
    found="receives SYNs and eth2 receives SYN-ACKs",
    fix="one bond",
    profile="basic",
)
def test_each_direction_on_a_capture_of_its_own(sensor):
    second_capture(sensor)
    sensor.traffic.handshakes = {"eth1": (900, 4), "eth2": (0, 850)}


@case("nic.split-feed", "pass", profile="basic")
def test_two_whole_feeds(sensor):
    second_capture(sensor)
    sensor.traffic.handshakes = {"eth1": (900, 700), "eth2": (300, 280)}


@case("nic.split-feed", "unknown", found="too few TCP handshakes", profile="basic")
def test_two_feeds_without_handshakes(sensor):
    second_capture(sensor)


@case("nic.split-feed", "fail", found="members differ", fix="cluster_flow")
def test_members_with_different_keys(sensor):
    bond(sensor)
    sensor.port.key = bytes.fromhex("a56d") * 26


@case("nic.split-feed", "pass")
def test_members_of_different_drivers_that_hash_alike(sensor):
    bond(sensor)
    sensor.network.port("eth2").use_driver("ixgbe")
    for port in sensor.network.ports:
        port.queues = 8


@case("nic.silent", "warn", found="ARP on and IPv6 on", fix="net/ipv6/conf/eth1/disable_ipv6=1")
def test_port_that_can_answer(sensor):
    sensor.port.arp = sensor.port.ipv6 = True


@case("nic.silent", "warn", found="IP forwarding on", fix="net/ipv4/conf/eth1/forwarding=0")
def test_red_piranhas_forwarding(sensor):
    sensor.port.forwarding = True


@case("nic.silent", "warn", found="bond0 has an IP address", fix="a dedicated interface")
def test_address_on_the_bond(sensor):
    bond(sensor, addressed=True)


@case("nic.mtu", "fail", found="dropped 40 frames", fix="ip link set dev eth1 mtu 9000")
def test_jumbo_frames_on_a_standard_mtu(sensor):
    sensor.traffic.nic["port.rx_oversize"] = 40
    sensor.traffic.cured_by = lambda sensor: sensor.port.mtu >= 9000


@case("nic.mtu", "fail", found="eth2 has 9000", fix="eth1 mtu 9000", profile="basic")
def test_inline_pair_with_unequal_mtus(sensor):
    second_capture(sensor, **{"copy-mode": "ips", "copy-iface": "eth1"}).mtu = 9000
    entry = sensor.suricata.entry("eth1")
    sensor.suricata.config |= {f"{entry}.copy-mode": "ips", f"{entry}.copy-iface": "eth2"}


@case("nic.mtu", "unknown", found="no known counter")
def test_mtu_on_an_unknown_driver(sensor):
    sensor.port.use_driver("sfc")
