from cases import case
from model.files import expand
from model.network import Interrupt
from model.sensor import Sensor
from model.suricata_config import WORKERS
from model.system import Task
from product import as_json, ids_with, worst

PARTITIONING = {"profile": "cpu-partitioning", "moves_irqs": "yes"}


@case("isolation.irqbalance", "fail", found="off a banned CPU", fix="systemctl disable --now irqbalance")
def test_banned_cpus_do_not_protect_an_interrupt(sensor):
    sensor.system.irqbalance = ["IRQBALANCE_BANNED_CPULIST=7-11,19-23"]


@case("isolation.irqbalance", "pass", found="configured to ignore")
def test_irqbalance_with_the_driver_banned(sensor):
    sensor.system.irqbalance = sensor.system.irqbalance_at_boot = ["--banmod=i40e"]


@case("isolation.irqbalance", "warn", found="once after each boot")
def test_irqbalance_oneshot(sensor):
    sensor.system.irqbalance_at_boot = ["--oneshot", "--banirq=1"]


@case("isolation.irqbalance", "unknown", found="policy script")
def test_irqbalance_with_a_policy_script(sensor):
    sensor.system.irqbalance = ["--policyscript"]


@case("isolation.irqbalance", "fail", found="cpu-partitioning", fix="irq_process=false")
def test_tuned_isolates_the_interrupts_cpus(sensor):
    sensor.system.tuned_settings = PARTITIONING | {"isolated_cores": "7-11"}


@case("isolation.irqbalance", "pass")
def test_tuned_isolates_other_cpus(sensor):
    sensor.system.tuned_settings = PARTITIONING | {"isolated_cores": "2-3"}


@case("isolation.irqbalance", "n/a", profile="basic")
def test_irqbalance_is_welcome_where_nothing_is_pinned(sensor):
    sensor.system.stock()


@case("isolation.cpus", "warn", found="not the 'domain' flag", fix="isolcpus=domain,managed_irq,7-11,19-23")
def test_a_flag_drops_the_default_isolation(sensor):
    sensor.system.cmdline["isolcpus"] = "managed_irq,7-11,19-23"


@case("isolation.cpus", "pass")
def test_a_cpuset_partition_isolates_too(sensor):
    sensor.system.partitions["isolated"] = sensor.system.isolated
    del sensor.system.cmdline["isolcpus"]


@case("isolation.cpus", "warn", found="every CPU of NUMA node 1 is isolated")
def test_a_whole_node_isolated(sensor):
    sensor.system.cmdline["isolcpus"] = "6-11,18-23"


@case("isolation.cpus", "fail", found="all run on one CPU", fix="exclusive")
def test_balanced_workers_on_isolated_cpus(sensor):
    sensor.suricata.config[f"{WORKERS}.mode"] = "balanced"


@case("isolation.cpus", "fail", found="4 unpinned workers of eth1 must share CPUs 0,12", profile="basic")
def test_unpinned_workers_beside_isolated_cpus(sensor):
    sensor.system.cmdline["isolcpus"] = "1-11,13-23"


@case(
    "isolation.tickless", "warn", found="CPUs 8-11,20-23", fix="nohz_full=8-11,20-23", profile="single-queue"
)
def test_workers_keep_their_tick(sensor):
    del sensor.system.cmdline["nohz_full"]


@case("isolation.tickless", "warn", found="nohz_full covers CPU 7", profile="single-queue")
def test_septun_stops_the_tick_of_its_interrupt_core(sensor):
    sensor.system.cmdline["nohz_full"] = "7-11,19-23"


@case("isolation.tickless", "warn", found="rcu_nocbs does not", fix="rcu_nocbs=", profile="single-queue")
def test_a_kernel_with_only_the_rcu_offload(sensor):
    sensor.system.kernel_options = ("RCU_NOCB_CPU",)


def boot_linux_5_15(sensor):
    sensor.machine.kernel, sensor.system.one_boot_list = "5.15.0-130-generic", True


def test_an_old_kernel_obeys_the_planned_boot_line(tmp_path):
    sensor = Sensor.tuned("single-queue")
    boot_linux_5_15(sensor)
    sensor.system.cmdline.clear()
    only = "--only", "isolation.cpus,isolation.tickless"
    audit = as_json("check", "--from", sensor.write(tmp_path), *only)
    sensor.follow([step for result in audit["results"] for step in result["steps"]])
    assert sensor.system.cmdline == {"isolcpus": "domain,managed_irq,7-11,19-23", "rcu_nocbs": "8-11,20-23"}
    audit = as_json("check", "--from", sensor.write(tmp_path), *only)
    assert ids_with(audit, "pass") == {"isolation.cpus", "isolation.tickless"}


def test_a_new_kernel_is_planned_with_nohz_full(tmp_path):
    sensor = Sensor.tuned("single-queue")
    sensor.machine.kernel = "5.18.0"
    del sensor.system.cmdline["nohz_full"]
    audit = as_json("check", "--from", sensor.write(tmp_path), "--only", "isolation.tickless")
    assert "nohz_full=8-11,20-23" in worst(audit, "isolation.tickless")["fix"]


