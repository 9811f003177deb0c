"""An experiment's plot: a panel for each measure, a bar for each variant's median, and a dot for each run."""

from pathlib import Path

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from measure.definition import Experiment
from measure.results import MEASURES, Result, Spread, spreads

BAR, INK = "#9cc7e4", "#20303c"
WIDTH_INCHES, ROW_INCHES, MARGIN_INCHES = 7.25, 0.42, 0.6


def draw_panel(axes: Axes, label: str, by_variant: dict[str, Spread]) -> None:
    for row, spread in enumerate(by_variant.values()):
        axes.barh(row, spread.median, height=0.36, color=BAR)
        axes.plot(spread.values, [row] * len(spread.values), "o-", color=INK, ms=3, lw=0.8, clip_on=False)
        axes.annotate(str(spread), (0, row - 0.22), xytext=(4, 1), textcoords="offset points", va="bottom")
    most = max(max(spread.values) for spread in by_variant.values())
    axes.set_xlim(0, 1.04 * max(most, 100 if "%" in label else 1))
    axes.set_ylim(len(by_variant) - 0.6, -0.75)
    axes.set_yticks(range(len(by_variant)), list(by_variant))
    axes.set_title(label, loc="left", fontsize=10, fontweight="bold")
    axes.tick_params(axis="y", length=0)
    axes.spines[["top", "right"]].set_visible(False)


def draw(experiment: Experiment, result: Result, file: Path) -> None:
    # The salt and the missing date make one result always give the same bytes.
    with matplotlib.rc_context({"font.size": 9, "svg.hashsalt": "suritune", "text.parse_math": False}):
        # Three panels leave room for a title only on two lines.
        narrow = len(experiment.measures) > 2
        size = WIDTH_INCHES, MARGIN_INCHES + ROW_INCHES * (len(experiment.variants) + narrow / 2)
        figure = Figure(figsize=size, layout="constrained")
        panels = figure.subplots(1, len(experiment.measures), sharey=True, squeeze=False)[0]
        for axes, measure in zip(panels, experiment.measures, strict=True):
            label = MEASURES[measure].label
            draw_panel(axes, label.replace(", ", ",\n") if narrow else label, spreads(result, measure))
        # A dotted key is too long to stand upright beside two rows.
        panels[0].set_ylabel(experiment.variable.replace(".", ".\n"), style="italic")
        file.parent.mkdir(parents=True, exist_ok=True)
        figure.savefig(file, metadata={"Date": None, "Creator": None})
