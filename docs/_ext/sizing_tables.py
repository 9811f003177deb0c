"""`.. sizing-table::` asks the plan what each rate needs, and `.. capacity-table::` shows its figures."""

import json
import math
from pathlib import Path

from docutils import nodes
from sample_output import printed_by
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective
from sphinx.util.typing import ExtensionMetadata

FIGURES = "scripts/data/capacity.tsv"
PLAN = "suritune plan --from examples/red-piranha/machine.xml --interface a:0 --only nic.link --format json"
# By Gbit/s. Each slot carries line rate by the arithmetic of hardware.pcie-link.
PARTS = {
    1: ("PCIe 2.0 x1", "1 Gbit/s, such as an Intel I210"),
    10: ("PCIe 3.0 x4", "10 Gbit/s, such as an Intel X550 or X710"),
    40: ("PCIe 3.0 x8", "40 Gbit/s, such as an Intel XL710"),
    100: ("PCIe 4.0 x8, or 3.0 x16", "100 Gbit/s, such as an Intel E810 or a ConnectX-5"),
}


def sizing_rows(checkout: Path) -> list[list[str]]:
    rows = [["Peak", "Cores for workers", "RAM", "Slot", "NIC"]]
    for rate, parts in PARTS.items():
        sizing = json.loads("".join(printed_by(f"{PLAN} --rate {rate}G", checkout, 0)))["sizing"]
        cores = " to ".join(map(str, sorted({sizing["cores_least"], sizing["cores_most"]})))
        rows.append([f"{rate} Gbit/s", cores, f"{math.ceil(sizing['memory_bytes'] / 2**30)} GiB", *parts])
    return rows


def capacity_rows(checkout: Path) -> list[list[str]]:
    lines = [line.split("\t") for line in (checkout / FIGURES).read_text().splitlines() if line[0] != "#"]
    rows = [[name, *(f"{int(each):,}" for each in numbers), source] for name, *numbers, source in lines[1:]]
    return [["Sensor", "Mbit/s", "Cores", "Workers", "Rules", "Source"], *rows]


class Table(SphinxDirective):
    def run(self) -> list[nodes.Node]:
        checkout = Path(self.config.checkout)
        for file in checkout / FIGURES, *checkout.glob("scripts/plan/capacity.*"):
            self.env.note_dependency(file)
        rows = (sizing_rows if self.name == "sizing-table" else capacity_rows)(checkout)
        items = "".join("   * - " + "\n     - ".join(row) + "\n" for row in rows)
        return self.parse_text_to_nodes(f".. list-table::\n   :header-rows: 1\n\n{items}")


def setup(app: Sphinx) -> ExtensionMetadata:
    app.setup_extension("sample_output")
    app.add_directive("sizing-table", Table)
    app.add_directive("capacity-table", Table)
    return {"parallel_read_safe": True}