NOT_BY_STEPS = {"fix": "Remove nohz_full from", "profile": "single-queue", "then": "warn"}


@case("isolation.tickless", "warn", found="ignores the later of the two", **NOT_BY_STEPS)
def test_an_old_kernel_ignored_nohz_full(sensor):
    boot_linux_5_15(sensor)


@case("isolation.tickless", "warn", found="ignores the later of the two", **NOT_BY_STEPS)
def test_nohz_full_that_cost_the_isolation_does_not_pass(sensor):
    boot_linux_5_15(sensor)
    sensor.system.cmdline["isolcpus"] = sensor.system.cmdline.pop("isolcpus")


@case("isolation.cpus", "warn", found="the kernel ignored isolcpus", **NOT_BY_STEPS)
def test_an_old_kernel_ignored_isolcpus(sensor):
    boot_linux_5_15(sensor)
    sensor.system.cmdline["isolcpus"] = sensor.system.cmdline.pop("isolcpus")


@case("isolation.tickless", "pass", found="nohz_full covers", profile="single-queue")
def test_an_old_kernel_with_the_backport_obeys_both(sensor):
    sensor.machine.kernel = "5.14.0-503.el9.x86_64"


@case("isolation.tickless", "n/a", found="capture interrupts")
def test_the_tick_stays_where_interrupts_land(sensor):
    pass


@case("isolation.other-irqs", "warn", found="capture CPU 9: 32 (eno1)", fix="in 32; do echo 0-6,12-18")
def test_the_management_port_interrupts_a_worker(sensor):
    sensor.network.other_irqs[32].cpus = [9]


@case("isolation.other-irqs", "pass")
def test_an_interrupt_that_was_moved_and_has_not_fired_since_is_no_finding(sensor):
    sensor.network.other_irqs[32].cpus, sensor.network.other_irqs[32].effective = [0], 9


@case("isolation.other-irqs", "pass")
def test_managed_interrupts_are_no_finding(sensor):
    sensor.network.other_irqs |= {40: Interrupt("nvme0q3", [9]), 41: Interrupt("newdisk-q1", [10])}
    sensor.system.fixed_irqs = [41]


# Its own steps cannot mend this: the capture interrupts are nic.irq-affinity's to move.
@case(
    "isolation.other-irqs",
    "warn",
    found="a script moved every IRQ",
    fix="Pin the capture interrupts again",
    then="warn",
)
def test_septuns_loop_undoes_the_pinning(sensor):
    sensor.port.irq_cpus = [0] * sensor.port.queues
    for interrupt in sensor.network.other_irqs.values():
        interrupt.cpus = [0]


@case("isolation.kernel-threads", "warn", found="workqueues may run on capture CPU 8", fix="echo 7f07f")
def test_workqueues_on_a_worker(sensor):
    sensor.system.workqueue_cpus = [0, 8]


@case("isolation.kernel-threads", "warn", found="1 RCU thread", fix="in 77; do taskset -pc 0-6,12-18")
def test_an_rcu_thread_on_a_worker(sensor):
    sensor.system.tasks += [
        Task("rcuop/9", 77, expand("0-23"), 9, "kernel"),
        Task("rcuop/8", 76, expand("0-23"), 0, "kernel"),
        Task("rcuc/9", 78, [9], 9, "bound"),
    ]


@case("isolation.stray-tasks", "warn", found="filebeat (812) last ran on worker CPU 9", fix="0-6,12-18 812")
def test_a_log_shipper_on_a_worker(sensor):
    sensor.system.tasks.append(Task("filebeat", 812, [9], 9))


@case("isolation.stray-tasks", "pass")
def test_suricata_interrupt_threads_and_moved_sleepers_are_no_strays(sensor):
    sensor.system.tasks += [
        Task("W#01-eth1", sensor.suricata.pid, [7], 7),
        Task("irq/90-eth1", 300, [8], 8, "kernel"),
        Task("cron", 301, [0], 9),
    ]


@case("isolation.stray-tasks", "unknown", found="only some")
def test_a_container_hides_the_other_tasks(sensor):
    sensor.system.tasks = [Task("bash", 1)]


@case("isolation.irq-sibling", "warn", found="CPU 19, where other", fix="isolcpus", profile="single-queue")
def test_the_sibling_is_not_isolated(sensor):
    sensor.system.cmdline["isolcpus"] = "7-11,20-23"


@case("isolation.irq-sibling", "warn", found="where a worker", profile="single-queue")
def test_a_worker_on_the_sibling(sensor):
    sensor.suricata.pin(expand("8-11,19-22"))


@case(
    "isolation.trade-offs",
    "warn",
    found="SELinux off; the kernel was booted with mce=ignore_ce",
    fix="selinux=0 and mce=ignore_ce",
)
def test_the_papers_boot_options(sensor):
    sensor.system.cmdline |= {"selinux": "0", "mce": "ignore_ce", "audit": "1"}


@case("isolation.irqbalance", "fail", found="is running")
def test_irqbalance_whose_options_were_not_seen(sensor):
    sensor.system.daemons = ["irqbalance"]
