"""What the card does to a frame before the kernel has it."""

from cases import case


@case("nic.offloads", "fail", found="gro and lro", fix="ethtool -K eth1 gro off lro off")
def test_merging_offloads(sensor):
    sensor.port.offloads |= {"gro", "lro"}


@case("nic.offloads", "warn", found="tso, sg and rx on")
def test_the_other_offloads(sensor):
    sensor.port.offloads |= {"tso", "sg", "rx"}


@case("nic.offloads", "fail", found="rx-gro-hw", fix="hypervisor")
def test_merging_that_the_guest_cannot_stop(sensor):
    sensor.port.offloads.add("rx-gro-hw")
    sensor.port.fixed_offloads.add("rx-gro-hw")


@case("nic.ring", "warn", found="8 MiB", fix="ethtool -G eth1 rx 1024", profile="single-queue")
def test_the_ring_that_septun_found_too_large(sensor):
    sensor.port.ring = 4096


@case("nic.ring", "warn", found="overflowed", fix="ethtool -G eth1 rx 1024")
def test_ring_overflows(sensor):
    sensor.traffic.nic["rx_missed_errors"] = 90000
    sensor.traffic.cured_by = lambda sensor: sensor.port.ring > 512


@case("nic.coalescing", "warn", found="rx-usecs is 1000,", fix="rx-usecs 100", profile="single-queue")
def test_wait_longer_than_the_ring_lasts(sensor):
    sensor.port.usecs = 1000


@case("nic.coalescing", "warn", found="adaptive", fix="adaptive-rx off\nethtool -C eth1 rx-usecs 100")
def test_adaptive_moderation_while_losing(sensor):
    sensor.port.adaptive, sensor.traffic.loss = True, 0.05


@case("nic.coalescing", "warn", found="coalescing is off", fix="ethtool -C eth1 rx-usecs 100")
def test_no_moderation_on_a_driver_without_the_adaptive_flag(sensor):
    sensor.port.use_driver("ixgbe").usecs = 0


@case("nic.pause", "fail", found="sends pause frames", fix="ethtool -A eth1 rx off tx off")
def test_pause_frames_left_on(sensor):
    sensor.port.pause_tx = sensor.port.pause_autoneg = True


@case("nic.pause", "fail", found="obeys pause frames", fix="autoneg off rx off tx off")
def test_pause_frames_negotiated_though_not_asked_for(sensor):
    sensor.port.use_driver("igb")
    sensor.port.pause_autoneg = sensor.port.pause_negotiated = True


@case("nic.pause", "fail", found="obeys pause frames", fix="ethtool -r eth1")
def test_igb_obeys_pause_frames_again_until_it_is_reset(sensor):
    sensor.port.use_driver("igb")
    sensor.port.pause_rx = True


@case("nic.pause", "warn", found="link partner declines")
def test_pause_frames_asked_for_but_not_in_effect(sensor):
    sensor.port.use_driver("igb").stock()
    sensor.port.pause_negotiated = False
