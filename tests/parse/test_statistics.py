"""The reader of stats.log, eve.json and dump-counters."""

import gzip
import json
import lzma

import pytest
from product import RECORDED, needs_recorded, shell

READ = 'import parse/stats; make_work_folder; read_statistics "$@" || echo none'


def readings(file, detail="threads", **options):
    found = []
    for line in shell(READ, file, detail, **options).splitlines():
        kind, *fields = line.split("\t")
        if kind == "reading":
            names = ["run", "uptime", "time", "packets", "drops", "new_packets", "new_drops"]
            found.append(dict(zip(names, fields, strict=True)))
        elif kind == "value":
            found[-1][fields[0], fields[1]] = int(fields[2])
    return found


def last_of_runs(found):
    return list({each["run"]: "{uptime} {packets} {drops}".format_map(each) for each in found}.values())


def recorded(name, folder):
    path = RECORDED / "suricata" / name
    if path.suffix != ".xz":
        return path
    (folder / "log").write_bytes(lzma.decompress(path.read_bytes()))
    return folder / "log"


@needs_recorded
@pytest.mark.parametrize(
    ("name", "records", "runs"),
    [
        ("stats.2020-total-drops-appear.log", 24, ["151 5436 0", "80 5905 177"]),
        ("eve.2020-total-drops-appear.json", 24, ["151 5436 0", "80 5905 177"]),
        ("stats.2020-three-runs-no-drops.log.xz", 158, ["138 9243 0", "1024 61233 0", "152 7567 0"]),
        ("stats.2020-zero-counters-shown.log", 1, ["88 2 0"]),
        ("stats.2025-wide-columns-afpacket.log", 28, ["32 18 0", "186 43 0"]),
        ("eve.2019-threads-deltas.json", 1, ["15 135 0"]),
        ("eve.no-capture-section.json", 1, ["15 - 0"]),
    ],
)
def test_recorded_logs(name, records, runs, awk, tmp_path):
    for detail in ("none", "threads"):
        found = readings(recorded(name, tmp_path), detail, env=awk)
        assert (len(found), last_of_runs(found)) == (records, runs)
        if "drops-appear" in name:
            last_run = [(each["uptime"], each["new_drops"]) for each in found if each["run"] == "2"]
            assert (len(last_run), last_run[3]) == (7, ("56", "177"))


@needs_recorded
@pytest.mark.parametrize(
    ("name", "run", "decoded", "readers"),
    [
        ("6.0.4-afpacket.json", "2005 2911479 2812", 2908667, 8),
        ("6.0.4-napatech.json.xz", "675422 - 0", 45540, 0),
        ("7.0.0-afpacket.json", "277 8108 0", 4054, 2),
        ("7.0.6-afpacket-autofp.json", "191 780943 0", 782708, 2),
        ("7.0.6-nfq-workers.json", "17 - 0", 0, 0),
    ],
)
def test_recorded_dumps(name, run, decoded, readers, awk, tmp_path):
    (dump,) = readings(recorded(f"dump-counters.{name}", tmp_path), env=awk)
    assert last_of_runs([dump]) == [run]
    assert dump.get(("Total", "decoder.pkts"), 0) == decoded
    shares = [
        count for key, count in dump.items() if key[1] == "capture.kernel_packets" and key[0] != "Total"
    ]
    assert (len(shares), sum(shares)) == (readers, int(dump["packets"].replace("-", "0")))


COUNTS = [(8, 1000, 0), (16, 3000, 250), (8, 70, 0)]
RUNS = ["16 3000 250", "8 70 0"]
ALERT = {"timestamp": "2026-01-01T00:00:00Z", "event_type": "alert", "payload": '}{ "uptime": 5 \\" ['}


def block(uptime, rows):
    head = (
        f"-----\nDate: 1/2/2026 -- 03:04:05 (uptime: 0d, 00h 00m {uptime:02}s)\nCounter | TM Name | Value\n"
    )
    return head + "".join(f"{name:30} | {thread:10} | {value}\n" for name, thread, value in rows if value)


def table(counts=COUNTS):
    names = ["capture.kernel_packets", "capture.kernel_drops", "decoder.pkts", "flow.memuse"]
    return "".join(
        block(uptime, zip(names, ["Total"] * 4, [packets, drops, 5, 7000], strict=True))
        for uptime, packets, drops in counts
    )


