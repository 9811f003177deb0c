"""Order, resumption and bad files, with a sensor that only counts its runs."""

import json
from dataclasses import replace

import pytest
from measure.definition import ExperimentError, Variant, read_experiment
from measure.results import ResultError, Spread
from measure.runner import run_experiment
from product import PROJECT

FILE = PROJECT / "lab" / "experiments" / "ring-size.toml"
EXPERIMENT = replace(read_experiment(FILE), variants=[Variant(name, "") for name in "abc"])
ORDER = "abc" + "bca" + "cab" + "abc" + "bca"


class CountingSensor:
    procedure = "It counts."

    def __init__(self, interrupt_after=None, suricata="7"):
        self.ran, self.interrupt_after, self.suricata = "", interrupt_after, suricata

    def machine(self):
        return {"cpus": 2, "virtual": True}

    def versions(self):
        return {"suricata": self.suricata}

    def measure(self, variant, _workloads, _repetition):
        if len(self.ran) == self.interrupt_after:
            raise KeyboardInterrupt
        self.ran += variant.name
        return {}


@pytest.fixture
def file(tmp_path):
    return tmp_path / "result.json"


def runs(file, sensor=None, experiment=EXPERIMENT):
    sensor = sensor or CountingSensor()
    run_experiment(experiment, sensor, None, file, 5, "label")
    return sensor.ran


def test_variants_take_turns_five_times(file):
    assert runs(file) == ORDER


def test_an_interrupted_experiment_goes_on(file):
    with pytest.raises(KeyboardInterrupt):
        runs(file, CountingSensor(interrupt_after=4))
    assert not json.loads(file.read_text())["complete"]
    assert runs(file) == ORDER[4:]
    result = json.loads(file.read_text())
    assert result["complete"]
    assert "".join(run["variant"] for run in result["runs"]) == ORDER


@pytest.mark.parametrize("interrupt_after", [4, None])
def test_it_runs_afresh_once_its_file_is_gone(file, interrupt_after):
    try:
        runs(file, CountingSensor(interrupt_after))
    except KeyboardInterrupt:
        assert interrupt_after
    file.unlink()
    assert runs(file) == ORDER


def test_new_wording_keeps_a_result_and_a_new_version_or_variant_does_not(file):
    runs(file)
    assert runs(file, experiment=replace(EXPERIMENT, claim="Reworded.")) == ""
    changed = replace(EXPERIMENT, variants=[replace(each, pps=9) for each in EXPERIMENT.variants])
    assert runs(file, experiment=changed) == ORDER
    assert runs(file, CountingSensor(suricata="8"), changed) == ORDER


@pytest.mark.parametrize("text", ['{"format": 1, "ru', "[]", '{"format": 2}'])
def test_a_file_that_is_no_result_is_left_alone(file, text):
    file.write_text(text)
    with pytest.raises(ResultError, match="remove it"):
        runs(file)
    assert file.read_text() == text


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("claim =", "clam =", "clam"),
        ('"memory"', '"speed"', "its measures must be among"),
        ('name = "4096"', 'name = "1024"', "a name of its own"),
        ("[common]", "repetitions = 4\n[common]", "at least 5"),
        ("[common]", "[common", "line"),
        ("[common]", 'runs_in = "cloud"\n[common]', "runs_in must be one of"),
        ("[common]", '[common]\nburst = "--flows 9"', "burst does nothing where runs_in is namespace"),
        ("[common]", 'runs_in = "lab"\n[common]\ncontender = "nobody"', "nobody.toml"),
    ],
)
def test_a_faulty_experiment_is_refused(tmp_path, old, new, cause):
    (tmp_path / "faulty.toml").write_text(FILE.read_text().replace(old, new))
    with pytest.raises(ExperimentError, match=f"faulty.toml: .*{cause}"):
        read_experiment(tmp_path / "faulty.toml")


def test_a_bom_and_crlf_change_nothing(tmp_path):
    (tmp_path / FILE.name).write_text(FILE.read_text(), encoding="utf-8-sig", newline="\r\n")
    assert read_experiment(tmp_path / FILE.name) == read_experiment(FILE)


@pytest.mark.parametrize(
    ("values", "text"), [([1, 2.26, 30], "2.3 (1 to 30)"), ([100, 100], "100"), ([99.97], "99.97")]
)
def test_a_spread_reads_as_its_median_and_range(values, text):
    assert str(Spread(values)) == text
