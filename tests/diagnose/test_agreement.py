"""A report's headline, colours, body and exit status agree, whatever the sensor and the format."""

import json
import random
import re
from html import unescape

import pytest
from model.logs import DAY, eve, run, stats_log
from model.network_port import RANDOM_KEY
from model.sensor import Sensor
from product import shell, suritune

TONES = {"losing": "fail", "fault": "fail", "warning": "warn", "unknown": "unknown", "clear": "pass"}
COLOURS = {"fail": "1;31", "warn": "1;33", "unknown": "1", "pass": "32"}
# Each report of one document, in colour, with a form feed after it.
RENDER = r"""import core/records; wants_colour() { true; }
for report in text watch html; do
  render "reports/drops/$report" --arg style '' --arg sections '' --arg manual '' \
    --argjson rows 0 --argjson rounds '[{}]' <<<"$1"; printf '\f'
done"""
INSIDE = ["flow.memcap", "tcp.segment_memcap_drop", "tcp.invalid_checksum", "detect.alert_queue_overflow"]


def random_log(chance):
    records = None
    for _ in range(chance.choice([1, 1, 2])):
        intervals = []
        for _ in range(chance.choice([1, 2])):
            packets = chance.choice([0, 40, 100_000, 100_000, 100_000])
            lost, inside = (int(packets * chance.choice([0, 0, 0, 0.0002, 0.3])) for _ in range(2))
            intervals += [(packets, lost, {chance.choice(INSIDE): inside})] * chance.choice([1, 5, 45])
        age = 0 if records else chance.choice([0, 90 * DAY])
        records = run(intervals, after=records, age=age, earlier=(age * 10_000, 0))
    text = chance.choice([eve, stats_log])(records)
    return text[: -chance.randrange(150, 400)] if chance.random() < 0.15 else text


def words(text):
    return " ".join(re.sub(r"\x1b\[[0-9;]*m", "", text).split())


def assert_agreement(done):
    report = json.loads(done.stdout)
    outcome, summary, tone = report["outcome"], report["summary"], TONES[report["outcome"]]
    losing = [stage["title"] for stage in report["funnel"] if stage["state"] == "losing"]
    verdicts = {verdict["verdict"] for verdict in report["verdicts"]}
    assert (done.returncode, done.stderr) == (int(tone == "fail"), "")
    assert report["failed"] == (tone == "fail")
    assert bool(losing) == (outcome == "losing")
    if report["failed"]:
        assert report["causes"]
        assert "No packet was lost" not in summary and "within the limits" not in summary
    else:
        assert "fail" not in verdicts
    if outcome == "losing":
        assert re.match(r"(At least )?[\w. ]+% of packets were lost", summary)
    if outcome == "clear":
        assert (report["causes"], report["doubts"]) == ([], [])
        assert "warn" not in verdicts and report["funnel"][4]["packets_in"] >= 1000
    if "No packet was lost" in summary:
        assert outcome in ("clear", "warning") and report["loss_percent"] == 0

    text, watch, page, _ = shell(RENDER, done.stdout).split("\f")
    for screen in (text, watch):
        assert words(summary) in words(screen)
        assert re.search(rf"\x1b\[{COLOURS[tone]}m(Loss +)?{re.escape(summary[:12])}", screen)
        assert ("No cause of loss was found" in screen) <= (outcome == "clear")
        assert ("within the limits" in words(screen)) <= (outcome == "clear")
    assert summary.startswith(unescape(re.search(f'<h1 class="{tone}">(.*)</h1>', page)[1]))
    assert [unescape(title) for title in re.findall('"stage losing"><th scope="row">([^<]*)', page)] == losing
    return report


def test_on_generated_logs():
    chance = random.Random(14)
    logs = [random_log(chance) for _ in range(16)]
    logs.append(eve(run([(100_000, 40_000)] + [(100_000, 0)] * 45)))
    reports = [
        assert_agreement(suritune("drops", "--from", "-", "--format", "json", input=log)) for log in logs
    ]
    assert {report["outcome"] for report in reports} == TONES.keys()


SENSORS = {
    "a little loss": ("clear", {"loss": 0.0002}),
    "loss": ("losing", {"loss": 0.2, "nic": {"port.rx_crc_errors": 1}}),
    "loss in reassembly": ("losing", {"counters": {"tcp.segment_memcap_drop": 90_000}}),
    "an emergency": ("fault", {"counters": {"flow.emerg_mode_entered": 1, "tcp.invalid_checksum": 3}}),
    "an asymmetric hash": ("fault", {}),
    "earlier loss": ("warning", {"history": [(600, 100_000, 40_000)]}),
    "few packets": ("unknown", {"packets_per_second": 20}),
}


@pytest.mark.parametrize("name", SENSORS)
def test_on_a_sensor_in_drops_check_and_the_metrics(name, tmp_path):
    outcome, traffic = SENSORS[name]
    sensor = Sensor.tuned()
    vars(sensor.traffic).update(traffic)
    if name == "an asymmetric hash":
        sensor.port.key = RANDOM_KEY
    snapshot = sensor.write(tmp_path)
    report = assert_agreement(suritune("drops", "--from", snapshot, "--format", "json"))
    assert report["outcome"] == outcome

    check = ["check", "--from", snapshot, "--only", "drops", "--only", "nic.rss-key"]
    text, page, metrics = (suritune(*check, "--format", each) for each in ("text", "html", "prometheus"))
    assert {text.returncode, page.returncode, metrics.returncode} == {int(report["failed"])}
    assert ("\nFAIL " in text.stdout) == ('<h1 class="fail">' in page.stdout) == report["failed"]
    assert f"suritune_audit_failed {int(report['failed'])}\n" in metrics.stdout
    assert ('"stage losing"' in page.stdout) == (outcome == "losing")
    assert ("No packet was lost" in page.stdout) <= (outcome == "clear" or name == "an asymmetric hash")


def test_compare_is_about_now_and_takes_no_cut_off_file_for_a_cure(tmp_path):
    lossy, clean = (
        eve(run([(100_000, lost)] * 50, age=90 * DAY, earlier=(10**11, 0))) for lost in (40_000, 0)
    )
    for name, text in {"lossy": lossy, "clean": clean, "cut": clean[:-200]}.items():
        (tmp_path / name).write_text(text)
    worse = suritune("compare", "clean", "lossy", cwd=tmp_path)
    assert worse.returncode == 1
    assert "Now 40% of packets were lost" in words(worse.stdout)
    report = json.loads(suritune("compare", "lossy", "cut", "--format", "json", cwd=tmp_path).stdout)
    assert (report["comparable"], report["after"]["outcome"]) == (False, "unknown")
    assert "better" not in [verdict["change"] for verdict in report["verdicts"]]
