"""Loss, load, rules and versions in `suritune report`, and its CSV."""

import csv
import io
import json
import re

import pytest
from model.sensor import Sensor
from product import as_json, suritune

DAY = 86400


def with_rules(loaded=45000, failed=0, age=DAY):
    return {
        "instances": [{"rules": {"loaded": loaded, "failed": failed, "written_age": age, "loaded_age": 60}}]
    }


def rows(done):
    return list(csv.DictReader(io.StringIO(done.stdout)))


def test_loss_under_a_waiver_comes_first_and_is_never_well(fleet, save, tmp_path):
    sensor = Sensor.tuned()
    sensor.traffic.loss, sensor.traffic.busy = 0.18, 70
    site = tmp_path / "site.conf"
    site.write_text("format = 1\nwaive *: a new card is on order\n")
    site.chmod(0o644)
    result = as_json("check", "--from", sensor.write(tmp_path), "--site", site)
    (fleet / "z.json").write_text(json.dumps(result | {"host": "z"}))
    save("a")
    done = suritune("report", fleet, "--max-age", "off")
    assert done.returncode == 0
    assert done.stdout.startswith("2 sensors: 1 dropping packets, 1 well.")
    assert re.search(
        r"Packet loss \(1\)\n +z +drops 18% at \S+ Gbit/s; waived: a new card is on order", done.stdout
    )
    assert re.search(r"^Sensor .*\nz +18% .* \d\d% +45000 +2 h +7\.\S+ +0 +0\na ", done.stdout, re.M)
    first = rows(suritune("report", fleet, "--format", "csv"))[0]
    assert (first["sensor"], first["state"], float(first["loss_percent"])) == (
        "z",
        "dropping",
        pytest.approx(18),
    )
    assert "drops.capture" in first["waived_ids"].split()


def test_the_worst_sensor_is_first(fleet, save):
    losing = {"drops.capture": "fail"}
    save("a"), save("b", {"nic.ring": "warn"}), save("c", {"nic.pause": "fail"})
    (
        save("d", {"nic.pause": "fail", "nic.mtu": "fail"}),
        save("e", {"drops.capture": "warn"}, past_loss_percent=4),
    )
    save("f", losing, loss_percent=2), save("g", losing, loss_percent=30)
    # Within its own site's limit.
    save("h", loss_percent=0.3)
    report = as_json("report", fleet)
    assert "".join(sensor["name"] for sensor in report["sensors"]) == "gfedcbah"
    assert [sensor["name"] for sensor in report["sensors"] if sensor["losing"]] == ["g", "f"]
    assert "dropped 4% in the worst interval of the last day" in suritune("report", fleet).stdout


def test_a_result_of_the_first_release_shows_what_its_sentences_say(fleet, audit):
    def first_release(host, found):
        document = audit(host, dict.fromkeys(found, "fail") | {"suricata.rules": "warn"})
        assert "loss_percent" not in document
        said = found | {"suricata.rules": "45000 rules loaded, and 3 failed to"}
        for result in document["results"]:
            result["found"] = said.get(result["id"], "nothing")
        (fleet / f"{host}.json").write_text(json.dumps(document))

    first_release(
        "rings", {"drops.capture": "180 of 1000 packets (18%) dropped in 8 s: every worker is busy"}
    )
    first_release(
        "both",
        {
            "drops.nic-overflow": "500 of 1000 packets (50%) found no free descriptor, by rx_missed_errors",
            "drops.capture": "100 of 500 packets (20%) dropped in 8 s",
        },
    )
    first_release("swamped", {"drops.capture": "a worker has not caught up with its ring in 8 s"})
    sensors = as_json("report", fleet)["sensors"]
    assert [
        (each["name"], each["losing"], each["loss_percent"], each["loss_partial"]) for each in sensors
    ] == [
        ("both", True, 60, True),
        ("rings", True, 18, True),
        ("swamped", True, None, False),
    ]
    assert sensors[0]["rules"] == {"loaded": 45000, "failed": 3, "age": None, "loaded_age": None}
    text = suritune("report", fleet).stdout
    assert "drops at least 18%" in text and "the share is not known" in text


def test_rules_are_compared_with_the_other_sensors(fleet, save):
    for number in range(7):
        save(f"usual{number}", **with_rules(45000 + 300 * number, age=number * DAY))
    (
        save("few", **with_rules(9000)),
        save("broken", **with_rules(failed=40)),
        save("old", **with_rules(age=20 * DAY)),
    )
    differs = {
        each["name"]: each["differs"] for each in as_json("report", fleet)["sensors"] if each["differs"]
    }
    assert {name: [(each["about"], each["value"]) for each in found] for name, found in differs.items()} == {
        "few": [("rules", 9000)],
        "broken": [("rules_failed", 40)],
        "old": [("rules_age", 20 * DAY)],
    }
    assert "9,000 rules loaded, where 9 others have about 45,600" in suritune("report", fleet).stdout


def test_one_expired_waiver_is_one_entry(fleet, save):
    waiver = {"id": "nic.*", "port": "ens*", "reason": "old", "expires": "2020-01-01", "state": "expired"}
    for number in range(38):
        save(f"ids{number:02}", waivers=[waiver])
    (entry,) = as_json("report", fleet)["expired_waivers"]
    assert (entry["id"], len(entry["sensors"])) == ("nic.*", 38)
    text = suritune("report", fleet).stdout
    assert re.search(
        r"Expired waivers \(1\)\n  38 sensors  nic.\* on ens\* expired on 2020-01-01: old\n.*\n\n", text
    )
    assert re.search(r"^Suricata +\S+ \(38\)$", text, re.M)


def test_what_a_site_file_names_in_vain_shows_only_where_no_sensor_has_it(fleet, save):
    def names(*matching):
        every = [("host", "ids*"), ("host", "dzm1"), ("port", "eth1"), ("port", "eht2")]
        return [{"kind": kind, "name": name, "matches": name in matching} for kind, name in every]

    def waivers(state):
        return [{"id": "bios", "state": state}, {"id": "nic.pause", "port": "esn*", "state": "unused"}]

    save("a", site_names=names("ids*"), waivers=waivers("used"))
    save("b", site_names=names("eth1"), waivers=waivers("unused"))
    assert "\n  host dzm1, port eht2, waiver nic.pause on esn*\n" in suritune("report", fleet).stdout


def test_csv_has_a_row_for_each_sensor_and_no_formula(fleet, save, tmp_path):
    texts = {
        '=HYPERLINK("x")': '\'=HYPERLINK("x")',
        " +1": "' +1",
        "-2": "'-2",
        "@a": "'@a",
        "\t=1": "?=1",
        "x;=1": "x;'=1",
        'Zoë, "the" a-b\nnext': 'Zoë, "the" a-b?next',
    }
    for number, name in enumerate(texts):
        save(name, file=f"{number}.json", loss_percent=0.01, profile=name)
    (fleet / "cut.json").write_text("{")
    (tmp_path / "hosts").write_text("absent\n")
    done = suritune("report", fleet, "--format", "csv", "--expect", tmp_path / "hosts")
    *found, missing = rows(done)
    assert {(row["sensor"], row["profile"]) for row in found} == {(text, text) for text in texts.values()}
    assert {row["loss_percent"] for row in found} == {"0.01"}
    assert (missing["sensor"], missing["state"], missing["file"]) == ("absent", "missing", "")
    assert (done.returncode, done.stdout.count("\n")) == (2, len(texts) + 2)
    assert "cut.json: its JSON is truncated" in done.stderr
