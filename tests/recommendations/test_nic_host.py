"""What the rest of the machine does to a capture port."""

import pytest
from cases import case
from model.sensor import Sensor
from model.suricata import Sniffer
from product import as_json, ids_with


@case("nic.irq-affinity", "unknown", found="irqbalance can move")
def test_one_cpu_that_irqbalance_chose_is_not_pinning(sensor):
    sensor.system.irqbalance = []


@case("nic.persistent", "pass")
def test_what_irqbalance_chose_needs_no_restoring(sensor):
    sensor.system.irqbalance = []
    sensor.network.persistence = {"/etc/rc.local": "coalesce,flags,rss eth1"}


@case("nic.rps", "fail", found="CPUs 7-8", fix="rx-0/rps_cpus", profile="single-queue")
def test_rps_over_several_cpus_with_rfs(sensor):
    sensor.port.rps, sensor.port.rps_flows = {0: [7, 8]}, {0: 4096}


@case("nic.rps", "fail", found="away from the NIC's NUMA node", profile="single-queue")
def test_rps_to_the_other_node(sensor):
    sensor.port.rps = {0: [2]}


@case("nic.rps", "pass", found="one CPU (6)", profile="single-queue")
def test_rps_to_one_local_cpu(sensor):
    sensor.port.rps = {0: [6]}


@case("nic.other-sniffers", "warn", found="by tcpdump (pid 900) and lldpd (pid 901)")
def test_other_readers_are_named_once(sensor):
    sensor.engine.sniffers = [*[Sniffer("tcpdump", 900)] * 2, Sniffer("lldpd", 901)]


@case("nic.other-sniffers", "pass")
def test_readers_that_cost_the_port_nothing(sensor):
    sensor.network.add_port("eno1")
    sensor.engine.sniffers = [Sniffer("dhclient", 900, "eno1"), Sniffer("arping", 901, "", 0x0806)]
    sensor.engine.sniffers.append(Sniffer("systemd-network", 902, protocol=0x88CC))


@case("nic.fanout-hash", "fail", found="4.4.15")
def test_kernel_before_the_symmetric_hash(sensor):
    sensor.machine.kernel = "4.4.15"


@case("nic.fanout-hash", "warn", found="vendor")
def test_old_vendor_kernel(sensor):
    sensor.machine.kernel = "3.10.0-1160.el7.x86_64"


@case("nic.persistent", "warn", found="restores the RSS key and interrupt affinity", fix="systemd unit")
def test_settings_that_a_reboot_would_lose(sensor):
    sensor.network.persistence = {"/etc/rc.local": "coalesce,flags eth1", "/etc/other": "irq,rss eno1"}


@case("nic.persistent", "n/a", found="differ", profile="basic")
def test_defaults_need_no_keeping(sensor):
    sensor.network.stock()


@pytest.mark.parametrize(
    ("driver", "failures"),
    [
        ("igb", {"nic.rss-key", "nic.pause"}),
        ("ixgbe", {"nic.rss-key", "nic.pause"}),
        ("mlx5_core", set()),
        ("virtio_net", set()),
        ("veth", set()),
    ],
)
def test_a_stock_port_shows_only_its_real_faults(tmp_path, driver, failures):
    sensor = Sensor.tuned("basic")
    sensor.port.use_driver(driver)
    for part in (sensor.network, sensor.traffic):
        part.stock()
    audit = as_json("check", "--from", sensor.write(tmp_path), "--only", "nic")
    assert ids_with(audit, "fail") == failures
    assert ids_with(audit, "warn") - {"nic.flow-director"} == {"nic.silent"}
