"""Statistics, top, ethtool, the log and the configuration together say why packets are lost."""

import json

import pytest
from diagnose.pastes import cause_ids, diagnose, kinds
from product import RECORDED, needs_recorded


def stats(drops=100_000, clock="10:10:00", uptime="10m 00s", **more):
    """A whole block of stats.log, of a million packets. In a name, __ is a dot."""
    rows = {
        "capture__kernel_packets": 1_000_000,
        "capture__kernel_drops": drops,
        "decoder__pkts": 1_000_000 - drops,
    }
    rows |= {"decoder__tcp": 500_000, "tcp__sessions": 9000, "tcp__syn": 9000, "tcp__synack": 9000}
    rows |= more | {"flow__memuse": 7_000_000}
    lines = [f"{name.replace('__', '.')} | Total | {count}\n" for name, count in rows.items() if count]
    return f"Date: 1/2/2026 -- {clock} (uptime: 0d, 00h {uptime})\n" + "".join(lines)


def top(*loads, name="W#{:02}-eth1"):
    row = "{} suricata  20   0 1843220 812344  18420 S  {}  5.0 512:10.20 {}\n"
    return "".join(row.format(1400 + at, load, name.format(at)) for at, load in enumerate(loads, 1))


def log(*messages):
    lines = ["This is Suricata version 7.0.10 RELEASE running in SYSTEM mode", *messages]
    return "".join(f"2/1/2026 -- 10:00:00 - <Notice> - {line}\n" for line in lines)


def ring(size):
    return f"af-packet:\n  - interface: eth1\n    ring-size: {size}\n"


def first(answer):
    cause = answer["causes"][0]
    return cause["id"], " ".join([*cause["evidence"], cause["fix"]])


HOT = {
    "top": top(99.7, 4.0, 3.0),
    "comma": top("99,7", "4,0", "3,0"),
    "off-the-screen": top(0, 0, 99.7).splitlines()[2],
    "other-port-idle": top(99.7, 4.0, 3.0) + top(1, 1, 1, 1, name="W#{:02}-eth2").replace("140", "150"),
    "last-screen": top(1, 1, 1) + top(99.7, 4.0, 3.0),
    "htop": " 901 root  20   0 9.1G 2.1G 1.0G R 100.  5.0  1h02:11 W#01-eth1\n"
    " 902 root  20   0 9.1G 2.1G 1.0G S  4.0  5.0  2:11.20 W#02-eth1\n",
    "freebsd": "901 root 103  0  900M  500M CPU1  1  12:01  99.12% suricata{W#01-igb0}\n"
    "901 root  20  0  900M  500M select 0   0:41   4.00% suricata{W#02-igb0}\n",
}


@pytest.mark.parametrize("form", HOT)
def test_one_hot_worker_explains_the_drops(form):
    cause, text = first(diagnose(stats(), HOT[form]))
    assert cause == "elephant" and "W#0" in text and "(10%)" in text


@pytest.mark.parametrize(
    ("loads", "size", "cause", "said"),
    [
        ((99.0, 3.0), 2048, "elephant", "W#01-eth1 is 99% busy"),
        ((99.0, 95.0), 2048, "saturated", "2 of 2 workers"),
        ((9.0, 3.0), 2048, "bursts", "ring-size of 2048"),
        ((9.0, 3.0), 200_000, "stall", "200000 is ample"),
    ],
)
def test_the_ring_the_logs_drops_and_top_make_one_finding(loads, size, cause, said):
    answer = diagnose(
        ring(size), log("eth1: packets: 1000000, drops: 50000 (5.00%), invalid chksum: 0"), top(*loads)
    )
    assert cause_ids(answer) == [cause]
    assert said in first(answer)[1] and "50000 of 1000000 packets (5%)" in first(answer)[1]


def test_closing_counts_are_judged_by_port_and_by_worker():
    totals = "Stats for '{}':  pkts: {}, drop: {} (0.00%), invalid chksum: 0"
    workers = [
        f"(W#0{at}-eth2) Kernel: Packets {n}, dropped {d}" for at, n, d in [(1, 90000, 9000), (2, 10000, 0)]
    ]
    answer = diagnose(log(*workers, totals.format("eth1", 50000, 0), totals.format("eth2", 100000, 9000)))
    assert [(cause["id"], cause["subject"]) for cause in answer["causes"]] == [("elephant", "eth2")]
    assert cause_ids(diagnose(log(totals.format("eth1", 50000, 0)))) == []


def test_a_busy_worker_is_a_warning_only_where_drops_were_not_counted():
    answer = diagnose(top(99.0, 3.0))
    assert (cause_ids(answer), answer["failed"]) == (["busy-worker"], False)
    assert "busy-worker" not in cause_ids(diagnose(top(99.0, 3.0), stats(0)))
    assert cause_ids(diagnose(top(9.0, 3.0))) == []


