from cases import case
from model.files import expand
from model.machine import Machine
from model.suricata_config import WORKERS

THREADS = "af-packet.0.threads"


def shrink(sensor, cores, threads=1):
    sensor.machine = Machine(sockets=1, nodes=1, cores=cores, threads=threads, virtual=True)
    sensor.port.node = 0
    sensor.suricata.config[THREADS] = 2


@case("suricata.affinity", "fail", found="CPUs 4-5, but the NIC is on NUMA node 1", fix="exclusive")
def test_workers_on_the_wrong_node(sensor):
    sensor.suricata.pin(expand("4-5,7-11,19-21"))


@case(
    "suricata.affinity", "fail", found="10 workers are pinned to CPU 0, because worker-cpu-set lists no CPU"
)
def test_leblonds_empty_set(sensor):
    sensor.suricata.pin([])


@case("suricata.affinity", "fail", found="2 workers are pinned to CPU 0", fix="threads: 1", profile="basic")
def test_two_cpus_leave_room_for_one_worker(sensor):
    shrink(sensor, cores=2)
    sensor.suricata.pin([0])


@case("suricata.affinity", "fail", fix="set-cpu-affinity: no", profile="basic", then="n/a")
def test_one_core_leaves_room_for_no_pinning(sensor):
    shrink(sensor, cores=1, threads=2)
    sensor.suricata.pin([1])


@case("suricata.affinity", "fail", found="CPUs 22-23, but Suricata's cpuset has only CPUs 0-21")
def test_workers_outside_the_cpuset(sensor):
    sensor.suricata.allowed_cpus = expand("0-21")


@case("suricata.affinity", "pass", found="dedicated CPU (CPUs 6-11,20-23), at nice 0")
def test_a_sound_layout_that_is_not_ours(sensor):
    sensor.suricata.pin(expand("6-11,20-23"))


@case("suricata.affinity", "warn", found="not pinned", fix="suritune plan", profile="basic")
def test_a_busy_sensor_that_pins_nothing(sensor):
    pass


@case("suricata.management-cpus", "warn", found="capture CPU 8", fix='["0-6", "12-18"]')
def test_management_on_a_worker(sensor):
    sensor.suricata.pin(management=[0, 8])


@case("suricata.management-cpus", "warn", found="isolated CPU 12")
def test_septuns_management_on_isolated_cpus(sensor):
    sensor.system.cmdline["isolcpus"] = "7-12,19-23"


@case("suricata.threads", "fail", found="24 workers (from 'threads: auto')", profile="single-queue")
def test_auto_ignores_the_cpu_set(sensor):
    sensor.suricata.config[THREADS] = "auto"


@case("suricata.threads", "fail", found="may use only 2 CPUs", fix="threads: 2", profile="basic")
def test_auto_ignores_the_cpuset(sensor):
    sensor.suricata.config[THREADS] = "auto"
    sensor.suricata.allowed_cpus = [0, 1]


@case("suricata.threads", "pass", found="10 workers")
def test_auto_follows_the_queues(sensor):
    sensor.suricata.config[THREADS] = "auto"


@case(
    "suricata.threads",
    "fail",
    found="'threads: 8' started only 4",
    fix="raise threads",
    profile="single-queue",
)
def test_threads_silently_capped(sensor):
    sensor.suricata.config[f"{WORKERS}.threads"] = 4


@case("suricata.threads", "fail", found="8 workers for eth1's 10 queues", fix="threads: 10")
def test_fewer_workers_than_queues(sensor):
    sensor.suricata.config[THREADS] = 8


@case("suricata.affinity", "fail", found="CPU 12, but the NIC is on NUMA node 1", fix="keep only the first")
def test_septuns_repeated_entries_spill_onto_the_next_node(sensor):
    sensor.suricata.config[THREADS] = 3
    sensor.suricata.add_entry("eth1")
    sensor.suricata.pin(expand("7-17"))


@case("suricata.threads", "pass")
def test_a_table_that_names_one_queue_for_each_worker(sensor):
    sensor.port.queues, sensor.port.table = 24, list(range(10))
