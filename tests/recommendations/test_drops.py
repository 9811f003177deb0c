"""Loss on the way to Suricata's workers."""

from cases import case


def bursts_against(sensor, ring_size):
    sensor.suricata.config["af-packet.0.ring-size"] = ring_size
    sensor.traffic.loss = 0.03
    sensor.traffic.cured_by = lambda _: int(sensor.suricata.config["af-packet.0.ring-size"]) > ring_size


@case("drops.traffic", "fail", found="no packets arrived in 8 s", fix="tcpdump -ni eth1")
def test_no_traffic(sensor):
    sensor.traffic.packets_per_second = 0


@case("drops.traffic", "fail", found="Suricata counted none")
def test_packets_that_never_reach_the_workers(sensor):
    sensor.traffic.captured, sensor.traffic.window = False, 12


@case("drops.traffic", "unknown", found="not counted yet")
def test_packets_that_may_still_be_counted(sensor):
    sensor.traffic.captured, sensor.traffic.window = False, 2


@case("drops.capture", "unknown", found="no packets were counted")
def test_packets_not_yet_counted_are_not_said_to_be_absent(sensor):
    sensor.traffic.captured, sensor.traffic.window = False, 2


@case("drops.traffic", "unknown", found="not counted yet")
def test_readings_closer_together_than_workers_publish(sensor):
    sensor.traffic.captured, sensor.traffic.window, sensor.traffic.span = False, 12, 2


@case("drops.traffic", "fail", found="48000 SYNs and 0 SYN-ACKs")
def test_one_way_mirror(sensor):
    sensor.traffic.counters["tcp.synack"] = 0


@case("drops.traffic", "pass", found="48000 SYNs that 48000 resets answer")
def test_a_scan_of_closed_ports_shows_both_directions(sensor):
    sensor.traffic.counters |= {"tcp.synack": 0, "tcp.rst": 48000, "decoder.tcp": 96000}


@case("drops.traffic", "fail", found="one direction is missing")
def test_clients_that_reset_their_own_connections_do_not(sensor):
    sensor.traffic.counters |= {"tcp.synack": 0, "tcp.rst": 48000}


@case("drops.traffic", "fail", found="W#01-eth1 read nothing")
def test_one_worker_hangs(sensor):
    sensor.traffic.first_stuck = True


@case("drops.capture", "unknown", found="does not report its drops")
def test_a_hung_worker_is_no_pass(sensor):
    sensor.traffic.first_stuck = True


@case("drops.capture", "fail", found="reports neither packets nor drops", fix="workers")
def test_workers_too_busy_to_publish_are_losing_packets(sensor):
    sensor.traffic.captured, sensor.traffic.busy = False, 99


@case("drops.traffic", "fail", found="too busy to publish", fix="once it keeps up")
def test_a_swamped_worker_is_not_taken_for_a_hung_one(sensor):
    sensor.traffic.first_stuck, sensor.traffic.first_busy = True, 99


@case("drops.traffic", "fail", found="too busy to publish")
def test_a_worker_that_shares_its_cpu_with_interrupts_is_swamped_too(sensor):
    sensor.traffic.first_stuck, sensor.traffic.first_busy, sensor.traffic.softirq = True, 70, 28


@case("drops.traffic", "unknown", found="--window 20")
def test_window_too_short_for_a_refresh(sensor):
    sensor.traffic.outcome = "waiting"


@case("drops.nic-errors", "fail", found="port.rx_crc_errors", fix="ethtool -m eth1")
def test_crc_errors(sensor):
    sensor.traffic.nic["port.rx_crc_errors"] = 900


@case("drops.nic-errors", "fail", found="too long for an MTU of 1500")
def test_oversize_frames(sensor):
    sensor.traffic.nic["port.rx_oversize"] = 900


@case("drops.nic-overflow", "fail", found="no free descriptor, by rx_missed_errors: CPU 7 spends 95%")
def test_interrupt_cpu_saturated(sensor):
    sensor.traffic.nic["rx_missed_errors"] = 90000
    sensor.traffic.busy, sensor.traffic.softirq = 5, 95


@case("drops.nic-overflow", "fail", found="NIC's own buffer, by port.rx_discards", fix="lspci")
def test_card_overflows(sensor):
    sensor.traffic.nic["port.rx_discards"] = 90000


@case("drops.nic-overflow", "unknown", found="counters of atlantic are unknown")
def test_unknown_driver_is_no_zero(sensor):
    sensor.port.driver = "atlantic"