def test_plain_top_bounds_the_load_of_every_worker():
    heading = "Tasks: 200 total, 1 running\n%Cpu(s):  4.9 us,  0.3 sy,  0.0 ni, 93.0 id,  0.0 wa,  0.0 st\n"
    assert first(diagnose(stats(), heading + top(21.0, name="Suricata-Main")))[0] == "bursts"
    cause, text = first(diagnose(stats(), heading + top(150.0, name="Suricata-Main")))
    assert cause == "overflow" and "93% idle" in text


@pytest.mark.parametrize(("available", "found"), [("120Mi", True), ("9.1Gi", False)])
def test_swap_counts_only_where_ram_is_short(available, found):
    free = "  total used free shared buff/cache available\n"
    free += f"Mem: 15Gi 5Gi 90Mi 1Mi 9Gi {available}\nSwap: 4.0Gi 3.0Gi 1.0Gi\n"
    assert cause_ids(diagnose(stats(), free)) == ["swap" if found else "overflow"]


def test_the_capture_thread_of_autofp():
    for load, cause in (99.0, "capture-thread"), (9.0, "bursts"):
        threads = top(9.0, 8.0, name="W#{:02}") + top(load, name="RX#{:02}-eth1")
        assert cause_ids(diagnose(stats(), threads)) == [cause]


def test_a_tunnel_is_blamed_unless_the_workers_share_the_load():
    assert cause_ids(diagnose(stats(decoder__erspan=880_000))) == ["tunnel"]
    assert cause_ids(diagnose(stats(decoder__erspan=880_000), top(99.0, 95.0))) == ["saturated"]


@pytest.mark.parametrize(
    ("drops", "largest", "gro", "found"),
    [
        (100_000, 65000, None, True),
        (100_000, 65000, "off", False),
        (100_000, 9018, None, False),
        (100_000, 0, "on", True),
        (100_000, 1514, "on", False),
        (0, 65000, None, False),
    ],
)
def test_merged_packets_are_named_where_something_is_lost(drops, largest, gro, found):
    features = f"$ ethtool -k eth1 | grep receive-off\ngeneric-receive-offload: {gro}\n" if gro else ""
    assert ("merged" in cause_ids(diagnose(stats(drops, decoder__max_pkt_size=largest) + features))) == found


def nic(**counts):
    return "NIC statistics:\n" + "".join(f"     {name}: {count}\n" for name, count in counts.items())


def link(name, flags="", dropped=0, missed=0):
    return (
        f"2: {name}: <BROADCAST,{flags}UP> mtu 1500 qdisc mq state UP\n    link/ether 02:00:00:00:00:01\n"
        f"    RX: bytes packets errors dropped missed mcast\n    900000000 950000 0 {dropped} {missed} 0\n"
        "    TX:  bytes packets errors dropped carrier collsns\n    100 1 0 70000 70000 0\n"
    )


SIZES = "Ring parameters for eth1:\nPre-set maximums:\nRX:\t\t4096\nCurrent hardware settings:\nRX:\t\t512\n"
INTERRUPTS = "   CPU0  CPU1\n" + "".join(
    f" 4{q}:  90000  3  PCI-MSI 52428{q}-edge  eth1-TxRx-{q}\n" for q in (0, 1)
)
OVERFLOWS = {
    "cut-short": (nic(rx_unicast=950_000, rx_dropped=50_000), "by rx_dropped"),
    "no-names": (nic(rx_packets=950_000, rx_out_of_buffer=50_000), "rx_out_of_buffer"),
    "ring": (
        "$ ethtool -S eth1\n" + nic(rx_packets=950_000, rx_missed_errors=50_000) + SIZES,
        "-G eth1 rx 1024",
    ),
    "interrupts": (link("eth1", missed=50_000) + INTERRUPTS, "one CPU has served 100%"),
    "several": (link("eth0", missed=9999) + link("eth1", "PROMISC,", missed=50_000), "eth1 has lost"),
    "ifconfig": (
        "eth1: flags=4419<UP,PROMISC>  mtu 1500\n  RX packets 950000  bytes 9 (9 B)\n"
        "  RX errors 0  dropped 0  overruns 50000  frame 0\n",
        "eth1 has lost",
    ),
}


@pytest.mark.parametrize("form", OVERFLOWS)
def test_a_ports_totals_show_overflow(form, awk):
    answer = diagnose(OVERFLOWS[form][0], env=awk)
    cause, text = first(answer)
    assert (cause, answer["failed"]) == ("past-card-overflow", True)
    assert (
        OVERFLOWS[form][1] in text
        and "50000 of 1000000 packets (5%) since it came up" in text
        and "eth0" not in text
    )


