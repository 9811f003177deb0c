"""A log gives the same answer in any order, wrapping or compression."""

import bz2
import gzip
import io
import json
import lzma
import random
import shutil
import subprocess
import zipfile

import pytest
from model.logs import compact, eve, run, stats_log
from model.sensor import Sensor
from product import RECORDED, as_json, assert_refused, needs_recorded, shell, suritune

RECORDS = run([(100_000, 0)] * 4 + [(100_000, 9000, {"flow.memcap": 70})] * 2, after=run([(5000, 0)] * 3))
EVENTS = [record.event() for record in RECORDS]
ALERT = {"timestamp": "2026-03-02T10:00:01.000000+0000", "event_type": "alert", "flow": {"pkts": 3}}
SYSLOG = "Mar  2 10:00:08 ids suricata[812]: "
# Each record's run, uptime and counts, and all the values of the last.
READ = """import parse/stats; make_work_folder; index_statistics "$1" "$WORK"; cut -f 2,3,5-8 "$WORK/readings"
indexed_values "$WORK" "$(tail -n 1 "$WORK/readings" | cut -f 9)" | sort"""


def lines(values):
    return "".join(compact(value) + "\n" for value in values)


def prefixed(prefix, text):
    return "".join(prefix + line for line in text.splitlines(keepends=True))


def shuffled(records):
    return random.Random(3).sample(records, len(records))


def flattened(record):
    counters = {f"stats.{name}": value for name, value in record.counters.items()}
    return {"@timestamp": record.event()["timestamp"], "stats.uptime": record.uptime} | counters


def zipped(**members):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as writer:
        writer.mkdir("logs")
        for name, content in members.items():
            writer.writestr(f"logs/{name}", content)
    return archive.getvalue()


def packed_by(program):
    def pack(content):
        if not shutil.which(program):
            pytest.skip(f"{program} is not installed")
        return subprocess.run([program, "-c"], input=content, capture_output=True, check=True).stdout

    return pack


def read(content, folder, **options):
    (folder / "log").write_bytes(content.encode() if isinstance(content, str) else content)
    return shell(READ, folder / "log", **options)


WRAPPED = {
    "newest first": eve(RECORDS[::-1]),
    "shuffled": eve(shuffled(RECORDS)),
    "array": compact([ALERT, *EVENTS]),
    "pretty array": json.dumps([*EVENTS, ALERT], indent=2),
    "sorted keys in an array": json.dumps([ALERT, *EVENTS[::-1]], sort_keys=True),
    "no line breaks": "".join(map(compact, EVENTS)),
    "syslog": prefixed(SYSLOG, eve(RECORDS)),
    "pretty under a prefix": prefixed(SYSLOG, json.dumps(EVENTS, indent=1)),
    "search hits": compact(
        {"took": 3, "hits": {"hits": [{"_source": each, "_score": 1} for each in EVENTS]}}
    ),
    "sorted search hits": json.dumps(
        {"hits": [{"_source": each} for each in EVENTS]}, sort_keys=True, indent=1
    ),
    "filebeat": lines(
        {"@timestamp": each["timestamp"], "tags": [{"a": 1}], "suricata": {"eve": {"stats": each["stats"]}}}
        for each in EVENTS[::-1]
    ),
    "in a string": lines({"log": compact(each) + "\n", "stream": "stdout"} for each in [ALERT, *EVENTS]),
    "flattened": lines(map(flattened, RECORDS[::-1])),
    "csv": "_time,_raw\n" + "".join('7,"' + compact(each).replace('"', '""') + '"\n' for each in EVENTS),
    "an event in an alert's payload": lines([*EVENTS, ALERT | {"payload": compact(EVENTS[0])}]),
    "and pretty": json.dumps([*EVENTS, ALERT | {"payload": compact(EVENTS[0])}], indent=1),
}
TABLE = stats_log(RECORDS)
TABLES = {
    "newest first": stats_log(RECORDS[::-1]),
    "shuffled": stats_log(shuffled(RECORDS)),
    "lines in reverse": "".join(TABLE.splitlines(keepends=True)[::-1]),
    "syslog": prefixed(SYSLOG, TABLE),
    "structured syslog": prefixed('<14>1 2026-03-02T10:00:08Z ids suricata 8 - [meta id="1"] ', TABLE),
    "a block in a syslog line": "".join(
        SYSLOG + each.block().replace("\n", "#012") + "\n" for each in RECORDS
    ),
    "compose": prefixed("suricata-1  | ", TABLE),
    "grep": prefixed("/var/log/suricata/stats.log:", TABLE),
    "quoted": prefixed("> ", TABLE),
}
PACKED = {
    "gzip": gzip.compress,
    "xz": lzma.compress,
    "bzip2": bz2.compress,
    "zstd": packed_by("zstd"),
    "lz4": packed_by("lz4"),
    "zip": lambda content: zipped(log=content),
    "gzip in zip": lambda content: zipped(log=gzip.compress(content)),
}