@case("drops.nic-overflow", "fail", found="statistics/rx_missed_errors")
def test_unknown_driver_that_admits_loss(sensor):
    sensor.port.driver = "atlantic"
    sensor.traffic.link["rx_missed_errors"] = 90000


@case("drops.softnet", "fail", found="CPU 23 dropped 5000", fix="netdev_max_backlog=8000")
def test_backlog_drops_across_a_wrap(sensor):
    sensor.traffic.backlog_drops = 5000
    sensor.traffic.cured_by = lambda _: sensor.traffic.sysctls["netdev_max_backlog"] > 1000


@case("drops.softnet", "pass", found="60 of 4800060 packets")
def test_backlog_drops_are_judged_by_their_share(sensor):
    sensor.traffic.backlog_drops = 60


@case("drops.softnet", "warn", found="ran out 2000 times", fix="netdev_budget=600")
def test_budget_keeps_running_out(sensor):
    sensor.traffic.squeezes = 2000
    sensor.traffic.cured_by = lambda _: sensor.traffic.sysctls["netdev_budget"] > 300


@case(
    "drops.capture", "fail", found="(3%) dropped in 8 s: the busiest worker is only 50% busy", fix="ring-size"
)
def test_bursts_against_a_small_ring(sensor):
    bursts_against(sensor, 512)


@case("drops.capture", "fail", found="10 of 10 workers are over", fix="more than its 10 workers")
def test_every_worker_saturated(sensor):
    sensor.traffic.loss, sensor.traffic.busy = 0.2, 89


@case("drops.capture", "fail", found="W#01-eth1 is 100% busy", fix="flow or tunnel")
def test_one_worker_saturated(sensor):
    sensor.traffic.loss, sensor.traffic.first_busy, sensor.traffic.first_share = 0.2, 90, 0.6


@case("drops.capture", "fail", found="quota stopped Suricata in 60 of 80", fix="CPUQuota")
def test_cpu_quota(sensor):
    sensor.traffic.loss, sensor.traffic.throttled, sensor.traffic.waiting = 0.2, 60, 50


@case("drops.capture", "fail", found="CPU 7: backup (process 9901) 55% and xz (process 9902) 12%", fix="9901")
def test_the_tasks_that_took_a_workers_cpu_are_named(sensor):
    sensor.traffic.loss, sensor.traffic.busy, sensor.traffic.waiting = 0.18, 20, 69
    sensor.traffic.tasks = [(9900, "elsewhere", 0, 99), (9901, "backup", 7, 55), (9902, "xz", 7, 12)]


@case("drops.capture", "fail", found="no task that outlasted the window", fix="short-lived tasks on CPU 7")
def test_workers_that_wait_for_tasks_that_were_not_seen(sensor):
    sensor.traffic.loss, sensor.traffic.busy, sensor.traffic.waiting = 0.18, 20, 69


@case("drops.capture", "fail", found="the machine swaps")
def test_swapping(sensor):
    sensor.traffic.loss, sensor.traffic.swapped_in = 0.2, 400


@case("drops.capture", "fail", found="hypervisor withheld 29%")
def test_steal_time(sensor):
    sensor.traffic.loss, sensor.traffic.steal = 0.2, 20


@case("drops.capture", "fail", found="something paused the workers", fix="rule reload")
def test_loss_despite_time_and_a_long_ring(sensor):
    sensor.traffic.loss = 0.2


@case("drops.capture", "warn", found="9000 of 90000 packets (10%) in the 8 s that ended 3 h ago")
def test_worse_interval_in_the_last_day(sensor):
    sensor.traffic.history = [(11000, 90000, 9000), (600, 20, 20)]


@case("drops.capture", "pass")
def test_loss_of_last_week(sensor):
    sensor.suricata.uptime = 900000
    sensor.traffic.history = [(600000, 90000, 9000)]


@case("drops.capture", "pass", found="20 of 4000 packets")
def test_a_handful_of_drops(sensor):
    sensor.traffic.packets_per_second, sensor.traffic.loss = 500, 0.005


@case("drops.capture", "unknown", found="too few for a result")
def test_a_handful_that_is_a_tenth_of_a_quiet_window(sensor):
    sensor.traffic.packets_per_second, sensor.traffic.loss = 50, 0.1


@case("drops.capture", "unknown", found="0 of 320 packets")
def test_a_few_hundred_packets_prove_nothing(sensor):
    sensor.traffic.packets_per_second = 40


@case("drops.capture", "unknown", found="were not updated")
def test_stale_statistics_are_no_pass(sensor):
    sensor.traffic.outcome = "stale"
