from cases import case
from model.methods import NIC, PEER, use_dpdk

# NVIDIA's ConnectX-5, which takes any hash.
MLX5 = "15b3:1017"


@case("dpdk.driver", "pass", found="bound to vfio-pci")
def test_bound_at_boot(sensor):
    use_dpdk(sensor)


@case("dpdk.driver", "pass", found="needs no binding")
def test_bifurcated_driver(sensor):
    suricata = use_dpdk(sensor)
    suricata.model, suricata.bound, suricata.at_boot = MLX5, "mlx5_core", []


@case("dpdk.driver", "warn", found="after a reboot", fix=f"driverctl set-override {NIC} vfio-pci")
def test_binding_is_not_stored(sensor):
    use_dpdk(sensor).at_boot = ["huge-pages"]


@case("dpdk.driver", "fail", found="IOMMU translates")
def test_uio_behind_an_iommu(sensor):
    suricata = use_dpdk(sensor)
    suricata.bound, suricata.iommu = "uio_pci_generic", "DMA-FQ"


@case("dpdk.driver", "n/a")
def test_af_packet_gets_no_dpdk_advice(sensor):
    pass


@case("nic.rss-key", "n/a")
def test_ethtool_advice_does_not_apply(sensor):
    use_dpdk(sensor)


@case("dpdk.hugepages", "pass", found="NUMA node 1 has 1")
def test_pages_on_the_node(sensor):
    use_dpdk(sensor)


@case("dpdk.hugepages", "fail", found="need 148")
def test_pages_on_the_other_node(sensor):
    use_dpdk(sensor).huge_pages = {0: 512, 1: 16}


@case("dpdk.hugepages", "warn", found="after a reboot")
def test_pages_are_not_reserved_at_boot(sensor):
    use_dpdk(sensor).at_boot = []


@case("dpdk.threads", "pass", found="10 workers")
def test_a_cpu_for_each_worker(sensor):
    use_dpdk(sensor)


@case("dpdk.threads", "fail", found="asks for 12 workers, but worker-cpu-set has only 10")
def test_more_workers_than_cpus(sensor):
    use_dpdk(sensor, {"threads": 12})


@case("dpdk.threads", "fail", found="needs set-cpu-affinity")
def test_affinity_is_off(sensor):
    use_dpdk(sensor).config["threading.set-cpu-affinity"] = "no"


@case("dpdk.mempool", "pass", found="mempool-size is 65535")
def test_stock_pool(sensor):
    use_dpdk(sensor)


@case("dpdk.mempool", "fail", found="need at least 41280")
def test_pool_smaller_than_the_rings(sensor):
    use_dpdk(sensor, {"rx-descriptors": 4096, "mempool-size": 32767})


@case("dpdk.mempool", "fail", found="need at least 20479")
def test_suricata_8_counts_the_tx_rings_too(sensor):
    use_dpdk(sensor, {"rx-descriptors": 1024, "tx-descriptors": 1024, "mempool-size": 16383}, "8.0.1")


@case("dpdk.mempool", "fail", found="mempool-cache-size is 1024")
def test_cache_too_large(sensor):
    use_dpdk(sensor, {"mempool-cache-size": 1024})


@case("dpdk.rss", "pass", found="10 of the 10 workers")
def test_flows_are_distributed(sensor):
    use_dpdk(sensor)


@case("dpdk.rss", "fail", found="only the source or only the destination")
def test_one_sided_hash(sensor):
    use_dpdk(sensor, {"rss-hash-functions": "0x8000000000000004"}).model = MLX5


@case("dpdk.rss", "pass")
def test_intel_nics_ignore_the_key(sensor):
    use_dpdk(sensor, {"rss-hash-functions": "0x8000000000000004"})


@case("dpdk.rss", "warn", found="received every packet")
def test_one_worker_gets_everything(sensor):
    use_dpdk(sensor)
    sensor.traffic.first_share = 1


@case("dpdk.promisc", "pass")
def test_promiscuous_by_default(sensor):
    use_dpdk(sensor)


@case("dpdk.promisc", "fail", found="promisc is off")
def test_not_promiscuous(sensor):
    use_dpdk(sensor, {"promisc": "false"})


@case("dpdk.mtu", "pass")
def test_no_frame_is_refused(sensor):
    use_dpdk(sensor)


@case("dpdk.mtu", "fail", found="mtu is 1500", fix="mtu: 9000")
def test_jumbo_frames_are_refused(sensor):
    use_dpdk(sensor).refuses = True
    sensor.traffic.loss = 0.01


@case("dpdk.mtu", "fail", found="must be between 68 and 16128", fix="mtu: 1500")
def test_mtu_that_dpdk_refuses(sensor):
    use_dpdk(sensor, {"mtu": 20000})


def pair(sensor, mode, peer=()):
    suricata = use_dpdk(sensor, {"threads": 5, "copy-mode": mode, "copy-iface": PEER})
    suricata.add_entry(PEER, {"threads": 5, "copy-mode": mode, "copy-iface": NIC} | dict(peer))


@case("dpdk.inline", "pass", found="and back in ips mode")
def test_matching_pair(sensor):
    pair(sensor, "ips")


@case("dpdk.inline", "fail", found="mtu is 1500 here and 9000")
def test_unequal_mtus(sensor):
    pair(sensor, "ips", {"mtu": 9000})


@case("dpdk.inline", "fail", found="livedev.use-for-tracking")
def test_tap_pair_splits_its_flows(sensor):
    pair(sensor, "tap")


@case("drops.capture", "fail", found="capture.dpdk.imissed grew", fix="rx-descriptors")
def test_rx_rings_overflow(sensor):
    use_dpdk(sensor)
    sensor.traffic.loss, sensor.traffic.busy = 0.02, 100
