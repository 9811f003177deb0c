"""The files that people bring to `suritune report`."""

import gzip
import json
import textwrap
from pathlib import Path

from product import PROJECT, SURITUNE, as_json, run, suritune


def test_results_as_people_save_them_read_like_clean_ones(fleet, audit):
    def pretty(host):
        return json.dumps(audit(host, {"nic.pause": "fail"}), indent=2) + "\n"

    def compact(host):
        return json.dumps(audit(host, {"nic.pause": "fail"})) + "\n"

    files = {
        "windows": ("\ufeff" + pretty("windows").replace("\n", "\r\n")).encode(),
        "powershell": pretty("powershell").encode("utf-16"),
        "gzip": gzip.compress(pretty("gzip").encode()),
        "prompt": f"[root@a ~]# suritune check --format json\n{pretty('prompt')}[root@a ~]# ".encode(),
        "ticket": textwrap.indent(f"$ echo ${{HOME}}\n{pretty('ticket')}Thanks\n", "    ").encode(),
        "loop": f"a | CHANGED | rc=0 >>\n{pretty('loop1')}b | FAILED | rc=1 >>\n{pretty('loop2')}".encode(),
        "joined": (pretty("joined1").strip() + pretty("joined2")).encode(),
        "lines": (compact("lines1") + compact("lines2")).encode(),
        "list": f"[{compact('list1')},{compact('list2')}]".encode(),
    }
    for name, content in files.items():
        (fleet / name).write_bytes(content)
    report = as_json("report", fleet, "-", input=pretty("piped"))
    assert len(report["sensors"]) == report["findings"][0]["fail"] == 14


def test_each_damaged_file_is_named_and_the_rest_are_reported(fleet, save, audit):
    whole = json.dumps(json.loads(save("sound").read_text()), indent=2).encode()
    snapshot = (PROJECT / "examples/lab-sensor.tar.gz").read_bytes()
    listed = json.dumps([audit("sound"), audit("lost")], indent=2)
    damaged = {
        "cut": (whole[:9000], "truncated"),
        "cut-second": (whole + b"\n" + whole[:9000], "truncated"),
        "unreachable": (whole + b'\nb | UNREACHABLE! => {\n  "changed": false\n}\n', "damaged"),
        "cut-list": (listed[: listed.rindex("\n  {")].encode(), "truncated"),
        "cut-gzip": (gzip.compress(whole)[:900], "truncated"),
        "cut-snapshot": (snapshot[:9000], "truncated"),
        "empty": (b"", "empty"),
        "ssh": (b"ssh: connect to host a port 22: No route to host\n", "No route to host"),
        "plan": (b'{"format": 1, "profile": "basic"}', "not from 'suritune check"),
        "newer": (json.dumps(audit("a", format=2)).encode(), "newer"),
        "hollow": (json.dumps(audit("a", results=[])).encode(), "no results"),
        "verdict": (json.dumps(audit("a", {"nic.pause": "FAIL"})).encode(), "known result"),
        "binary": (bytes(range(256)), "neither"),
    }
    for name, (content, _) in damaged.items():
        (fleet / name).write_bytes(content)
    with (fleet / "huge").open("wb") as huge:
        huge.write(b"{")
        huge.truncate(65 << 20)
    (fleet / "hostless").mkdir()
    (fleet / "circle").symlink_to(fleet)
    causes = {name: cause for name, (_, cause) in damaged.items()}
    causes |= {"huge": "64 MiB", "hostless": "no results", "circle": "link", "absent": "no such file"}

    done = suritune("report", fleet, fleet / "absent", "--format", "json")
    report = json.loads(done.stdout)
    problems = {Path(each["file"]).name: each["problem"] for each in report["unreadable"]}
    assert problems.keys() == causes.keys()
    assert {name: problem for name, problem in problems.items() if causes[name] not in problem} == {}
    assert [sensor["name"] for sensor in report["sensors"]] == ["sound"]
    assert (done.returncode, report["failed"]) == (2, True) and "could not read" in done.stderr


def test_the_report_and_the_inventory_may_lie_among_the_results(fleet, save):
    save("a")
    (fleet / "hosts").write_text("a\n")
    (fleet / "old.html").write_text("<html>")
    done = run("bash", "-c", '"$0" report . --expect hosts >report.txt', SURITUNE, cwd=fleet)
    assert (done.returncode, done.stderr) == (0, "")
    assert (fleet / "report.txt").read_text().startswith("1 sensor: 1 well.")
