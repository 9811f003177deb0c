"""Draw the experiments' results when the manual is built.

`.. experiment:: ring-size` gives an experiment's claim, plot and conditions. Each recommendation that
an experiment names gets its plot too, above "See it", with nothing written in the chapter.
"""

import re
from pathlib import Path

from docutils import nodes
from measure.definition import Experiment, ExperimentError, read_experiments
from measure.results import MEASURES, Result, ResultError, read_result, spreads
from measurement_plot import draw
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import ExtensionError
from sphinx.util.docutils import SphinxDirective
from sphinx.util.typing import ExtensionMetadata

OPENING = re.compile(r"^\.\. experiment:: (\S+)$", re.MULTILINE)
UP_TO_SEE_IT = re.compile(
    r"^\.\. recommendation:: (\S+)$.*?(?=^\*\*See it|^\.\. recommendation::|\Z)", re.MULTILINE | re.DOTALL
)


def experiments(lab: str) -> dict[str, Experiment]:
    try:
        return {each.name: each for each in read_experiments(Path(lab, "experiments"))}
    except ExperimentError as error:
        raise ExtensionError(str(error)) from error


def finished_result(lab: str, experiment: Experiment) -> Result | None:
    """None unless all runs are there, and are of the experiment as it now stands."""
    try:
        result = read_result(Path(lab, "results", f"{experiment.name}.json"))
    except ResultError as error:
        raise ExtensionError(str(error)) from error
    if result and result["complete"] and result["method"]["fingerprint"] == experiment.fingerprint:
        return result
    return None


def short_caption(experiment: Experiment, result: Result) -> str:
    return (
        f":ref:`experiment-{experiment.name}`: medians and single runs, on "
        f"{result['conditions']['description']}, over {result['machine']['link']}."
    )


def full_caption(result: Result) -> str:
    load, versions = result["conditions"]["load_average"], result["versions"]
    counts = [run["sent"] for run in result["runs"]]
    sent = " to ".join(f"{count:,}" for count in sorted({min(counts), max(counts)}))
    fillers = max(
        variant["filler_rules"] + variant.get("mixed_rules", 0) for variant in result["method"]["variants"]
    )
    size = "" if "searches" in result else f"with {sent} packets per run, "
    rules = f"with {fillers:,} rules that never match, " if fillers else ""
    if workload := result["method"].get("workload"):
        mix = next(iter(workload.values()))
        rules = "with {rule_count:,} rules (``{rules}``) and the ``{templates}`` templates, ".format(**mix)
    return (
        f"Each bar is from {result['method']['repetitions']} runs, {size}{rules}over "
        f"{result['machine']['link']}. We measured on {result['date']}, with Suricata {versions['suricata']} "
        f"and Linux {versions['kernel']}. The host was {result['conditions']['description']}, "
        f"with a load average of {load['least']:.1f} to {load['most']:.1f}."
    )


def in_words(experiment: Experiment, result: Result, measure: str) -> str:
    """The plot, for those who cannot see it."""
    values = "; ".join(f"{name}: {spread}" for name, spread in spreads(result, measure).items())
    return f"{MEASURES[measure].label}, by {experiment.variable}: {values}."


class Plot(SphinxDirective):
    required_arguments = 1
    option_spec = {"brief": lambda _: True}

    def run(self) -> list[nodes.Node]:
        lab, name, brief = self.config.measurements_lab, self.arguments[0], "brief" in self.options
        experiment = experiments(lab)[name]
        for file in (f"experiments/{name}.toml", f"results/{name}.json"):
            self.env.note_dependency(Path(lab, file))
        result = finished_result(lab, experiment)
        if not result:
            missing = f"Not measured as it now stands: run ``make experiments ONLY={name}``."
            if experiment.runs_in == "hardware":
                missing = "**Not measured.** It needs real hardware."
            return [] if brief else self.parse_text_to_nodes(missing)
        images: list[nodes.Node] = []
        for measure in experiment.measures:
            picture = Path(self.env.doctreedir, "plots", f"{name}-{measure}.svg")
            draw(experiment, result, measure, picture)
            # The space lets the next plot move to a new line.
            images += [
                nodes.image(uri=f"/{picture}", alt=in_words(experiment, result, measure)),
                nodes.Text(" "),
            ]
        caption = short_caption(experiment, result) if brief else full_caption(result)
        return [
            nodes.figure(
                "", nodes.paragraph("", "", *images), nodes.caption("", "", *self.parse_inline(caption)[0])
            )
        ]


def section_opening(experiment: Experiment) -> str:
    links = ", ".join(f":rec:`{identifier}`" for identifier in experiment.ids)
    return (
        f".. _experiment-{experiment.name}:\n\n{experiment.title}\n{'~' * len(experiment.title)}\n\n"
        f"``{experiment.name}``{links and ' · for '}{links}\n\n"
        f"**Claim.** {experiment.claim}\n\n**Setup.** {experiment.setup}\n\n"
        f".. experiment-plot:: {experiment.name}"
    )


def expand(app: Sphinx, page: str, source: list[str]) -> None:
    known = experiments(app.config.measurements_lab)

    def opening(match: re.Match[str]) -> str:
        if match[1] not in known:
            raise ExtensionError(f"{page} has a section for {match[1]}, and there is no such experiment")
        return section_opening(known[match[1]])

    def with_plots(match: re.Match[str]) -> str:
        names = [name for name, experiment in known.items() if match[1] in experiment.ids]
        return match[0] + "".join(f"\n.. experiment-plot:: {name}\n   :brief:\n\n" for name in names)

    source[0] = UP_TO_SEE_IT.sub(with_plots, OPENING.sub(opening, source[0]))


def note_ids(_app: Sphinx, config: Config) -> None:
    """A chapter does not name its experiments, so it is read again whenever their ids change."""
    config.measurements_ids = {name: each.ids for name, each in experiments(config.measurements_lab).items()}


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_config_value("measurements_lab", "", "env")
    app.add_config_value("measurements_ids", {}, "env")
    app.connect("config-inited", note_ids)
    app.add_directive("experiment-plot", Plot)
    # Before the recommendations' own expansion, which takes away their opening lines.
    app.connect("source-read", expand, priority=400)
    return {"parallel_read_safe": False}
