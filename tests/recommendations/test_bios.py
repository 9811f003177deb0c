from cases import case
from model.sensor import Sensor
from product import as_json, ids_with, worst


def _lose_packets(sensor):
    sensor.traffic.loss = 0.05


@case("bios.iommu", "warn", found="translates the DMA addresses of eth1", fix="iommu=pt")
def test_translation_while_losing(sensor):
    sensor.firmware.stock()
    _lose_packets(sensor)


@case("bios.iommu", "n/a", found="this trade-off")
def test_translation_without_loss(sensor):
    sensor.firmware.stock()


@case(
    "bios.aspm", "warn", found="ASPM L1 is on", fix="echo 0 >/sys/bus/pci/devices/0000:98:00.0/link/l1_aspm"
)
def test_aspm_on(sensor):
    sensor.firmware.aspm = True


@case("bios.aspm", "warn", found="PcieAspmL1=Enabled", fix="leaves ASPM as the firmware set it")
def test_the_boot_option_leaves_aspm_on(sensor):
    sensor.system.cmdline["pcie_aspm"] = "off"
    sensor.firmware.aspm, sensor.firmware.attributes = None, {"PcieAspmL1": "Enabled"}


@case("bios.link-power", "warn", found="may sleep", fix="(CpuInterconnectBusLinkPower) to Disabled")
def test_link_may_sleep(sensor):
    sensor.firmware.attributes["CpuInterconnectBusLinkPower"] = "Enabled"


@case("bios.link-power", "unknown", found="--bios")
def test_link_power_is_hidden_from_linux(sensor):
    sensor.firmware.attributes = {}


@case("bios.virtualization", "warn", found="VT-x", fix="(ProcVirtualization) to Disabled")
def test_unused_virtualization_while_losing(sensor):
    sensor.machine.cpu_flags += " vmx"
    _lose_packets(sensor)


@case("bios.virtualization", "n/a", found="in use")
def test_virtualization_in_use(sensor):
    sensor.machine.cpu_flags += " vmx"
    sensor.firmware.guests = 2
    _lose_packets(sensor)


@case(
    "bios.node-interleaving",
    "fail",
    found="appear as 1 NUMA node",
    fix="Supermicro, set Advanced > ACPI Settings",
)
def test_interleaving_on_an_unknown_vendor(sensor):
    sensor.machine.nodes, sensor.machine.vendor, sensor.port.node = 1, "Tyan", 0
    sensor.firmware.attributes = {}


@case("bios.node-interleaving", "fail", fix="set the Redfish attribute Memory_NUMANodesperSocket to NPS1")
def test_a_setting_whose_menu_is_not_known(sensor):
    sensor.machine.cpu_vendor, sensor.machine.cpu_model = "AuthenticAMD", "AMD EPYC 7302"
    sensor.machine.nodes, sensor.machine.vendor, sensor.port.node = 1, "Lenovo", 0
    sensor.firmware.attributes = {}


@case("bios.node-interleaving", "unknown", found="kernel command line")
def test_numa_off_at_boot(sensor):
    sensor.machine.nodes, sensor.port.node, sensor.system.cmdline["numa"] = 1, 0, "off"


def test_interleaving_is_one_finding(tmp_path):
    sensor = Sensor.tuned()
    sensor.machine.nodes, sensor.port.node = 1, 0
    audit = as_json("check", "--from", sensor.write(tmp_path), "--only", "hardware,bios.node-interleaving")
    assert ids_with(audit, "warn", "fail") == {"hardware.numa-visible", "bios.node-interleaving"}
    assert worst(audit, "hardware.numa-visible")["caused_by"] == "bios.node-interleaving"


@case("bios.ddio", "warn", found="has no DDIO")
def test_cpu_without_ddio(sensor):
    sensor.machine.cpu_model = "Intel(R) Xeon(R) CPU E3-1270 v5 @ 3.60GHz"


@case("bios.ddio", "warn", found="Processors_DCA=Disabled", fix="to Enabled")
def test_cache_access_turned_off(sensor):
    sensor.machine.vendor, sensor.firmware.attributes = "Lenovo", {"Processors_DCA": "Disabled"}


@case("bios.prefetchers", "warn", found="on: hardware and DCU streamer", fix="ProcHwPrefetcher")
def test_prefetchers_while_losing(sensor):
    sensor.firmware.prefetch_msr = 0x2
    _lose_packets(sensor)


@case("bios.prefetchers", "n/a", found="not an Intel CPU")
def test_prefetchers_of_amd(sensor):
    sensor.machine.cpu_vendor, sensor.machine.cpu_model = "AuthenticAMD", "AMD EPYC 7302P"


@case("bios.power-states", "warn", found="no control of P-states", fix="(ProcPwrPerf) to OsDbpm")
def test_firmware_keeps_the_frequency(sensor):
    sensor.system.frequency_driver = None


@case("bios.power-states", "warn", found="disables turbo", fix="(ProcTurboMode) to Enabled")
def test_turbo_forbidden(sensor):
    sensor.system.turbo, sensor.firmware.attributes["ProcTurboMode"] = False, "Disabled"


@case("bios.power-states", "pass", found="kernel command line")
def test_idle_driver_removed_at_boot(sensor):
    sensor.system.idle_driver, sensor.system.cmdline["idle"] = "none", "poll"


@case("bios.smt", "warn", found="CPUs 19-20 share their cores", fix="to CPUs 9-10")
def test_workers_doubled_up_beside_idle_cores(sensor):
    sensor.suricata.pin([7, 8, 19, 20])
    sensor.port.queues, sensor.port.irq_cpus = 4, [7, 8, 19, 20]
    sensor.suricata.config["af-packet.0.threads"] = 4


def test_a_virtual_machine_leaves_it_to_the_hypervisor(tmp_path):
    sensor = Sensor.tuned()
    sensor.machine.virtual = True
    audit = as_json("check", "--from", sensor.write(tmp_path), "--only", "hardware,bios")
    assert ids_with(audit, "pass", "warn", "fail", "unknown") == {
        "hardware.cpu-features",
        "hardware.nic-model",
    }
