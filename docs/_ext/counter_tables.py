"""`.. suricata-counters::` gives a table for each section of scripts/data/suricata-counters.tsv."""

import csv
import re
from itertools import product
from pathlib import Path

from docutils import nodes
from driver_tables import list_table
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective
from sphinx.util.typing import ExtensionMetadata

COLUMNS = ["counters", "in", "loss", "causes", "source", "meaning"]
EVENTS = "Unusual packets, which rules can match. This is no loss."


def as_names(cell: str) -> str:
    """Each name in full, so that a search finds it. The cell abbreviates them with {a,b}."""
    choices = (part.split(",") for part in re.split(r"[{}]", cell.replace("%", "N")))
    return ", ".join(f"``{''.join(parts)}``" for parts in product(*choices))


def as_row(row: dict[str, str]) -> list[str]:
    words = [
        "" if row["loss"] == "-" else f"**{row['loss'].capitalize()}.**",
        EVENTS if row["meaning"] == "-" else row["meaning"],
        "" if " " in row["in"] else f"Version {row['in']} only.",
        f"(``{row['source']}``)",
    ]
    return [as_names(row["counters"]), " ".join(filter(None, words))]


class SuricataCounters(SphinxDirective):
    def run(self) -> list[nodes.Node]:
        file = Path(self.config.checkout, "scripts", "data", "suricata-counters.tsv")
        self.env.note_dependency(file)
        markup = ""
        for section in file.read_text().split("\n## ")[1:]:
            title, *lines = section.splitlines()
            rows = csv.DictReader(lines, COLUMNS, delimiter="\t", quoting=csv.QUOTE_NONE)
            table = [["Counter", "What it counts"], *map(as_row, rows)]
            markup += (
                f".. rubric:: {title}\n\n" + list_table(":header-rows: 1\n   :widths: 55 45", table) + "\n"
            )
        return self.parse_text_to_nodes(markup)


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_directive("suricata-counters", SuricataCounters)
    return {"parallel_read_safe": True}