def events(counts=COUNTS, **style):
    lines = []
    for uptime, packets, drops in counts:
        stats = {"uptime": uptime, "capture": {"kernel_packets": packets, "kernel_drops": drops}}
        stats |= {"detect": {"engines": [{"id": 0, "uptime": 1}], "alert": 3}}
        lines += [
            ALERT,
            {"timestamp": "2026-01-02T03:04:05.000000+0000", "event_type": "stats", "stats": stats},
        ]
    return "".join(json.dumps(line, **(style or {"separators": (",", ":")})) + "\n" for line in lines)


FORMS = {
    "table": table(),
    "eve": events(),
    "pretty": events(indent=2),
    "sorted": events(indent=4, sort_keys=True),
}
SAVED = {
    "clean": lambda text: text.encode(),
    "windows": lambda text: ("\ufeff" + text.replace("\n", "\r\n")).encode(),
    "pasted": lambda text: f"```\nroot@ids:~# jq '{{a}}' log | tail\n{text}root@ids:~#\n```".encode(),
    "carriage returns": lambda text: text.replace("\n", "\r").encode(),
    "no last newline": lambda text: text.rstrip().encode(),
    "powershell": lambda text: text.encode("utf-16"),
    "gzip": lambda text: gzip.compress(text.encode()),
}


@pytest.mark.parametrize("form", FORMS)
def test_files_as_people_save_them(form, awk, tmp_path):
    for name, save in SAVED.items():
        (tmp_path / "log").write_bytes(save(FORMS[form]))
        assert last_of_runs(readings(tmp_path / "log", env=awk)) == RUNS, name
    assert last_of_runs(readings("-", input=FORMS[form], env=awk)) == RUNS


@pytest.mark.parametrize("write", [table, events])
def test_a_record_that_is_cut_off_is_passed_over(write, awk):
    text = write([(8, 1000, 0), (16, 3000, 250), (24, 5555, 999)])
    for end in (text.index("5555") + 2, text.index("999") - 4, text.index("999") + 1):
        assert last_of_runs(readings("-", input=text[:end], env=awk)) == ["16 3000 250"]
    assert last_of_runs(readings("-", input=text[text.index("1000") - 30 :], env=awk)) == ["24 5555 999"]


def test_a_run_that_follows_half_a_line(awk):
    crashed = events(COUNTS[:2]) + events([(24, 9000, 0)])[:-60]
    assert last_of_runs(readings("-", input=crashed + events(COUNTS[2:]).partition("\n")[2], env=awk)) == RUNS


@pytest.mark.parametrize("write", [table, events])
@pytest.mark.parametrize(("start", "end"), [(2**53 + 1, 2**53 + 4), (2**64 - 2, 1), (2**32 - 1, 2)])
def test_large_counters_are_exact_and_may_wrap(write, start, end, awk):
    first, second = readings("-", input=write([(8, start, 0), (16, end, 0)]), env=awk)
    assert (first["packets"], second["run"], second["new_packets"]) == (str(start), "1", "3")


def test_a_restart_whose_uptime_is_higher(awk):
    assert last_of_runs(readings("-", input=table([(8, 900, 5), (16, 20, 0)]), env=awk)) == [
        "8 900 5",
        "16 20 0",
    ]


def test_threads_without_totals_and_with_one_name(awk):
    rows = [("capture.kernel_packets", "W#01-eth1", 10), ("capture.kernel_packets", "W#01-eth1", 30)]
    rows += [("capture.kernel_drops", "W#01-eth1", 4)]
    (found,) = readings("-", input=block(8, rows), env=awk)
    assert (found["packets"], found["drops"]) == ("40", "4")
    assert found["W#01-eth1~2", "capture.kernel_drops"] == 4


def test_numbers_that_another_tool_rewrote(awk):
    text = '{"uptime": "8", "capture": {"kernel_packets": 70.0, "kernel_drops": "3"}}'
    assert last_of_runs(readings("-", input=text, env=awk)) == ["8 70 3"]


def test_a_dot_in_a_threads_name(awk):
    threads = {"W#01-eth1": {"100": {"capture": {"kernel_packets": 9}}}, "memcap_pressure": 5}
    (found,) = readings("-", input=json.dumps({"message": {"uptime": 3, "threads": threads}}), env=awk)
    assert found["W#01-eth1.100", "capture.kernel_packets"] == int(found["packets"]) == 9


@pytest.mark.parametrize(
    "text", ["", json.dumps(ALERT), '{"message":"stats not yet synchronized"}', "a | b\n"]
)
def test_no_statistics(text, awk):
    assert shell(READ, "-", "none", input=text, env=awk) == "none"
