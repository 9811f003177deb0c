"""Hardware, BIOS and isolation: a finding whose evidence is taken away becomes unknown, and never a pass."""

from cases import case
from model.sensor import Sensor
from model.system import CPU, Task
from product import as_json, worst

ATTRIBUTES = "sys/class/firmware-attributes/*/attributes"


def without(identifier, *patterns, profile="symmetric-rss"):
    """The function spoils a tuned sensor, as for `case`. Then the files that match are removed."""

    def make_test(spoil):
        def test(tmp_path):
            sensor = Sensor.tuned(profile)
            arguments = spoil(sensor) or []
            snapshot = sensor.write(tmp_path)

            def verdict():
                audit = as_json("check", "--from", snapshot, "--only", identifier, *arguments)
                return worst(audit, identifier)["verdict"]

            assert verdict() in ("warn", "fail")
            for pattern in patterns:
                files = [path for path in snapshot.glob(pattern) if path.is_file()]
                assert files, pattern
                for file in files:
                    file.unlink()
            assert verdict() == "unknown"

        return test

    return make_test


def second_card(sensor):
    sensor.network.add_port("eth2", pci="0000:99:00.0")
    return ["--interface", "eth1,eth2"]


@case("hardware.l3-cache", "unknown", found="no capture interface is known")
def test_rings_of_ports_that_are_not_known(sensor):
    sensor.engine.instances.clear()
    sensor.port.ring = 4096


@case("hardware.pcie-link", "unknown", found="Ethernet speed of eth1")
def test_line_rate_of_a_port_without_a_speed(sensor):
    sensor.port.speed = -1


@without("hardware.pcie-link", "commands/before/**/*")
def test_load_on_a_link_that_small_frames_can_fill(sensor):
    sensor.firmware.link = sensor.firmware.card = 5.0, 4
    sensor.traffic.packets_per_second, sensor.traffic.packet_bytes = 12_000_000, 64


def test_a_second_card_without_an_address(tmp_path):
    sensor = Sensor.tuned()
    ports = second_card(sensor)
    snapshot = sensor.write(tmp_path)
    for path in list(snapshot.glob("sys/**/0000:99:00.0")):
        path.rename(path.parent / "gone")
    for path in snapshot.glob("commands/**/*"):
        if path.is_file() and b"0000:99:00.0" in path.read_bytes():
            path.unlink()
    link = snapshot / "sys/class/net/eth2"
    link.unlink()
    link.mkdir()
    audit = as_json("check", "--from", snapshot, "--only", "hardware.nic-per-node", *ports)
    assert "the PCI address of eth2" in worst(audit, "hardware.nic-per-node")["found"]


@without("bios.aspm", "sys/devices/**/link/l1_aspm")
def test_aspm_that_the_bios_has_off_and_the_kernel_on(sensor):
    sensor.firmware.aspm, sensor.firmware.attributes = True, {"PcieAspmL1": "Disabled"}


def test_no_advice_to_change_a_bios_setting_that_is_right(tmp_path):
    sensor = Sensor.tuned()
    sensor.firmware.aspm, sensor.firmware.attributes = True, {"PcieAspmL1": "Disabled"}
    audit = as_json("check", "--from", sensor.write(tmp_path), "--only", "bios.aspm")
    assert "In the BIOS" not in worst(audit, "bios.aspm")["fix"]


@without("bios.link-power", f"{ATTRIBUTES}/Processors_L1/current_value")
def test_one_of_two_attributes(sensor):
    sensor.machine.vendor = "Lenovo"
    sensor.firmware.attributes = {"Processors_L0p": "Disabled", "Processors_L1": "Enabled"}


@without("bios.ddio", f"{ATTRIBUTES}/Processors_DCA/current_value")
def test_the_switch_for_cache_access(sensor):
    sensor.machine.vendor = "Lenovo"
    sensor.firmware.attributes = {"Processors_DCA": "Disabled", "Power_ASPM": "Disabled"}


@without("bios.power-states", f"{ATTRIBUTES}/ProcTurboMode/current_value")
def test_the_bios_setting_for_turbo(sensor):
    sensor.system.turbo, sensor.firmware.attributes["ProcTurboMode"] = False, "Disabled"


@case("bios.power-states", "warn", found="no control of P-states")
def test_a_boot_option_that_leaves_a_driver_excuses_nothing(sensor):
    sensor.system.frequency_driver, sensor.system.cmdline["intel_pstate"] = None, "passive"


