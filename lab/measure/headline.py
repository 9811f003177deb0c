"""The headline's tables, for the manual and the README. `python -m measure.headline` prints them."""

from collections import defaultdict
from pathlib import Path

from .contender import read_contender
from .results import Result, Run, Spread, read_result, spreads

RESULTS = Path(__file__).resolve().parent.parent / "results"
MIX_TITLES = {"sfr": "SFR mix", "encrypted": "Encrypted mix"}
LAB_HEADINGS = ["Sensor", "Alerts found, %", "Burst absorbed, %", "Memory, MiB"]

Table = list[list[str]]


def lab_table(result: Result) -> Table:
    """Medians. All but memory, which hardly varies, have the least and the most too."""
    alerts, burst, memory = (spreads(result, measure) for measure in ("alerts", "burst", "memory"))
    rows = [
        [read_contender(name).title, str(alerts[name]), str(burst[name]), f"{memory[name].median:,.0f}"]
        for name in alerts
    ]
    return [LAB_HEADINGS, *rows]


def shortfalls(runs: list[Run], stock: list[Run]) -> list[str]:
    """The planted alerts that any round missed, and the records of which every round has fewer than stock."""
    said = []
    if missed := max(run["alerts_planted"] - run["alerts_found"] for run in runs):
        said.append(f"misses {missed} of {runs[0]['alerts_planted']} planted alerts")
    kinds = {kind for run in stock for kind in run["records"]}

    def counts(of: list[Run], kind: str) -> list[int]:
        return [run["records"].get(kind, 0) for run in of]

    fewer = sorted(kind for kind in kinds if max(counts(runs, kind)) < min(counts(stock, kind)))
    if fewer and not any(set(run["records"]) - {"alert"} for run in runs):
        said.append("logs only alerts")
    elif fewer:
        said.append(f"fewer {', '.join(fewer)} records")
    return said


def is_lower_bound(runs: list[Run]) -> bool:
    return 2 * sum(run["limit"] == "sender" for run in runs) > len(runs)


def rate_cells(runs: list[Run], stock: list[Run]) -> list[str]:
    """A rate is set against stock's in the same round."""
    bound = "≥ " * is_lower_bound(runs)
    rates = Spread([round(run["pps"] / 1000) for run in runs])
    ratios = [own["pps"] / base["pps"] for own, base in zip(runs, stock, strict=True) if base["pps"]]
    known = ratios and not is_lower_bound(stock)
    return [f"{bound}{rates}", f"{bound}{Spread(ratios).median:.2f}" if known else "unknown"]


def rate_table(result: Result) -> Table:
    """A row for each contender, and two columns for each mix. The first contender is the stock one."""
    rows: defaultdict[tuple[str, bool], dict[str, list[Run]]] = defaultdict(dict)
    for variant in result["method"]["variants"]:
        own = [run for run in result["runs"] if run["variant"] == variant["name"]]
        rows[variant["contender"], variant.get("ceiling", False)][variant["mix"]] = own
    stock = next(iter(rows.values()))
    headings = [text for mix in stock for text in (f"{MIX_TITLES[mix]}, 1,000 packets/s", "× stock")]
    table = [["Sensor", *headings, "Inspection and logs"]]
    for (name, ceiling), by_mix in rows.items():
        contender = read_contender(name)
        cells = [cell for mix in stock for cell in rate_cells(by_mix[mix], stock[mix])]
        short = list(dict.fromkeys(text for mix in stock for text in shortfalls(by_mix[mix], stock[mix])))
        same = "inspects less, but has " * bool(contender.gives_up) + "the same alerts and records"
        without_xdp = "xdp-filter-file" in contender.yaml and not any(
            run["xdp"] for run in by_mix[next(iter(stock))]
        )
        title = (
            "Ceiling of bypass"
            if ceiling
            else contender.title + " (its XDP filter did not load)" * without_xdp
        )
        table.append([title, *cells, f"inspects less: {'; '.join(short)}" if short else same])
    return table


def markdown(table: Table) -> str:
    headings, *rows = table
    return "".join(f"| {' | '.join(row)} |\n" for row in [headings, ["---"] * len(headings), *rows])


TABLES = {"headline-rate": rate_table, "headline": lab_table}

if __name__ == "__main__":
    for name, table_of in TABLES.items():
        saved = read_result(RESULTS / f"{name}.json")
        print(markdown(table_of(saved)) if saved else f"{name} is not measured\n")
