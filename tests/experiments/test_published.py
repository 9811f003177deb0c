"""The committed results, and the manual that is drawn from them."""

import json
import re
import shutil
import sys
from collections import Counter
from pathlib import Path

import pytest
from measure.definition import read_experiments
from measure.headline import TABLES, markdown
from measure.results import read_result, spreads
from product import PROJECT, run, suritune

EXPERIMENTS = read_experiments(PROJECT / "lab" / "experiments")
FROZEN = Path(__file__).parent / "frozen"


def published(name):
    return read_result(PROJECT / "lab" / "results" / f"{name}.json")


@pytest.mark.parametrize("experiment", EXPERIMENTS, ids=lambda experiment: experiment.name)
def test_each_experiment_has_a_current_result_and_a_section(experiment):
    assert any(
        f".. experiment:: {experiment.name}\n" in page.read_text() for page in PROJECT.glob("docs/*.rst")
    )
    result = published(experiment.name)
    if experiment.runs_in == "hardware" and not result:
        return
    assert result["method"]["fingerprint"] == experiment.fingerprint
    counts = Counter(each["variant"] for each in result["runs"])
    assert counts == {variant.name: experiment.repetitions for variant in experiment.variants}


def test_the_readme_has_the_headline_as_it_was_measured():
    for name, table in TABLES.items():
        assert markdown(table(published(name))) in (PROJECT / "README.md").read_text()


def test_a_search_that_was_stored_before_there_were_mixes_still_opens():
    rates = spreads(read_result(FROZEN / "search-1.json"), "rate")
    assert str(rates["stock"]) == "47.3 (41.5 to 47.3)"


def test_explain_shows_no_trace_of_a_plot():
    done = suritune("explain", "suricata.ring")
    assert "ring-size" in done.stdout
    assert not re.search("experiment-|:brief:|single runs", done.stdout)


def build(folder, change):
    """A manual of one experiment and one recommendation, from a frozen result of format 1."""
    result = json.loads((FROZEN / "result-1.json").read_text())
    change(result)
    for part in ("experiments", "results"):
        (folder / part).mkdir()
    shutil.copy(FROZEN / "experiment-1.toml", folder / "experiments" / "ring-size.toml")
    (folder / "results" / "ring-size.json").write_text(json.dumps(result))
    sections = "".join(
        f".. recommendation:: {name}\n\nWhy.\n\n**See it.** Look.\n\n"
        for name in ("drops.capture", "nic.pause", "suricata.ring")
    )
    (folder / "index.rst").write_text(f"Title\n=====\n\n{sections}.. experiment:: ring-size\n")
    options = ["-q", "-W", "-c", PROJECT, "-D", f"measurements_lab={folder}"]
    done = run(sys.executable, "-m", "sphinx", *options, folder, folder / "html")
    assert (done.returncode, done.stderr) == (0, "")
    return (folder / "html" / "index.html").read_text()


def test_a_plot_follows_the_file_and_stands_beside_its_recommendations(tmp_path):
    def keep_known_shares(result):
        smallest = [each for each in result["runs"] if each["variant"] == "1024"]
        for each, drops in zip(smallest, [90, 30, 80, 70, 85], strict=True):
            each.update(sent=100, packets=100, drops=drops)

    page = build(tmp_path, keep_known_shares)
    sections = dict(re.findall(r'<section id="([^"]+)">((?:(?!<section).)*)', page, re.DOTALL))
    with_plot = [text for text in sections.values() if "1024: 20 (10 to 70)" in text]
    assert len(with_plot) == 3
    assert not any("nic.pause" in text for text in with_plot)
    assert all("virtual machine" in text for text in with_plot)
    assert "20 (10 to 70)" in (tmp_path / "html" / "_images" / "ring-size-absorbed.svg").read_text()


@pytest.mark.parametrize(
    "change",
    [lambda result: result.update(complete=False), lambda result: result["method"].update(fingerprint="")],
)
def test_an_unfinished_or_outdated_result_is_not_drawn(tmp_path, change):
    page = build(tmp_path, change)
    assert "Not measured as it now stands" in page
    assert "<figure" not in page
