from cases import case
from model.methods import use_af_xdp


@case("afxdp.threads", "pass", found="every RX queue")
def test_a_worker_for_each_queue(sensor):
    use_af_xdp(sensor)


@case("afxdp.threads", "fail", found="no worker reads RX queues 8-9")
def test_queues_without_a_worker(sensor):
    use_af_xdp(sensor, {"threads": 8})


@case(
    "afxdp.threads", "fail", found="starts this interface at queue 10", fix="separate Suricata", then="fail"
)
def test_second_interface_of_one_process(sensor):
    suricata = use_af_xdp(sensor)
    sensor.network.add_port("eth2")
    suricata.add_entry("eth2", {"threads": 10})


@case("afxdp.threads", "n/a")
def test_af_packet_gets_no_af_xdp_advice(sensor):
    pass


@case("suricata.ring", "n/a")
def test_af_xdp_gets_no_af_packet_advice(sensor):
    use_af_xdp(sensor)


@case("nic.rss-key", "fail")
def test_af_xdp_needs_a_symmetric_key(sensor):
    use_af_xdp(sensor)
    sensor.port.key = bytes(range(len(sensor.port.key)))


@case("afxdp.mode", "pass", found="the sockets use zero copy")
def test_zero_copy(sensor):
    use_af_xdp(sensor)


@case("afxdp.mode", "pass", found="does not support zero copy")
def test_driver_that_copies(sensor):
    use_af_xdp(sensor).zero_copy = False


@case("afxdp.mode", "warn", found="force-xdp-mode: skb")
def test_generic_mode_is_forced(sensor):
    use_af_xdp(sensor, {"force-xdp-mode": "skb"})


@case("afxdp.mode", "warn", found="force-bind-mode: copy")
def test_copying_is_forced(sensor):
    use_af_xdp(sensor, {"force-bind-mode": "copy"})


@case("afxdp.mode", "warn", found="generic mode", fix="--capture af-packet")
def test_driver_without_xdp(sensor):
    use_af_xdp(sensor)
    sensor.port.xdp_mode = "xdpgeneric"


@case("afxdp.busy-poll", "pass", found="interrupts are deferred")
def test_pinned_workers_poll(sensor):
    use_af_xdp(sensor)


@case("afxdp.busy-poll", "warn", found="gro_flush_timeout is 0")
def test_interrupts_are_not_deferred(sensor):
    use_af_xdp(sensor).napi["gro_flush_timeout"] = 0


@case("afxdp.busy-poll", "warn", found="no CPUs of their own", profile="basic")
def test_unpinned_workers_poll(sensor):
    use_af_xdp(sensor, {"threads": 1})
    return ["--profile", "basic"]


@case("afxdp.mtu", "pass")
def test_largest_mtu_that_fits(sensor):
    use_af_xdp(sensor)
    sensor.port.mtu = 3818


@case("afxdp.mtu", "fail", found="the MTU is 3819", fix="AF_PACKET or DPDK")
def test_frames_that_do_not_fit(sensor):
    use_af_xdp(sensor)
    sensor.port.mtu = 3819


@case("drops.capture", "fail", fix="only 2,048 packets")
def test_sockets_overflow(sensor):
    use_af_xdp(sensor)
    sensor.traffic.loss, sensor.traffic.busy = 0.02, 100
