"""The plot of one measure of an experiment: a bar for each variant's median, and a dot for each run."""

import textwrap
from pathlib import Path

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from measure.definition import Experiment
from measure.results import MEASURES, Result, Spread, spreads

BAR, INK = "#9cc7e4", "#20303c"
# One plot fits a phone, and two fit side by side on a desk or on paper.
WIDTH_INCHES, ROW_INCHES, MARGIN_INCHES = 3.2, 0.4, 0.6


def draw_panel(axes: Axes, label: str, by_variant: dict[str, Spread]) -> None:
    for row, spread in enumerate(by_variant.values()):
        axes.barh(row, spread.median, height=0.36, color=BAR)
        axes.plot(spread.values, [row] * len(spread.values), "o-", color=INK, ms=3, lw=0.8, clip_on=False)
        axes.annotate(str(spread), (0, row - 0.22), xytext=(4, 1), textcoords="offset points", va="bottom")
    most = max(max(spread.values) for spread in by_variant.values())
    axes.set_xlim(0, 1.04 * max(most, 100 if "%" in label else 1))
    axes.set_ylim(len(by_variant) - 0.6, -0.75)
    axes.set_yticks(
        range(len(by_variant)), [textwrap.fill(name, 14, break_long_words=False) for name in by_variant]
    )
    axes.tick_params(axis="y", length=0)
    axes.spines[["top", "right"]].set_visible(False)


def draw(experiment: Experiment, result: Result, measure: str, file: Path) -> None:
    # The salt and the missing date make one result always give the same bytes.
    with matplotlib.rc_context({"font.size": 8, "svg.hashsalt": "suritune", "text.parse_math": False}):
        size = WIDTH_INCHES, MARGIN_INCHES + ROW_INCHES * len(experiment.variants)
        figure = Figure(figsize=size, layout="constrained")
        axes, label = figure.subplots(), MEASURES[measure].label
        draw_panel(axes, label, spreads(result, measure))
        figure.suptitle(label, x=0.01, ha="left", fontsize=8.5, fontweight="bold")
        # A dotted key is too long to stand upright beside two rows.
        axes.set_ylabel(experiment.variable.replace(".", ".\n"), style="italic")
        file.parent.mkdir(parents=True, exist_ok=True)
        figure.savefig(file, metadata={"Date": None, "Creator": None})
