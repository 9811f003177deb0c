"""How the papers are scaled, and which alerts a run owns."""

import json
from dataclasses import replace

import pytest
from measure import contender
from measure.alerts import alerts_since
from measure.contender import GIB, read_contender
from measure.definition import read_experiment
from measure.runner import schedule
from product import PROJECT

HEADLINE = PROJECT / "lab/experiments/headline.toml"


@pytest.mark.parametrize("name", ["leblond", "septun", "red-piranha"])
def test_a_paper_keeps_its_sizes_on_its_own_machine_and_on_a_larger_one(name):
    paper = read_contender(name).paper
    own = paper.in_all | paper.for_each_worker
    assert paper.sizes(paper.memory_gib * GIB, paper.workers) == own
    assert paper.sizes(4 * paper.memory_gib * GIB, 2) == own


def test_a_smaller_machine_gives_rings_and_memcaps_the_same_share_of_ram():
    sizes = read_contender("septun").paper.sizes(4 * GIB, 11)
    assert (sizes["stream"], sizes["ring"]) == (12288 // 32, 400000 // 32 * 4)


def test_the_virtual_sensor_starts_once_for_each_contender():
    experiment = read_experiment(HEADLINE)
    turns = [(variant.name, repetition) for variant, repetition in schedule(experiment, 5)]
    assert turns == [(variant.name, turn) for variant in experiment.variants for turn in range(5)]


def test_variants_that_share_a_set_up_take_turns_in_it():
    experiment = read_experiment(PROJECT / "lab/experiments/card-mtu.toml")
    assert [variant.name for variant, _ in schedule(experiment, 2)] == ["1500", "9000", "9000", "1500"]


def test_a_contenders_steps_outdate_a_result_and_its_wording_does_not(tmp_path, monkeypatch):
    experiment = read_experiment(HEADLINE)
    experiment = replace(experiment, variants=[each for each in experiment.variants if each.name == "septun"])
    before, text = experiment.fingerprint, (contender.CONTENDERS / "septun.toml").read_text()
    monkeypatch.setattr(contender, "CONTENDERS", tmp_path)
    (tmp_path / "septun.toml").write_text(text.replace("One queue", "A queue"))
    assert experiment.fingerprint == before
    (tmp_path / "septun.toml").write_text(text.replace("rx 512", "rx 256"))
    assert experiment.fingerprint != before


def test_a_late_alert_of_an_earlier_run_and_half_a_line_are_not_counted():
    def line(kind, second):
        event = {"event_type": kind, "flow": {"start": f"1970-01-01T01:00:{second}.000000+0100"}}
        return json.dumps(event, separators=(",", ":")) + "\n"

    lines = [line("alert", 10), line("alert", 30), line("flow", 40), line("alert", 50)[:-9]]
    assert alerts_since(lines, 20) == [json.loads(lines[1])]