@pytest.mark.parametrize(
    ("key", "cluster", "found"),
    [
        (bytes(range(7, 207, 5)), "qm", True),
        (b"\x6d\x5a" * 20, "qm", False),
        (bytes(range(40)), "flow", False),
    ],
    ids=["asymmetric", "symmetric", "not-used"],
)
def test_a_pasted_key_is_judged_where_the_card_picks_the_worker(key, cluster, found):
    config = f"af-packet.0.interface = eth1\naf-packet.0.cluster-type = cluster_{cluster}\n"
    table = "RX flow hash indirection table for eth1 with 2 RX ring(s):\n    0:  0 1 0 1 0 1 0 1\n"
    table += f"RSS hash key:\n{key.hex(':')}\nRSS hash function:\n    toeplitz: on\n    xor: off\n"
    assert ("asymmetric-key" in cause_ids(diagnose(config, table))) == found


def test_the_cards_loss_explains_gaps():
    gaps = stats(0, tcp__reassembly_gap=4000)
    assert cause_ids(diagnose(gaps, nic(rx_packets=950_000, rx_crc_errors=50_000))) == ["past-bad-frames"]
    pause = "Pause parameters for eth1:\nAutonegotiate:\ton\nRX:\t\ton\nTX:\t\ton\n"
    cause, text = first(diagnose(gaps, nic(rx_packets=950_000, rx_crc_errors=3) + pause))
    assert cause == "upstream" and "ethtool -A eth1" in text


@pytest.mark.parametrize(
    "text",
    [
        nic(rx_packets=950_000, rx_dropped=50_000),
        link("eth1", dropped=50_000),
        link("eth0", missed=50_000) + link("eth1", "PROMISC,"),
        "$ ethtool -S ../../x\n" + nic(rx_packets=10**9, rx_missed_errors=900),
    ],
    ids=["dropped-by-no-known-driver", "dropped-by-ip", "management-port", "within-the-limit"],
)
def test_totals_that_are_no_loss_of_the_sensor(text):
    assert cause_ids(diagnose(text)) == []


@needs_recorded
def test_recorded_output_of_ethtool_and_interrupts_is_recognised():
    files = [*RECORDED.glob("ethtool/*.[Sgilkxa].txt"), *RECORDED.glob("proc/interrupts.*.txt")]
    assert sorted(kinds(diagnose(*files))) == sorted(
        "ethtool" if "ethtool" in str(f) else "interrupts" for f in files
    )


def test_two_processes_in_one_log_and_a_restart():
    old = [stats(0, f"10:10:{second}", f"10m {second}s") for second in (10, 30)]
    young = [stats(0, f"10:10:{second}", f"00m {second - 15}s") for second in (20, 40)]
    assert cause_ids(diagnose(old[0] + young[0] + old[1] + young[1])) == ["shared-log"]
    assert cause_ids(diagnose(old[0] + young[0] + young[1])) == []


METHODS = {
    "pfring-by-log": ([stats(250_000), log("Using PF_RING v.8.2.0, interface eth1")], "PF_RING", "(20%)"),
    "pfring-by-counters": ([stats(250_000, decoder__pkts=1_000_000)], "PF_RING", "(20%)"),
    "pfring-by-yaml": ([stats(250_000), "pfring:\n  - interface: eth1\n", top(5.0)], "PF_RING", "(20%)"),
    "netmap-by-threads": ([stats(250_000), top(5.0, name="W#01-em0^")], "netmap cannot forward", "(25%)"),
    "pcap-by-counters": ([stats(250_000, capture__kernel_ifdrops=1), top(5.0)], "libpcap", "(25%)"),
    "dpdk-always-polls": (
        [
            stats(0, capture__kernel_packets=0, capture__packets=10**6, capture__rx_errors=250_000),
            top(100.0, 100.0),
        ],
        "DPDK",
        "(25%)",
    ),
}


@pytest.mark.parametrize("name", METHODS)
def test_another_method_gets_its_own_share_and_advice(name):
    inputs, title, share = METHODS[name]
    answer = diagnose(*inputs)
    assert (
        cause_ids(answer) == ["overflow"]
        and title in answer["causes"][0]["title"]
        and share in first(answer)[1]
    )
    assert "AF_PACKET" not in json.dumps(answer) and "ring-size" not in json.dumps(answer)


@pytest.mark.parametrize(("opened", "cause"), [((0,), "unread-queues"), ((0, 1), "overflow")])
def test_zero_copy_reads_every_queue(opened, cause):
    lines = log(
        *(f"(W#01-zc:eth2@{queue}) Using PF_RING v.8.2.0, interface zc:eth2@{queue}" for queue in opened)
    )
    info = "$ cat /proc/net/pf_ring/dev/eth2/info\nName: eth2\nPolling Mode: NAPI/ZC\nRX Queues: 2\n"
    assert cause_ids(diagnose(stats(), lines, info)) == [cause]


def test_netmap_that_keeps_failing_to_read():
    error = "2/1/2026 -- 10:00:09 - <Error> - em0^: error reading netmap data via polling: No error: 0\n"
    started = log("Threads created -> W: 2 FM: 1 FR: 1   Engine started.")
    answers = [diagnose(started + error * times) for times in (9, 1, 0)]
    assert [(cause_ids(each), each["failed"]) for each in answers] == [
        (["netmap-poll"], True),
        (["netmap-poll"], False),
        ([], False),
    ]
