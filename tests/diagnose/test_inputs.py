"""`suritune diagnose` knows each input by its content, in whatever it comes, and says what it left out."""

import gzip
import json
import os
import shutil
import tarfile
import tempfile
from pathlib import Path

import pytest
import yaml
from diagnose.pastes import cause_ids, diagnose, kinds
from golden.sensors import LOGS, build
from product import PROJECT, as_json, assert_refused, run, shell, suritune

PASTE = (PROJECT / "examples/paste.txt").read_text()
LOG = "".join(line for line in PASTE.splitlines(True) if line.startswith(("Notice", "Info", "Error")))
STATS = """\
Date: 3/4/2026 -- 10:00:00 (uptime: 0d, 00h 02m 00s)
------------------------------------------------------------------------
Counter                  | TM Name | Value
------------------------------------------------------------------------
capture.kernel_packets   | Total   | 2000000
capture.kernel_drops     | Total   | 500000
decoder.pkts             | Total   | 1500000
flow.memuse              | Total   | 7000000
"""
HEALTHY = STATS.replace("capture.kernel_drops     | Total   | 500000\n", "").replace("1500000", "2000000")
YAML = "af-packet:\n  - interface: eth1\n    threads: 4\n\n    # frames\n    ring-size: 2048\n"
FLOW = '{"timestamp":"2026-03-04T10:00:00.000000+0000","event_type":"flow","src_ip":"192.0.2.1"}\n'


def parts(text):
    """By kind, what the splitter makes of a paste."""
    with tempfile.TemporaryDirectory() as folder:
        shell('import collect/files; split_paste "$1" paste.txt', folder, input=text)
        return {path.name: path.read_text().strip() for path in Path(folder).iterdir()}


def each_line(before, after=""):
    return lambda text: "".join(f"{before}{line}{after}\n" for line in text.splitlines())


DRESSES = {
    "prose": lambda text: f"Hello, this is what I get:\n{text}Any idea? Thanks: me\n",
    "fence": lambda text: f"See:\n```text\n{text}```\nThanks\n",
    "backticks": lambda text: f"`{text.rstrip()}`\n",
    "forum": lambda text: "[code]" + text.rstrip().replace(" ", "\u00a0") + "[/code]\n",
    "quoted": each_line("> > "),
    "coloured": each_line("\x1b[32m", "\x1b[0m"),
    "colours without escapes": each_line("#033[1;31m", "#033[0m"),
    "prompts": lambda text: f"[root@ids ~]# cat file\n{text}me@ids:/etc$ \n",
}


@pytest.mark.parametrize("dress", DRESSES)
@pytest.mark.parametrize(("kind", "text"), [("yaml", YAML), ("dump-config", "stream.memcap = 1gb\n")])
def test_a_part_is_taken_out_of_what_surrounds_it(kind, text, dress):
    assert parts(DRESSES[dress](text)) == {kind: text.strip()}


@pytest.mark.parametrize(
    "text",
    [
        each_line("    ")(YAML),
        YAML.removeprefix("af-packet:\n"),
        "af-packet:\n- interface: eth1\nthreads: 4\nring-size: 2048\n",
    ],
    ids=["indented", "an entry alone", "indentation lost"],
)
def test_a_piece_of_yaml_keeps_its_meaning(text):
    entry = {"interface": "eth1", "threads": 4, "ring-size": 2048}
    assert yaml.safe_load(parts(text)["yaml"]) == {"af-packet": [entry]}


def test_other_yaml_and_prose_are_no_configuration():
    assert parts("services:\n  ids:\n    image: suricata\nnote: my stream: is slow\nflow: it is bad\n") == {}


def test_pretty_json_keeps_its_opening_brace():
    text = json.dumps({"message": {"uptime": 9, "capture": {"kernel_packets": 5}}}, indent=2)
    assert json.loads(parts(f"$ suricatasc -c dump-counters\n{text}\nWhy?\n")["statistics"]) == json.loads(
        text
    )


def test_one_paste_gives_the_answer_of_its_files():
    pasted = diagnose(f"It died:\n```\n{LOG}```\nand before that\n> " + STATS.replace("\n", "\n> "))
    assert kinds(pasted) == ["suricata-log", "statistics"]
    assert pasted["causes"] == diagnose(STATS, LOG)["causes"]
    assert cause_ids(pasted) == ["stream-pool", "overflow"]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "case/logs").mkdir(parents=True)
    (tmp_path / "case/a").write_bytes(LOG.replace("\n", "\r\n").encode("utf-16"))
    (tmp_path / "case/logs/b.gz").write_bytes(gzip.compress(STATS.encode()))
    return tmp_path / "case"


@pytest.mark.parametrize("form", ["folder", "gztar", "zip", "piped"])
def test_a_folder_or_an_archive_is_read_file_by_file(folder, form):
    packing = form.replace("piped", "gztar")
    path = folder if form == "folder" else shutil.make_archive(folder, packing, folder.parent, "case")
    if form == "piped":
        with open(path, "rb") as piped:
            answer = as_json("diagnose", "-", stdin=piped)
    else:
        answer = as_json("diagnose", path)
    assert [each["name"].rsplit("/", 1)[1] for each in answer["inputs"]] == ["a", "b.gz"]
    assert cause_ids(answer) == ["stream-pool", "overflow"]