@case("bios.power-states", "unknown", found="is pcc-cpufreq")
def test_a_right_bios_setting_without_its_effect(sensor):
    sensor.system.frequency_driver, sensor.firmware.attributes["ProcPwrPerf"] = "pcc-cpufreq", "OsDbpm"


@without("bios.virtualization", "commands/platform")
def test_whether_virtualization_is_in_use(sensor):
    sensor.machine.cpu_flags += " vmx"
    sensor.traffic.loss = 0.05


def test_the_iommu_mode_of_a_second_card(tmp_path):
    sensor = Sensor.tuned()
    sensor.firmware.iommus = 8
    ports = second_card(sensor)
    snapshot = sensor.write(tmp_path)
    next(snapshot.glob("sys/devices/**/0000:99:00.0/iommu_group/type")).unlink()
    audit = as_json("check", "--from", snapshot, "--only", "bios.iommu", *ports)
    assert worst(audit, "bios.iommu")["verdict"] == "unknown"


def test_pass_through_is_not_planned_without_an_iommu(tmp_path):
    plan = as_json("plan", "--from", Sensor.tuned().write(tmp_path), "--only", "bios.iommu")
    assert "iommu=pt" not in str(plan)


@case("bios.smt", "unknown", found="SMT is on")
def test_siblings_without_workers(sensor):
    sensor.engine.instances.clear()


@without("isolation.cpus", "proc/irq/*/smp_affinity_list", profile="single-queue")
def test_an_interrupt_core_that_is_not_isolated(sensor):
    sensor.system.cmdline["isolcpus"] = "8-11,20-23"


@without("isolation.cpus", f"{CPU}/isolated", profile="single-queue")
def test_isolcpus_that_the_kernel_ignored(sensor):
    sensor.system.one_boot_list = True
    sensor.system.cmdline["isolcpus"] = sensor.system.cmdline.pop("isolcpus")


@without("isolation.tickless", f"{CPU}/nohz_full", profile="single-queue")
def test_nohz_full_that_the_kernel_ignored(sensor):
    sensor.system.one_boot_list = True


@without("isolation.tickless", "proc/cmdline", profile="single-queue")
def test_whether_nohz_full_cost_the_isolation(sensor):
    sensor.machine.kernel, sensor.system.one_boot_list = "5.10.0", True
    sensor.system.cmdline["isolcpus"] = sensor.system.cmdline.pop("isolcpus")


@without("isolation.tickless", "commands/kernel-config", profile="single-queue")
def test_whether_the_kernel_has_the_rcu_offload(sensor):
    sensor.system.kernel_options = ("RCU_NOCB_CPU",)


@without("isolation.irqbalance", "proc/irq/*/smp_affinity_list")
def test_the_cpus_that_tuned_would_clear(sensor):
    sensor.system.tuned_settings = {"profile": "realtime", "moves_irqs": "yes", "isolated_cores": "2-3"}
    sensor.port.irq_cpus = [2] * sensor.port.queues


@without("isolation.irq-sibling", "commands/tasks", profile="single-queue")
def test_a_task_on_the_sibling(sensor):
    sensor.system.tasks.append(Task("filebeat", 812, [19], 19))


@without("isolation.other-irqs", "proc/irq/32/*_list")
def test_where_another_interrupt_goes(sensor):
    sensor.network.other_irqs[32].cpus = [9]


@without("isolation.governor", f"{CPU}/intel_pstate/no_turbo")
def test_the_switch_for_turbo(sensor):
    sensor.system.turbo = False


def test_a_governor_that_was_not_seen_is_not_set(tmp_path):
    sensor = Sensor.tuned()
    sensor.system.governors = {7: "powersave"}
    snapshot = sensor.write(tmp_path)
    (snapshot / CPU / "cpu8/cpufreq/scaling_governor").unlink()
    audit = as_json("check", "--from", snapshot, "--only", "isolation.governor")
    assert [step["values"] for step in worst(audit, "isolation.governor")["steps"]] == [{"7": "performance"}]


@without("isolation.idle-states", f"{CPU}/cpu8/cpuidle/state3/latency")
def test_the_deepest_state_of_one_cpu(sensor):
    sensor.port.ring = 512
    sensor.system.idle_disabled.remove((8, 3))


@case("isolation.idle-states", "unknown", found="link speed of eth2")
def test_a_second_port_without_a_speed(sensor):
    sensor.network.add_port("eth2", speed=-1)
    return ["--interface", "eth1,eth2"]
