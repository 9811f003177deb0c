"""Every recommendation stands in its four places, and is seen to pass and to be found wanting."""

import re
import shutil

import pytest
from cases import all_cases
from model.design import DESIGNS
from model.sensor import Sensor
from product import PROJECT, as_json, ids_with, run, suritune

CHAPTERS = ["hardware", "bios", "nic", "isolation", "suricata", "afxdp", "dpdk", "drops"]
CATALOGUE = PROJECT.parent / "shared" / "CATALOGUE.md"


def cases(project):
    """The pairs of id and verdict that the tests under tests/recommendations assert."""
    return {test.case for test in all_cases(project)}


def places(project):
    def ids_in(pattern, folder, suffix):
        texts = ((project / folder / f"{chapter}{suffix}").read_text() for chapter in CHAPTERS)
        return {found for text in texts for found in re.findall(pattern, text, re.MULTILINE)}

    scripts = project / "scripts"
    return {
        "script": {
            f"{chapter}.{path.stem}" for chapter in CHAPTERS for path in (scripts / chapter).glob("*.sh")
        },
        "check": ids_in(r'^@test "(\S+)"', "checks", ".bats"),
        "section": ids_in(r"^\.\. recommendation:: (\S+)$", "docs", ".rst"),
        "test": {identifier for identifier, verdict in cases(project) if verdict in ("warn", "fail")},
    }


def gaps(project):
    found = places(project)
    everywhere = set.union(*found.values())
    return {(identifier, place) for place, ids in found.items() for identifier in everywhere - ids}


def test_every_id_has_its_four_places():
    assert gaps(PROJECT) == set()


@pytest.mark.parametrize(
    ("place", "file", "mark"),
    [
        ("script", "scripts/nic/pause.sh", None),
        ("check", "checks/nic.bats", '@test "nic.pause"'),
        ("section", "docs/nic.rst", ".. recommendation:: nic.pause"),
    ],
)
def test_a_missing_place_is_noticed(tmp_path, place, file, mark):
    for folder in ("scripts", "checks", "docs", "tests/recommendations"):
        shutil.copytree(PROJECT / folder, tmp_path / folder)
    path = tmp_path / file
    if mark:
        path.write_text(path.read_text().replace(mark, ""))
    else:
        path.unlink()
    assert gaps(tmp_path) == {("nic.pause", place)}


@pytest.fixture(scope="module")
def tuned_audits(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tuned")
    sensors = {name: Sensor.tuned(name) for name in DESIGNS}
    sensors["basic"].traffic.packets_per_second = 100_000
    return {name: as_json("check", "--from", sensor.write(folder)) for name, sensor in sensors.items()}


@pytest.mark.parametrize("profile", DESIGNS)
def test_a_hand_tuned_sensor_is_recognised_and_has_no_finding(tuned_audits, profile):
    audit = tuned_audits[profile]
    assert audit["profile"] == profile
    assert ids_with(audit, "fail", "warn") == set()
    assert {result["id"] for result in audit["results"]} == places(PROJECT)["script"]


def test_every_id_is_seen_to_pass(tuned_audits):
    passed = {identifier for identifier, verdict in cases(PROJECT) if verdict == "pass"}
    passed = passed.union(*(ids_with(audit, "pass") for audit in tuned_audits.values()))
    assert places(PROJECT)["script"] - passed == set()


@pytest.mark.skipif(not CATALOGUE.exists(), reason="../shared/CATALOGUE.md is absent")
def test_the_released_ids_keep_their_levels():
    rows = re.findall(r"^\| ([a-z]+\.[a-z0-9-]+) \| ([RA]) \|", CATALOGUE.read_text(), re.MULTILINE)
    listed = dict(line.split()[:2] for line in suritune("explain").stdout.splitlines())
    assert len(rows) >= 83
    assert {name: listed.get(name, "?")[0].upper() for name, _ in rows} == dict(rows)


@pytest.mark.parametrize(
    ("header", "error"),
    [
        ("recommend T advised by-hand practise", "'T' has the unknown trait 'practise'"),
        ("recommend T advised per-port", "'T' must have a level, and say who fixes it"),
        ("cause T certain by-apply", "'T' has the unknown trait 'by-apply'"),
    ],
)
def test_a_wrong_trait_is_an_error(header, error):
    done = run("bash", "-c", f'source "$0/core/base.sh"; import advice/traits; {header}', PROJECT / "scripts")
    assert (done.returncode, done.stderr) == (2, f"suritune: {error}\n")
