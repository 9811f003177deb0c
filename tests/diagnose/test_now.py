"""The verdict on a log is about its end, and is never an all-clear on too little."""

import gzip
import json
import subprocess
from datetime import timedelta

import pytest
from model.logs import DAY, eve, run, stats_log
from model.sensor import Sensor
from product import RECORDED, SURITUNE, as_json, facts, needs_recorded, shell, worst

CLEAN, LOSSY, IDLE = (100_000, 0), (100_000, 40_000), (0, 0)


def drops(content):
    """The report, with its exit status."""
    content = content.encode() if isinstance(content, str) else content
    command = [SURITUNE, "drops", "--from", "-", "--format", "json"]
    done = subprocess.run(command, input=content, capture_output=True, timeout=240)
    assert done.stderr == b"" or done.returncode == 2
    return json.loads(done.stdout) | {"status": done.returncode}


def answer(report):
    return report["outcome"], report["status"]


def ring(report):
    return next(stage for stage in report["funnel"] if stage["stage"] == "capture-ring")


@pytest.mark.parametrize("write", [eve, stats_log])
def test_a_long_uptime_does_not_dilute_recent_loss(write):
    report = drops(write(run([LOSSY] * 450, age=90 * DAY, earlier=(10**11, 0))))
    assert (answer(report), report["loss_percent"]) == (("losing", 1), pytest.approx(40))
    assert report["summary"].startswith("40% of packets were lost in the log's last 5 min")
    assert report["runs"][0]["percent"] == pytest.approx(0.018, abs=0.001)


def test_nor_loss_inside_suricata():
    report = drops(eve(run([(100_000, 0, {"flow.memcap": 30_000})] * 50, age=90 * DAY, earlier=(10**11, 0))))
    assert (answer(report), report["loss_percent"]) == (("losing", 1), pytest.approx(30))


def test_one_record_of_a_long_run_cannot_tell_now():
    report = drops(eve(run([LOSSY] * 450, age=90 * DAY, earlier=(10**11, 0))[-1:]))
    assert answer(report) == ("unknown", 0)
    assert "totals of 90 days" in report["summary"]
    assert answer(drops(eve(run([CLEAN], age=90 * DAY, earlier=(10**11, 0))))) == ("clear", 0)


@pytest.mark.parametrize("lossy", [LOSSY, (100_000, 0, {"flow.memcap": 30_000})], ids=["ring", "memcap"])
def test_loss_that_has_ended_warns_and_fails_nothing(lossy):
    report = drops(eve(run([lossy] * 50 + [CLEAN] * 50)))
    assert (answer(report), report["loss_percent"]) == (("warning", 0), 0)


@pytest.mark.parametrize("since", [[(300, 0)], [(5000, 0)], [IDLE] * 50], ids=["300", "5000", "none"])
def test_a_restart_does_not_hide_the_run_before(since):
    report = drops(stats_log(run(since, after=run([LOSSY] * 450))))
    assert (answer(report), report["judged_run"]) == (("losing", 1), 1)
    assert report["summary"].startswith("40% of packets were lost in the last 5 min of run 1")
    assert "restarted" in report["summary"]


def test_a_new_run_that_carries_the_load_is_judged_itself():
    report = drops(eve(run([CLEAN] * 10, after=run([LOSSY] * 50))))
    assert (answer(report), report["judged_run"]) == (("clear", 0), 2)


def test_a_new_run_at_a_lower_load_still_warns():
    report = drops(eve(run([(20_000, 0)] * 50, after=run([LOSSY] * 50))))
    assert (answer(report), report["judged_run"]) == (("warning", 0), 2)
    assert "before a restart" in report["summary"]


@pytest.mark.parametrize(
    ("load", "down", "verdict"), [(9000, 0, "warn"), (600_000, 0, "pass"), (9000, DAY, "pass")]
)
def test_check_and_plan_see_loss_before_a_restart_until_its_load_is_carried(tmp_path, load, down, verdict):
    sensor = Sensor.tuned()
    sensor.traffic.packets_per_second, sensor.suricata.uptime = load, 16
    records = run([(8 * load, 0)] * 2, after=run([(4_800_000, 1_920_000)] * 5))
    for record in records[5:]:
        record.time += timedelta(seconds=down)
    snapshot = sensor.write(tmp_path)
    history = shell("import parse/stats; parse_statistics none", input=stats_log(records))
    (snapshot / f"commands/counters/{sensor.suricata.pid}.history").write_text(history + "\n")
    audit = as_json("check", "--from", snapshot, "--only", "drops.capture")
    assert worst(audit, "drops.capture")["verdict"] == verdict
    assert facts(snapshot)["MACHINE"]["lost_lately"] == ("yes" if verdict == "warn" else "no")


