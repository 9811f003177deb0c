"""The search for a loss-free rate, its sender, and the table that is drawn from it."""

import json
import os
import signal
from contextlib import ExitStack

import pytest
from measure.definition import Variant
from measure.entrant import Entrant, SetUp, finish
from measure.field import FieldSensor
from measure.headline import rate_table
from measure.ledger import Ledger
from measure.mix import Mix
from measure.rate_search import LEAST_PPS, STEP, Search, probe, rung_of
from perf_profile import shares
from rig.network import why_not_live
from scapy.layers.inet import IP
from workload.mixes import write_mix
from workload.sources import read_sources

ROOMY = "af-packet.0.ring-size: 30000\n"


@pytest.fixture(scope="module")
def mix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mixes")
    sources = read_sources(folder)
    write_mix("encrypted", sources, folder, 5000, 1)
    (folder / "small.rules").write_text(sources.rules)
    return Mix(folder, "encrypted")


@pytest.fixture
def start(mix):
    variant = Variant("stock", contender="stock", mix=mix.name)
    if why := why_not_live() or FieldSensor(mix.pcap.parent).objection(variant):
        pytest.skip(why)
    with ExitStack() as stack:

        def started(yaml):
            entrant = Entrant(stack, SetUp(yaml), mix.rules)
            entrant.get_ready()
            return entrant

        yield started


def searched(guess, why_lost):
    search = Search(rung_of(guess), 4)
    while not search.is_over:
        search.add({"pps": search.pps, "lost": why_lost(search)})
    return search.outcome()


@pytest.mark.parametrize("guess", [1, 90_000, 3_000_000])
@pytest.mark.parametrize("limit", [LEAST_PPS, 31_000, 240_000])
def test_the_search_ends_within_a_step_below_the_limit(guess, limit):
    found = searched(guess, lambda search: "drops" if search.pps > limit else None)
    assert limit / STEP < found["pps"] <= limit
    assert found["limit"] == "drops"


def test_a_contender_that_holds_no_rate_has_a_rate_of_zero():
    assert searched(50_000, lambda _: "backlog") == {"pps": 0, "limit": "backlog"}


def test_a_sender_that_is_late_once_is_not_the_limit_and_one_that_stays_late_is():
    once = searched(
        50_000, lambda search: "drops" if search.pps > 90_000 else None if search.probes else "sender"
    )
    assert once == searched(50_000, lambda search: "drops" if search.pps > 90_000 else None)
    assert searched(50_000, lambda search: "sender" if search.pps > 90_000 else None)["limit"] == "sender"


def test_new_addresses_come_with_correct_checksums(mix):
    capture = Mix(mix.pcap.parent, mix.name).capture
    capture.readdress(200)
    for start, length in zip(capture.starts[::40], capture.lengths[::40], strict=True):
        packet = IP(capture.data[start + 14 : start + length].tobytes())
        assert min(packet.src, packet.dst).startswith("10.200.")
        sums = packet.chksum, packet.payload.chksum
        del packet.chksum, packet.payload.chksum
        again = IP(bytes(packet))
        assert (again.chksum, again.payload.chksum) == sums


def test_each_probe_is_credited_its_own_records_and_a_ceiling_loses_none(mix, start):
    entrant = start(ROOMY)
    # A probe ends early on a busy machine, so these replays are made by hand.
    counts = []
    for draw, left_out in ((7, None), (8, mix.bypassable)):
        mix.capture.readdress(draw)
        with entrant.awake(), entrant.counting() as counted:
            mix.capture.replay([entrant.feed], 200_000, left_out)
        counts.append(counted)
    finish([entrant])
    whole, ceiling = (entrant.ledger.of(draw, mix.answer["planted"]) for draw in (7, 8))
    assert whole == ceiling
    assert whole["alerts_found"] == whole["alerts_planted"] > 0
    assert whole["records"]["flow"] == mix.answer["sessions"]
    assert counts[0]["packets"] == mix.answer["packets"]
    long_flows = sum(each["packets"] for each in mix.answer["long_encrypted_flows"])
    assert counts[0]["packets"] - counts[1]["packets"] == pytest.approx(long_flows, rel=0.03)


