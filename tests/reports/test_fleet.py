"""What `suritune report` says of a fleet."""

import re
from datetime import UTC, datetime, timedelta, timezone

import pytest
from model.sensor import Sensor
from product import PROJECT, as_json, assert_refused, suritune, worst

FAILS = {"nic.pause": "fail"}


def by_name(report, field):
    return {sensor["name"]: sensor[field] for sensor in report["sensors"] if sensor[field]}


def test_a_sound_fleet_passes(fleet, save):
    save("a"), save("b", {"nic.ring": "warn"})
    done = suritune("report", fleet)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith("2 sensors: 2 well.")
    assert re.search(r"^Finding +a +b\nnic.ring +pass +warn$", done.stdout, re.M)


def test_the_sensor_that_differs_is_named_and_a_common_fault_is_not(fleet, save):
    common = {"nic.mtu": "fail"}
    save("a", common), save("b", common)
    save("c", common | FAILS, profile="per-cpu")
    report = as_json("report", fleet)
    (name, differences), *others = by_name(report, "differs").items()
    assert (name, others) == ("c", [])
    assert [(each["about"], each["value"], each["usual"], each["peers"]) for each in differences] == [
        ("nic.pause", "fail", "pass", 2),
        ("profile", "per-cpu", "basic", 2),
    ]
    assert [(each["id"], each["fail"]) for each in report["findings"]] == [("nic.mtu", 3), ("nic.pause", 1)]
    assert report["failed"]


def test_an_even_split_has_no_odd_one(fleet, save):
    save("a"), save("b"), save("c", FAILS), save("d", FAILS)
    assert by_name(as_json("report", fleet), "differs") == {}


def test_old_undated_and_postdated_results_are_stale(fleet, save):
    save("fresh"), save("old", age=49), save("undated", time=None), save("ahead", age=-5)
    assert by_name(as_json("report", fleet), "stale").keys() == {"old", "undated", "ahead"}
    assert suritune("report", fleet / "old.json").returncode == 1
    assert suritune("report", fleet / "old.json", "--max-age", "50h").returncode == 0
    assert suritune("report", fleet, "--max-age", "off").returncode == 0


def test_a_time_is_read_in_any_zone(fleet, save):
    then = datetime.now(UTC) - timedelta(hours=3)
    east, west = (then.astimezone(timezone(timedelta(hours=hours))) for hours in (5.5, -8))
    save("east", time=east.isoformat()), save("west", time=west.strftime("%Y-%m-%d %H:%M:%S%z"))
    save("zoneless", time=then.strftime("%Y-%m-%dT%H:%M:%S"))
    assert by_name(as_json("report", fleet, "--max-age", "200m"), "stale").keys() == {"zoneless"}
    assert len(by_name(as_json("report", fleet, "--max-age", "170m"), "stale")) == 3


def test_a_sensor_that_could_not_be_judged_is_not_well(fleet, save, audit):
    results = audit("")["results"]
    save("whole", {"nic.pause": "unknown"}), save("blind", {"drops.capture": "unknown"})
    save("partial", results=[result for result in results if result["id"].startswith("nic.")])
    save("unprivileged", {result["id"]: "unknown" for result in results if result["id"].startswith("nic.")})
    report = as_json("report", fleet)
    assert by_name(report, "unjudged").keys() == {"blind", "partial", "unprivileged"}
    assert report["failed"] and [each["id"] for each in report["findings"]] == ["nic.pause"]
    assert by_name(report, "failed") == {}
    assert suritune("report", fleet / "whole.json", "--strict").returncode == 1


def test_the_newest_result_of_a_host_counts(fleet, save):
    older = save("a", FAILS, age=9, file="z.json")
    ahead = save("a", FAILS, age=-90, file="y.json")
    save("A.")
    report = as_json("report", fleet)
    assert (report["failed"], by_name(report, "superseded")) == (False, {"A.": [str(older), str(ahead)]})


def test_two_machines_with_one_name_hide_nothing(fleet, save):
    save("clone", FAILS, file="paris.json", age=1.002), save("clone", file="rome.json")
    save("localhost", FAILS, file="oslo.json", age=5), save("localhost", file="bern.json")
    report = as_json("report", fleet)
    assert len(report["sensors"]) == 4 and len(by_name(report, "failed")) == 2


def test_waivers_show_and_do_not_fail(fleet, save):
    waiver = {"id": "nic.ring", "port": None, "reason": "old", "expires": "2020-01-01", "state": "expired"}
    save("a", {"nic.pause": "waived"}, waivers=[waiver])
    done = suritune("report", fleet)
    assert done.returncode == 0
    assert re.search(
        r"Expired waivers \(1\)\n +a +nic.ring expired on 2020-01-01: old\n.*nic.pause +waived",
        done.stdout,
        re.S,
    )


def test_a_large_fleet_fits_a_screen_and_verbose_names_every_sensor(fleet, save, audit):
    pause = worst(audit(""), "nic.pause")
    names = [f"ids{number:03}" for number in range(210)]
    for name in names:
        save(name, results=[pause | {"verdict": "fail" if name == "ids205" else "pass"}])
    lines = suritune("report", fleet).stdout.splitlines()
    assert len(lines) < 24 and max(map(len, lines)) <= 100
    assert lines[0] == "210 sensors: 1 failing, 209 well." and lines[3].split()[:2] == [
        "ids205",
        "nic.pause:",
    ]
    assert set(re.findall(r"ids\d+", suritune("report", fleet, "--verbose").stdout)) == set(names)


def test_snapshots_are_judged_beside_results(fleet, save):
    sensor = Sensor.tuned()
    sensor.port.pause_tx = True
    sensor.write(fleet)
    save("a")
    report = as_json("report", fleet)
    assert {each["name"]: each["verdicts"] for each in report["sensors"]} == {
        "a": {"nic.pause": "pass"},
        "sensor": {"nic.pause": "fail"},
    }


def test_a_stored_result_of_format_1_is_still_read():
    (sensor,) = as_json("report", PROJECT / "tests/reports/frozen/result-1.json.gz")["sensors"]
    assert (sensor["name"], sensor["verdicts"]["nic.rss-key"], sensor["unjudged"]) == ("sensor", "fail", None)


def test_names_cannot_steer_the_terminal(fleet, save):
    save("a\x1b[2J\n\x9b", FAILS, age=99, file="a.json")
    (fleet / "b\x1b.json").write_text("\x1b[2J")
    done = suritune("report", fleet)
    assert "a?[2J??" in done.stdout and not re.search("[\x1b\x9b]", done.stdout + done.stderr)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [([], "name the results"), (["x", "--max-age", "7"], "such as 36h"), (["x", "--group", "a"], "--expect")],
)
def test_bad_usage(arguments, cause):
    assert_refused(suritune("report", *arguments), cause)
