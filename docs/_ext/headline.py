"""`.. headline-table:: NAME` gives a headline result's table, and `.. contenders::` what was compared."""

from pathlib import Path

from docutils import nodes
from measure.contender import CONTENDERS, read_contender
from measure.headline import TABLES
from measurements import experiments, finished_result
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective
from sphinx.util.typing import ExtensionMetadata


class HeadlineTable(SphinxDirective):
    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        lab, name = self.config.measurements_lab, self.arguments[0]
        self.env.note_dependency(Path(lab, "results", f"{name}.json"))
        result = finished_result(lab, experiments(lab)[name])
        if not result:
            return self.parse_text_to_nodes(f"Not measured: run ``make experiments ONLY={name}``.")
        rows = ("   * - " + "\n     - ".join(row) + "\n" for row in TABLES[name](result))
        return self.parse_text_to_nodes(".. list-table::\n   :header-rows: 1\n\n" + "".join(rows))


class Contenders(SphinxDirective):
    def run(self) -> list[nodes.Node]:
        text = ""
        known = experiments(self.config.measurements_lab)
        variants = known["headline"].variants + known["headline-rate"].variants
        for name in dict.fromkeys(variant.contender for variant in variants):
            self.env.note_dependency(CONTENDERS / f"{name}.toml")
            contender = read_contender(name)
            gives_up = f" It gives up {contender.gives_up}." if contender.gives_up else ""
            corrections = "".join(f"   - {each}\n" for each in contender.corrections)
            text += f"{contender.title}\n   {contender.about}{gives_up}\n\n{corrections}\n"
        return self.parse_text_to_nodes(text)


def setup(app: Sphinx) -> ExtensionMetadata:
    app.setup_extension("measurements")
    app.add_directive("headline-table", HeadlineTable)
    app.add_directive("contenders", Contenders)
    return {"parallel_read_safe": True}