@pytest.mark.parametrize(("yaml", "cause"), [(ROOMY, "backlog"), ("af-packet.0.ring-size: 100\n", "drops")])
def test_a_stalled_worker_fails_its_probe_however_large_its_ring(mix, start, monkeypatch, yaml, cause):
    entrant, replay = start(yaml), mix.capture.replay

    def while_stalled(*arguments):
        entrant.suricata.process.send_signal(signal.SIGSTOP)
        os.waitid(os.P_PID, entrant.suricata.pid, os.WSTOPPED | os.WNOWAIT)
        # On a busy machine, a late sender would end the probe first.
        late = replay(*arguments[:3], lambda parts, _: arguments[3](parts, 0))
        entrant.suricata.process.send_signal(signal.SIGCONT)
        return late

    monkeypatch.setattr(mix.capture, "replay", while_stalled)
    assert probe(entrant, mix, 100_000)["lost"] == cause


def test_a_record_that_is_cut_by_a_pause_is_counted_once_and_a_missed_attack_is_named(tmp_path):
    flow = {"src_ip": "10.1.0.9", "src_port": 1, "dest_ip": "198.18.0.1", "dest_port": 2}
    alert = {"event_type": "alert"} | flow | {"src_ip": "10.5.0.9", "alert": {"signature_id": 7}}
    line, ledger = json.dumps(alert, separators=(",", ":")) + "\n", Ledger()
    for part in (line[:60], line[60:], ""):
        with (tmp_path / "eve.1.json").open("a") as eve:
            eve.write(part)
        ledger.take(tmp_path)
    planted = [{"sid": 7, "attack": "seen", "flow": flow}, {"sid": 8, "attack": "unseen", "flow": flow}]
    found = ledger.of(5, planted)
    assert (found["records"], found["attacks_missed"]) == ({"alert": 1}, ["unseen"])
    assert ledger.of(6, planted)["alerts_found"] == 0


def test_the_table_marks_who_inspects_less_and_where_the_sender_was_the_limit():
    usual = {"limit": "backlog", "alerts_planted": 42, "alerts_found": 42, "xdp": False}
    usual["records"] = {"alert": 70, "dns": 9}
    rows = [
        ("stock", False, {"pps": 100_000}),
        ("leblond", False, {"pps": 110_000, "records": {"alert": 70, "dns": 8}}),
        ("red-piranha", False, {"pps": 150_000, "alerts_found": 40, "records": {"alert": 68}}),
        ("suritune-bypass", True, {"pps": 200_000, "limit": "sender"}),
    ]
    variants = [{"name": name, "contender": name, "mix": "sfr", "ceiling": top} for name, top, _ in rows]
    runs = [usual | own | {"variant": name} for name, _, own in rows]
    assert rate_table({"method": {"variants": variants}, "runs": runs})[1:] == [
        ["Stock", "100", "1.00", "the same alerts and records"],
        ["Leblond", "110", "1.10", "inspects less: fewer dns records"],
        [
            "Red Piranha (its XDP filter did not load)",
            "150",
            "1.50",
            "inspects less: misses 2 of 42 planted alerts; logs only alerts",
        ],
        ["Ceiling of bypass", "≥ 200", "≥ 2.00", "inspects less, but has the same alerts and records"],
    ]


def test_a_profile_is_summed_by_library_and_symbol():
    lines = ["W#01-eth0 7f01 hs_scan (/usr/lib/libhs.so.5)"] * 2 + [
        "W#01-eth0 7f02 [unknown] (/usr/lib/libhs.so.5)",
        "    FM#01 ffff01 schedule ([kernel.kallsyms])",
    ]
    profile = shares("\n".join(lines))
    assert profile["libraries"][0] == {"library": "libhs.so.5", "percent": 75}
    assert profile["symbols"][0] == {"library": "libhs.so.5", "symbol": "hs_scan", "percent": 50}