def test_a_rotated_log_and_a_stored_file_do_not_pass_for_the_last_run(tmp_path):
    (tmp_path / "suricata.log").write_text(LOG.splitlines(True)[0] + "Notice: threads: Engine started.\n")
    (tmp_path / "suricata.log.1").write_text(LOG)
    (tmp_path / "filestore").mkdir()
    (tmp_path / "filestore/0a").write_text(LOG)
    answer = diagnose(tmp_path)
    assert (len(answer["inputs"]), answer["causes"]) == (2, [])


@pytest.mark.parametrize("packed", [False, True])
def test_of_an_sosreport_only_the_files_that_matter_are_read(tmp_path, packed):
    report = tmp_path / "sosreport-ids"
    for name, text in {
        "var/log/suricata/stats.log": STATS,
        "sos_commands/logs/journalctl_--no-pager_--boot": LOG,
        "sos_commands/rpm/package-data": "bash",
        "sys/module/x": "1",
    }.items():
        (report / name).parent.mkdir(parents=True)
        (report / name).write_text(text)
    (report / "var/log/suricata/suricata.log").symlink_to(PROJECT / "examples/paste.txt")
    if packed:
        with tarfile.open(tmp_path / "sos.tar.xz", "w:xz") as archive:
            archive.add(report, report.name)
    answer = diagnose(tmp_path / "sos.tar.xz" if packed else report)
    assert sorted(each["kind"] for each in answer["inputs"]) == ["statistics", "suricata-log"]
    assert cause_ids(answer) == ["stream-pool", "overflow"]


def test_a_snapshot_is_joined_with_a_log_and_left_as_it_was(tmp_path):
    snapshot = build("no-suricata").write(tmp_path)
    files = set(snapshot.rglob("*"))
    answer = diagnose(snapshot, LOG, STATS)
    assert cause_ids(answer)[0] == "stream-pool"
    assert kinds(answer) == ["snapshot", "suricata-log"]
    assert set(snapshot.rglob("*")) == files


def test_only_a_whole_sensor_is_cleared(tmp_path):
    sensor = diagnose(build("tuned").write(tmp_path))
    assert (sensor["outcome"], sensor["ask"]) == ("clear", [])
    files = diagnose(HEALTHY)
    assert (files["outcome"], files["failed"], files["causes"]) == ("undecided", False, [])
    assert "suricata.log" in files["ask"][0] and len(files["ask"]) == len(files["ask_reasons"]) == 2


def test_it_asks_for_what_would_explain_the_loss():
    assert "top -H" in diagnose(STATS)["ask"][0]


@pytest.mark.parametrize("form", ["plain", "gzip", "piped"])
def test_a_long_eve_json_gives_the_loss_that_drops_finds(tmp_path, form):
    text = "".join(FLOW * 2000 + line for line in LOGS["losing.json"].splitlines(True)[-3:])
    (file := tmp_path / "eve").write_bytes(gzip.compress(text.encode()) if form == "gzip" else text.encode())
    answer = as_json("diagnose", "-", input=text) if form == "piped" else diagnose(file)
    assert sorted(kinds(answer)) == ["events", "statistics"]
    assert answer["loss_percent"] == as_json("drops", "--from", file)["loss_percent"] > 0


def test_the_same_counters_in_two_forms_are_read_once():
    answer = diagnose(LOGS["losing.json"], STATS)
    assert answer["loss_percent"] == 25
    assert [each["used"] for each in answer["inputs"]] == [False, True]


def test_what_cannot_be_used_is_named_and_the_rest_is_used(tmp_path):
    (tmp_path / "x.pcap").write_bytes(b"\xd4\xc3\xb2\xa1" + LOG.encode())
    (tmp_path / "cut.tar.gz").write_bytes((PROJECT / "examples/lab-sensor.tar.gz").read_bytes()[:9000])
    answer = diagnose(
        "Dear all,\n", "", tmp_path / "absent", tmp_path / "x.pcap", tmp_path / "cut.tar.gz", STATS
    )
    remarks = [each["remark"] for each in answer["inputs"] if not each["used"]]
    for remark, why in zip(remarks, ["recognised", "empty", "no such", "capture", "truncated"], strict=True):
        assert why in remark
    assert cause_ids(answer) == ["overflow"]


@pytest.mark.parametrize(
    ("text", "why"),
    [("Dear all,\n", "recognised"), ("", "empty"), ('{"name": 1}\n', "no statistics")],
)
def test_with_nothing_to_use_it_refuses(text, why):
    assert_refused(suritune("diagnose", "-", input=text), why)


@pytest.mark.parametrize("form", ["text", "json", "html"])
def test_text_from_the_inputs_stays_text(tmp_path, form):
    hostile = "<script>$(touch ran)`touch ran`\a\u202e"
    (tmp_path / hostile).write_text(LOG.replace("Expand stream.memcap?", hostile))
    done = suritune("diagnose", hostile, "--format", form, cwd=tmp_path)
    assert (done.returncode, done.stderr, os.listdir(tmp_path)) == (1, "", [hostile])
    assert " ".join(done.stdout.split()).count("$(touch ran)") >= 2
    assert not {"\a", "\u202e"} & set(done.stdout)
    assert ("<script>" in done.stdout) == (form != "html")


def test_files_need_no_root():
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        Path(folder).chmod(0o755)
        scripts = shutil.copytree(PROJECT / "scripts", Path(folder, "scripts"))
        nobody = ["setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"] if os.geteuid() == 0 else []
        done = run(
            *nobody, scripts / "suritune", "diagnose", "-", input=PASTE, cwd=folder, env={"TMPDIR": "/tmp"}
        )
    assert (done.returncode, done.stderr) == (1, "")
