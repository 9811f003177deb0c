"""`suritune drops` on a file of Suricata's statistics."""

import gzip
import json
import random
from html.parser import HTMLParser

import pytest
from product import RECORDED, as_json, assert_refused, needs_recorded, suritune


def event(uptime, packets, drops, **sections):
    stats = {"uptime": uptime, "capture": {"kernel_packets": packets, "kernel_drops": drops}}
    stats |= {"decoder": {"pkts": packets - drops, "tcp": packets // 2}} | sections
    record = {"timestamp": "2026-01-02T03:04:05.000000+0000", "event_type": "stats", "stats": stats}
    return json.dumps(record, separators=(",", ":")) + "\n"


def log(losses):
    """An event every 8 s, each with 100,000 more packets and one of these more drops."""
    total, lines = 0, []
    for number, lost in enumerate(losses, 1):
        total += lost
        lines.append(event(8 * number, 100_000 * number, total))
    return "".join(lines)


def drops(text, **options):
    return as_json("drops", "--from", "-", input=text, **options)


def causes(report):
    return [cause["cause"] for cause in report["causes"]]


@needs_recorded
@pytest.mark.parametrize(
    ("name", "runs"),
    [
        ("stats.2020-total-drops-appear.log", [(5436, 0), (5905, 177)]),
        ("eve.2020-total-drops-appear.json", [(5436, 0), (5905, 177)]),
        ("stats.2020-three-runs-no-drops.log.xz", [(9243, 0), (61233, 0), (7567, 0)]),
        ("stats.2020-zero-counters-shown.log", [(2, 0)]),
        ("stats.2025-wide-columns-afpacket.log", [(18, 0), (43, 0)]),
        ("eve.2019-threads-deltas.json", [(135, 0)]),
        ("eve.no-capture-section.json", [(0, 0)]),
        ("dump-counters.6.0.4-afpacket.json", [(2911479, 2812)]),
        ("dump-counters.6.0.4-napatech.json.xz", [(0, 0)]),
        ("dump-counters.7.0.0-afpacket.json", [(8108, 0)]),
        ("dump-counters.7.0.6-afpacket-autofp.json", [(780943, 0)]),
        ("dump-counters.7.0.6-nfq-workers.json", [(0, 0)]),
    ],
)
def test_recorded_files(name, runs):
    report = as_json("drops", "--from", RECORDED / "suricata" / name)
    assert [(run["packets"], run["drops"]) for run in report["runs"]] == runs
    for run, (packets, lost) in zip(report["runs"], runs, strict=True):
        assert run["percent"] == (pytest.approx(100 * lost / packets) if packets else None)
    if "drops-appear" in name:
        assert (report["runs"][1]["worst"]["uptime"], report["runs"][1]["worst"]["drops"]) == (56, 177)


def test_lifetime_recent_and_worst(awk):
    report = drops(log([0] * 10 + [30_000] + [0] * 988 + [370]) + event(8, 0, 0), env=awk)
    run, idle = report["runs"]
    assert (run["percent"], run["worst_percent"], run["recent_percent"]) == pytest.approx((0.03037, 30, 0.01))
    assert len(run["intervals"]) <= 240
    assert max(interval["percent"] for interval in run["intervals"]) == 30
    assert (idle["percent"], idle["worst_percent"]) == (None, None)
    assert (causes(report), report["failed"]) == (["past-overflow"], False)


def test_spikes_that_recur_above_a_steady_loss():
    losses = [20_000 if number * 8 % 300 < 16 else 500 for number in range(1, 400)]
    report = drops(log(losses))
    assert report["runs"][0]["period_seconds"] == pytest.approx(300, abs=2)
    assert causes(report) == ["periodic"]


def test_spikes_at_random_have_no_period():
    chance = random.Random(1)
    report = drops(log([20_000 * (chance.random() < 0.05) for _ in range(400)]))
    assert report["runs"][0]["spikes"] > 10
    assert (report["runs"][0]["period_seconds"], causes(report)) == (None, ["overflow"])


def test_counters_past_what_a_float_holds_and_across_a_wrap(awk):
    report = drops(event(8, 2**53 + 1, 0) + event(16, 2**53 + 101, 50), env=awk)
    assert (report["runs"][0]["packets"], report["runs"][0]["worst_percent"]) == (2**53 + 101, 50)
    report = drops(event(8, 2**32 - 10, 7) + event(16, 90, 7), env=awk)
    assert [run["packets"] for run in report["runs"]] == [report["funnel"][4]["packets_in"]] == [2**32 + 90]


def threads(*shares):
    return {
        f"W#0{number}-eth1": {"capture": {"kernel_packets": packets, "kernel_drops": lost}}
        for number, (packets, lost) in enumerate(shares, 1)
    }


@pytest.mark.parametrize(
    ("cause", "certainty", "lost", "sections"),
    [
        ("flow-memcap", "certain", 0, {"flow": {"memcap": 900}}),
        ("reassembly-memcap", "certain", 0, {"tcp": {"segment_memcap_drop": 900}}),
        ("one-way", "likely", 0, {"tcp": {"syn": 900, "synack": 0}}),
        ("upstream", "possible", 0, {"tcp": {"sessions": 900, "reassembly_gap": 800}}),
        ("elephant", "likely", 9000, {"threads": threads((90_000, 9000), (5000, 0), (5000, 0))}),
    ],
)
def test_what_the_counters_suggest(cause, certainty, lost, sections):
    (found,) = drops(event(80, 100_000, lost, **sections))["causes"]
    assert (found["cause"], found["certainty"]) == (cause, certainty)
    assert found["evidence"] and found["fix"]


def test_the_text_says_what_a_file_cannot_show(tmp_path):
    (tmp_path / "log").write_bytes(gzip.compress(log([0, 0, 9000, 0]).encode()))
    done = suritune("drops", "--from", tmp_path / "log")
    assert (done.returncode, done.stderr) == (1, "")
    for text in (
        "2.25% of packets were lost",
        "not available",
        "over time __█_",
        "Statistics cannot show",
    ):
        assert text in done.stdout


def test_no_packets_is_no_traffic():
    done = suritune("drops", "--from", "-", input=event(80, 0, 0))
    assert "no traffic" in done.stdout
    assert "0%" not in done.stdout


def test_two_rows_pasted_from_grep():
    rows = "capture.kernel_packets | Total | 2000\r\ncapture.kernel_drops | Total | 500\r\n"
    report = drops("$ grep kernel stats.log\r\n" + rows)
    assert (report["runs"][0]["percent"], report["packets_per_second"]) == (25, None)
    assert report["causes"][0]["evidence"] == ["500 of 2000 packets (25%) dropped"]
    assert report["funnel"][5]["lost"] is None


def test_a_lone_record_that_is_cut_off_is_not_diagnosed():
    text = event(80, 100_000, 0, tcp={"syn": 900, "synack": 900})
    report = drops(text[: text.index("synack")])
    assert (causes(report), report["loss_percent"]) == ([], None)
    assert "truncated" in report["notes"][0]


def test_the_page_stands_alone_and_keeps_text_as_text(tmp_path):
    path = tmp_path / "<script>&.json"
    path.write_text(
        log([0, 9000]) + event(24, 300_000, 9000, threads={"W#01-<img>": threads((9, 0))["W#01-eth1"]})
    )
    tags = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    page = suritune("drops", "--from", path, "--format", "html").stdout
    parser.feed(page)
    assert "&lt;script&gt;&amp;.json" in page and "W#01-&lt;img&gt;" in page
    assert [tag for tag, _ in tags if tag in ("script", "img", "link", "svg")] == ["svg", "svg"]
    assert all("src" not in attributes and attributes.get("href", "#")[0] == "#" for _, attributes in tags)
    assert sum(tag == "rect" for tag, _ in tags) == 1 + 3


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--from", "-"], "stats.enabled: yes"),
        (["--from", "/nonexistent"], "no such file"),
        (["--from", "-", "--watch"], "live sensor"),
        (["--from", "-", "--interface", "eth1"], "needs a sensor or a snapshot"),
        (["--watch", "--format", "html"], "only text"),
    ],
)
def test_refusals(arguments, message):
    assert_refused(suritune("drops", *arguments, input='{"event_type":"alert"}\n'), message)
