"""`.. headline-table::` gives the two headline results in one, and `.. contenders::` what was compared."""

from pathlib import Path

from docutils import nodes
from measure.contender import CONTENDERS, read_contender
from measure.headline import headline_rows
from measurements import experiments, finished_result
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective
from sphinx.util.typing import ExtensionMetadata

PARTS = "headline", "headline-rate"


class HeadlineTable(SphinxDirective):
    def run(self) -> list[nodes.Node]:
        lab = self.config.measurements_lab
        for name in PARTS:
            self.env.note_dependency(Path(lab, "results", f"{name}.json"))
        in_lab, searched = (finished_result(lab, experiments(lab)[name]) for name in PARTS)
        if not in_lab or not searched:
            return self.parse_text_to_nodes(f"Not measured: run ``make experiments ONLY={','.join(PARTS)}``.")
        rows = ("   * - " + "\n     - ".join(row) + "\n" for row in headline_rows(in_lab, searched))
        return self.parse_text_to_nodes(".. list-table::\n   :header-rows: 1\n\n" + "".join(rows))


class Contenders(SphinxDirective):
    def run(self) -> list[nodes.Node]:
        text = ""
        for variant in experiments(self.config.measurements_lab)[PARTS[0]].variants:
            self.env.note_dependency(CONTENDERS / f"{variant.contender}.toml")
            contender = read_contender(variant.contender)
            gives_up = f" It gives up {contender.gives_up}." if contender.gives_up else ""
            corrections = "".join(f"   - {each}\n" for each in contender.corrections)
            text += f"{contender.title}\n   {contender.about}{gives_up}\n\n{corrections}\n"
        return self.parse_text_to_nodes(text)


def setup(app: Sphinx) -> ExtensionMetadata:
    app.setup_extension("measurements")
    app.add_directive("headline-table", HeadlineTable)
    app.add_directive("contenders", Contenders)
    return {"parallel_read_safe": True}