@pytest.mark.parametrize(("clean", "forms"), [(eve(RECORDS), WRAPPED), (TABLE, TABLES)], ids=["eve", "table"])
def test_any_order_wrapping_or_prefix(clean, forms, awk, tmp_path):
    expected = read(clean, tmp_path, env=awk)
    assert "2\t48\t600000\t18000\t100000\t9000\n" in expected and "flow.memcap\t140" in expected
    assert [name for name, text in forms.items() if read(text, tmp_path, env=awk) != expected] == []


def test_records_without_times_newest_first(tmp_path):
    dumps = [{"message": event["stats"], "return": "OK"} for event in EVENTS[3:]]
    assert (
        read(lines(dumps[::-1]), tmp_path) == read(compact(dumps), tmp_path) == read(lines(dumps), tmp_path)
    )


@pytest.mark.parametrize("packing", PACKED)
def test_any_common_compression(packing, tmp_path):
    expected = read(TABLE, tmp_path)
    assert read(PACKED[packing](TABLE.encode("utf-16")), tmp_path) == expected
    (tmp_path / "log").write_bytes(PACKED[packing](TABLE.encode())[:40])
    assert_refused(suritune("drops", "--from", tmp_path / "log"), "truncated")


def test_rotated_logs_in_a_zip_through_a_pipe(tmp_path):
    (tmp_path / "zip").write_bytes(zipped(new=stats_log(RECORDS[5:]), old=stats_log(RECORDS[:5])))
    with subprocess.Popen(["cat", tmp_path / "zip"], stdout=subprocess.PIPE) as pipe:
        report = as_json("drops", "--from", "-", stdin=pipe.stdout)
    assert [(each["records"], each["drops"]) for each in report["runs"]] == [(3, 0), (6, 18_000)]


def test_a_missing_program_is_named(tmp_path):
    (tmp_path / "log").write_bytes(bz2.compress(TABLE.encode()))
    script = """import core/input; make_work_folder; hash() { [[ $1 != bzip2 ]]; }
        read_utf8 "$1" || { input_problem problem; echo "$problem"; }"""
    assert shell(script, tmp_path / "log") == "reading it needs bzip2, which is not installed"


def test_packing_without_end_is_refused(tmp_path):
    content = TABLE.encode()
    for _ in range(9):
        content = gzip.compress(content)
    (tmp_path / "log").write_bytes(content)
    assert_refused(suritune("drops", "--from", tmp_path / "log"), "compressed more than")


def test_snapshots_and_results_are_unpacked_alike(tmp_path):
    pack = ["tar", "-c", "-C", Sensor.tuned().write(tmp_path), "."]
    archive = subprocess.run(pack, capture_output=True, check=True).stdout
    (tmp_path / "snapshot").write_bytes(zipped(snapshot=gzip.compress(archive)))
    audit = suritune("check", "--from", tmp_path / "snapshot", "--only", "nic.mtu", "--format", "json")
    assert audit.returncode == 0
    (tmp_path / "result").write_bytes(lzma.compress(audit.stdout.encode("utf-16")))
    report = as_json("report", tmp_path / "result")
    assert (len(report["sensors"]), report["unreadable"]) == (1, [])


@needs_recorded
def test_a_recorded_log_newest_first_and_as_an_array():
    events = (RECORDED / "suricata" / "eve.2020-total-drops-appear.json").read_text().splitlines()
    clean = as_json("drops", "--from", "-", input="\n".join(events))
    assert (clean["failed"], [each["records"] for each in clean["runs"]]) == (True, [17, 7])
    for text in ("\n".join(events[::-1]), f"[{','.join(events)}]"):
        assert as_json("drops", "--from", "-", input=text) == clean


@pytest.mark.parametrize(
    "write", [eve, stats_log, lambda records: json.dumps([r.event() for r in records], indent=1)]
)
def test_a_cut_anywhere_in_the_last_record_is_seen(write, tmp_path):
    text = write(RECORDS[-3:])
    start = text.index("Date:" if write is stats_log else "timestamp", len(write(RECORDS[-3:-1])) - 9) + 9
    for end in range(start, text.rindex("flow.memuse" if write is stats_log else "memuse"), 53):
        (tmp_path / f"cut-{end}").write_text(text[:end])
    script = """import parse/stats; make_work_folder
        for each; do index_statistics "$each" "$WORK"; grep -q cut=end "$WORK/remarks" || echo $each; done"""
    assert shell(script, *tmp_path.iterdir()) == ""


@pytest.mark.parametrize(("clean", "forms"), [(eve(RECORDS), WRAPPED), (TABLE, TABLES)], ids=["eve", "table"])
def test_each_form_survives_being_split_out_of_a_paste(clean, forms, tmp_path):
    script = (
        """import collect/files; split_paste "$1.parts" '' <"$1" >/dev/null; set -- "$1.parts/statistics"\n"""
    )

    def split_and_read(name, text):
        (tmp_path / name).write_text(f"Hello,\n{text}\nThanks\n")
        return shell(f"{script}[[ -f $1 ]] || exit\n{READ}", tmp_path / name)

    expected = read(clean, tmp_path)
    assert [name for name, text in forms.items() if split_and_read(name, text) != expected] == []