def test_few_packets_fail_when_they_are_lost_and_never_pass():
    assert answer(drops(eve(run([(300, 200)], after=run([CLEAN] * 50))))) == ("losing", 1)
    for records in (run([(300, 0)]), run([(300, 0)], after=run([CLEAN] * 50))):
        report = drops(eve(records))
        assert answer(report) == ("unknown", 0)
        assert "300 packets" in report["summary"]
        assert "pass" not in [verdict["verdict"] for verdict in report["verdicts"]]


def test_a_quiet_sensor_is_judged_over_as_long_as_it_takes():
    report = drops(eve(run([(10, 0)] * 200)))
    assert (answer(report), ring(report)["packets_in"], ring(report)["seconds"]) == (("clear", 0), 1000, 800)


def test_a_feed_that_has_stopped():
    report = drops(eve(run([CLEAN] * 50 + [IDLE] * 75)))
    assert (answer(report), report["causes"][0]["cause"]) == (("fault", 1), "no-traffic")
    assert "last 10 min" in report["summary"]
    assert drops(eve(run([LOSSY] * 50 + [IDLE] * 75)))["loss_percent"] == pytest.approx(40)


def test_a_stretch_further_back_than_the_records_that_are_kept():
    report = drops(eve(run([(0, 0)] * 700, after=run([LOSSY] * 50))))
    assert (answer(report), report["loss_percent"]) == (("losing", 1), pytest.approx(40))


def test_two_suricatas_in_one_log():
    both = run([LOSSY] * 20, age=600, earlier=CLEAN) + run([(900_000, 0)] * 21, age=3)
    report = drops(stats_log(sorted(both, key=lambda record: record.time)))
    assert [each["records"] for each in report["runs"]] == [20, 21]
    assert (answer(report), report["judged_run"]) == (("losing", 1), 1)
    assert "2 Suricatas" in report["summary"]


def test_the_end_of_summer_time_is_no_restart():
    records = run([CLEAN] * 50 + [LOSSY] * 40)
    for record in records[50:]:
        record.time -= timedelta(hours=1)
    report = drops(stats_log(records))
    assert (len(report["runs"]), report["loss_percent"]) == (1, pytest.approx(40))


