"""`.. runbook-script:: FILE` presents a script of examples/: its header, a download and its text."""

import re
from pathlib import Path

from docutils import nodes
from folded import Folded
from recommendation import link_ids
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective
from sphinx.util.typing import ExtensionMetadata

HEADER = re.compile(
    r"#!.*\n# (?P<job>.*)\n(#.*\n)*?# Cost: (?P<cost>.*(\n# (?!Checks:).*)*)\n(# Checks: (?P<checks>.*))?"
)


class RunbookScript(SphinxDirective):
    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        name = self.arguments[0]
        file = Path(self.config.checkout, "examples", name)
        self.env.note_dependency(file)
        text = file.read_text()
        header = HEADER.match(text)
        if not header:
            raise self.error(f"the header of {name} must start with its job, and have a line '# Cost:'")
        cost = header["cost"].replace("\n#", "")
        markup = f":download:`{name} <../examples/{name}>`: {header['job']}\n\n**Cost:** {cost}"
        if header["checks"]:
            markup += "\n\n**Checks:** " + link_ids(re.sub(r"[^ ,]+", r":rec:`\g<0>`", header["checks"]))
        folded = Folded(summary="The script")
        folded += nodes.literal_block(text, text, language="bash", classes=["no-search"])
        return [*self.parse_text_to_nodes(markup), folded]


def setup(app: Sphinx) -> ExtensionMetadata:
    app.setup_extension("recommendation")
    app.add_directive("runbook-script", RunbookScript)
    return {"parallel_read_safe": True}
