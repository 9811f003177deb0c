"""The two headline results as one table, for the manual and the README."""

from .contender import read_contender
from .results import Result, spreads

HEADINGS = [
    "Sensor",
    "Alerts found, %",
    "Burst absorbed, %",
    "Memory, MiB",
    "Loss-free rate, 1,000 packets/s",
]


def headline_rows(in_lab: Result, searched: Result) -> list[list[str]]:
    """Medians. All but memory, which hardly varies, have the least and the most too."""
    alerts, burst, memory = (spreads(in_lab, measure) for measure in ("alerts", "burst", "memory"))
    rate = spreads(searched, "rate")
    rows = [
        [
            read_contender(name).title,
            str(alerts[name]),
            str(burst[name]),
            f"{memory[name].median:,.0f}",
            str(rate[name]),
        ]
        for name in alerts
    ]
    return [HEADINGS, *rows]


def headline_markdown(in_lab: Result, searched: Result) -> str:
    headings, *rows = headline_rows(in_lab, searched)
    return "".join(f"| {' | '.join(row)} |\n" for row in [headings, ["---"] * len(headings), *rows])