@pytest.mark.parametrize("write", [eve, stats_log])
def test_a_file_that_is_cut_off_gives_no_all_clear(write):
    text = write(run([CLEAN] * 400 + [LOSSY] * 10))
    packed = gzip.compress(text.encode())
    report = drops(packed[: len(packed) * 3 // 4])
    assert (answer(report), report["damaged"]) == (("unknown", 2), True)
    assert "truncated" in report["summary"]
    report = drops(text[: text.index("tcp", len(text) // 2)])
    assert answer(report) == ("unknown", 0)
    assert "truncated" in report["summary"]
    assert answer(drops(packed[:-4])) == ("losing", 1)


def test_a_cut_in_an_event_of_another_type(tmp_path):
    text = (
        eve(run([CLEAN] * 3)) + '{"timestamp":"2026-03-02T10:01:00.000000+0000","event_type":"flow","flow":{}'
    )
    (tmp_path / "eve.json").write_text(text)
    assert as_json("drops", "--from", tmp_path / "eve.json")["outcome"] == drops(text)["outcome"] == "unknown"
    (tmp_path / "eve.json").write_text(text + "}")
    assert as_json("drops", "--from", tmp_path / "eve.json")["outcome"] == "clear"
    assert drops(text + "}")["outcome"] == "clear"


@needs_recorded
def test_a_recorded_log_that_is_cut_off():
    packed = gzip.compress((RECORDED / "suricata" / "stats.2020-total-drops-appear.log").read_bytes())
    assert answer(drops(packed)) == ("losing", 1)
    assert answer(drops(packed[: len(packed) * 3 // 4])) == ("unknown", 2)


@pytest.mark.parametrize("end", ["capture.kernel_drops", "decoder.pkts", "tcp.sessions"])
def test_a_lone_block_that_ends_early(end):
    text = stats_log(run([(100_000, 10)]))
    report = drops(text[: text.index(end)])
    assert answer(report) == ("unknown", 0)
    assert [stage["stage"] for stage in report["funnel"] if stage["lost"] == 0] == []


def test_an_error_of_suricata_beside_clean_statistics():
    error = "Feb 01 03:12:09 ids suricata[8]: [9] Error: logopenfile: No space left on device\n"
    report = drops(error + stats_log(run([CLEAN])))
    assert answer(report) == ("unknown", 0)
    assert "No space left" in report["summary"]


def dpdk(packets, drops):
    counts = {"capture.packets": packets, "capture.rx_errors": drops}
    return counts | {"capture.dpdk.imissed": drops // 4, "capture.dpdk.no_mbufs": drops - drops // 4}


def af_xdp(packets, drops):
    return {"capture.afxdp_packets": packets - drops, "capture.kernel_drops": drops}


def pf_ring(packets, drops):
    return {"capture.kernel_packets": packets - drops, "capture.kernel_drops": drops}


@pytest.mark.parametrize("write", [eve, stats_log])
@pytest.mark.parametrize(
    ("capture", "method", "named"),
    [
        (dpdk, "dpdk", "mempool-size"),
        (af_xdp, "af-xdp", "AF_XDP socket"),
        (pf_ring, "pfring", "min_num_slots"),
    ],
)
def test_other_capture_methods_have_their_own_arithmetic(write, capture, method, named):
    report = drops(write(run([CLEAN] * 10 + [(100_000, 60_000)] * 40, capture=capture)))
    assert (answer(report), report["capture_method"]) == (("losing", 1), method)
    assert (ring(report)["packets_in"], ring(report)["lost"]) == (3_700_000, 2_220_000)
    assert named in report["causes"][0]["fix"]
    # AF_XDP's fix offers it as the alternative.
    said = json.dumps([report["summary"], report["causes"], report["funnel"]])
    assert "AF_PACKET" not in said.replace("in short bursts, capture with AF_PACKET", "")


def test_the_drops_of_a_dpdk_port_are_not_those_of_its_first_worker():
    (record,) = run([(100_000, 60_000)], capture=dpdk)
    event = record.event()
    first, other = {"packets": 70_000, "rx_errors": 60_000}, {"packets": 10_000}
    event["stats"]["threads"] = {f"W#0{n}-00.0": {"capture": other if n > 1 else first} for n in (1, 2, 3, 4)}
    report = drops(json.dumps(event))
    assert [cause["cause"] for cause in report["causes"]] == ["overflow"]
    assert [(worker["packets"], worker["drops"]) for worker in report["workers"]] == [(10_000, None)] * 4


@pytest.mark.parametrize("write", [eve, stats_log])
def test_a_log_without_capture_counters_gives_no_all_clear(write):
    report = drops(write(run([CLEAN] * 50, capture=lambda packets, drops: {})))
    assert (answer(report), report["loss_percent"], report["causes"]) == (("unknown", 0), None, [])


def test_rows_that_show_no_traffic_counter_do_not_prove_a_dead_feed():
    report = drops('{"uptime": 900, "tcp": {"sessions": 7000}}')
    assert (answer(report), report["causes"]) == (("unknown", 0), [])


def test_a_record_that_lacks_its_drops_makes_no_spike():
    records = run([CLEAN] * 9, age=DAY, earlier=(10**9, 10**6))
    records[4].counters["capture.kernel_drops"] = None
    assert drops(eve(records))["loss_percent"] == 0


@pytest.mark.parametrize(("flows", "parsed", "causes"), [(2000, 0, ["vlan"]), (2000, 700, []), (1000, 0, [])])
def test_a_tag_on_one_direction_splits_every_flow(flows, parsed, causes):
    grown = {"decoder.vlan": 48_000, "flow.tcp": flows, "app_layer.flow.tls": parsed}
    report = drops(stats_log(run([(100_000, 0, grown)] * 3)))
    assert ([cause["cause"] for cause in report["causes"]], report["failed"]) == (causes, causes != [])
