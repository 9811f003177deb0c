"""Tables from scripts/data/drivers.tsv and cards.tsv.

`.. card-table::` has a row for each family of products, with the profiles that it allows and its traps.
`.. driver-table::` has a row for each driver. Each line of its content is a column: `NAME: Heading`.
`.. driver-counters::` has the same content, and gives each driver its own table, for long names.
"""

import csv
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective
from sphinx.util.typing import ExtensionMetadata

# What to tell a buyer of a driver that has FACT, or FACT=VALUE. {} is the value.
TRAPS = {
    "rss_queues": "The hash reaches at most {} queues.",
    "atr": "ATR is on by default, and can split flows.",
    "channels_blocked_by": "The number of queues cannot change while ``{}`` is bound to the NIC.",
    "rxhash_clears_table": "``rxhash off`` sends all packets to queue 0.",
    "key_lost_in_reset": "A new ring size or MTU discards an RSS key that you set.",
    "irq_lost_in_reset": "A link reset can move the interrupts.",
    "table_lost_in_reset": "A link reset replaces an RSS table that you set.",
    "xfrm_named": "An ``ethtool -X`` without ``xfrm`` can turn ``symmetric-xor`` on, or be refused.",
    "key_redrawn": "Older kernels choose a new random key at each link reset.",
    "fields=ignored": "Changing the hashed fields has no effect.",
    "pause_default": "Pause frames are on by default.",
    "pause_autoneg": "``ethtool -A`` refuses to change ``autoneg``.",
    "ring_backs_up": "A full RX ring can be counted as a full buffer in the NIC.",
    "oversize_limit": "No counter is known to show frames that exceed the MTU.",
    "lost_card_means=quota": "The cloud drops packets above the instance's allowance.",
    "irq=none": "There are no interrupts to pin.",
    "irq_name_most": "Older kernels truncate the names of interrupts.",
}
KEY_NEEDS = {"kernel": "with a recent kernel", "device": "if the platform lets you set the key"}


def read_rows(file: Path) -> list[dict[str, str]]:
    lines = (line for line in file.read_text().splitlines() if not line.startswith("#"))
    return list(csv.DictReader(lines, delimiter="\t"))


def known_drivers(file: Path) -> dict[str, dict[str, str]]:
    drivers: dict[str, dict[str, str]] = {}
    for row in read_rows(file):
        drivers.setdefault(row["driver"], {})[row["fact"]] = row["value"]
    return {driver: facts for driver, facts in drivers.items() if "hash" in facts}


def profiles(facts: dict[str, str]) -> str:
    few = "``basic``, ``single-queue``"
    if facts["hash"] == "none" or facts["key_settable"] == "no":
        return few
    allowed = "All but ``per-cpu``" if facts.get("irq") == "none" else "All"
    if "key_needs" in facts:
        return f"{allowed}, {KEY_NEEDS[facts['key_needs']]}. Otherwise {few}"
    return allowed


def traps(card: dict[str, str], facts: dict[str, str]) -> str:
    if card["pci_id"].split(":")[-1] in facts.get("rss_all_on", "").split(","):
        facts = {name: value for name, value in facts.items() if name != "rss_queues"}
    found = [] if card["note"] == "-" else [card["note"]]
    if facts["channels"] == "no" and facts["hash"] != "none":
        found.append("The number of queues cannot change.")
    for condition, text in TRAPS.items():
        name, _, value = condition.partition("=")
        if name in facts and value in ("", facts[name]):
            found.append(text.format(facts[name]))
    return " ".join(found) or "\N{EN DASH}"


def card_rows(folder: Path) -> list[list[str]]:
    drivers = known_drivers(folder / "drivers.tsv")
    return [
        [card["products"], f"``{card['driver']}``", profiles(facts), traps(card, facts)]
        for card in read_rows(folder / "cards.tsv")
        for facts in [drivers[card["driver"]]]
    ]


def as_names(cell: str) -> str:
    """Names apart by commas go together; groups apart by a bar are alternatives."""
    groups = (group.replace("%", "N").split(",") for group in cell.split("|"))
    return "; or else ".join(", ".join(f"``{name}``" for name in group) for group in groups)


def as_markup(column: str, cell: str) -> str:
    if cell == "-":
        return "\N{EN DASH}"
    if cell == "none":
        return cell
    if column.startswith("lost_") or column in ("irq", "queue_packets"):
        return as_names(cell)
    return cell.replace(",", ", ")


def list_table(options: str, rows: list[list[str]]) -> str:
    return f".. list-table::\n   {options}\n\n" + "".join(
        "   * - " + "\n     - ".join(row) + "\n" for row in rows
    )


class CardTable(SphinxDirective):
    def run(self) -> list[nodes.Node]:
        folder = Path(self.config.checkout, "scripts", "data")
        for name in ("cards.tsv", "drivers.tsv"):
            self.env.note_dependency(folder / name)
        rows = [["Products", "Driver", "Profiles", "Traps"], *card_rows(folder)]
        return self.parse_text_to_nodes(
            list_table(":header-rows: 1\n   :widths: 22 13 20 45\n   :class: cards", rows)
        )


class DriverTable(SphinxDirective):
    has_content = True

    def run(self) -> list[nodes.Node]:
        file = Path(self.config.checkout, "scripts", "data", "drivers.tsv")
        self.env.note_dependency(file)
        columns = dict(line.split(": ", 1) for line in self.content)
        drivers = {
            driver: [as_markup(column, facts.get(column, "-")) for column in columns]
            for driver, facts in known_drivers(file).items()
        }
        return self.parse_text_to_nodes(self.markup(list(columns.values()), drivers))

    def markup(self, headings: list[str], drivers: dict[str, list[str]]) -> str:
        rows = [[f"``{driver}``", *cells] for driver, cells in drivers.items()]
        return list_table(":header-rows: 1", [["Driver", *headings], *rows])


class DriverCounters(DriverTable):
    def markup(self, headings: list[str], drivers: dict[str, list[str]]) -> str:
        return "\n".join(
            f".. rubric:: {driver}\n\n"
            + list_table(":widths: 25 75", [list(row) for row in zip(headings, cells, strict=True)])
            for driver, cells in drivers.items()
        )


def setup(app: Sphinx) -> ExtensionMetadata:
    app.setup_extension("sample_output")
    app.add_directive("card-table", CardTable)
    app.add_directive("driver-table", DriverTable)
    app.add_directive("driver-counters", DriverCounters)
    return {"parallel_read_safe": True}
