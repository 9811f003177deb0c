"""Give `code-block` the options that say how it is tested, and warn of a block that has none."""

import blocks
from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx
from sphinx.directives.code import CodeBlock
from sphinx.util import logging
from sphinx.util.typing import ExtensionMetadata

LOGGER = logging.getLogger(__name__)
TUNING_FILE = ":ref:`/etc/suricata/tuning.yaml <suricata-changes>`"


class TestedBlock(CodeBlock):
    option_spec = CodeBlock.option_spec | dict.fromkeys(
        ("run", "not-run", "file", "suricata"), directives.unchanged
    )

    def run(self) -> list[nodes.Node]:
        shown = super().run()
        if "file" in self.options:
            shown.insert(0, self.note(f"``{self.options['file']}``", "block-heading"))
        if blocks.is_suricata_yaml(self.arguments[0], self.options):
            suricata = f"Suricata {self.options.get('suricata', '')}".strip()
            shown.insert(
                0, self.note(f"Add to the end of {TUNING_FILE}, then restart {suricata}", "block-heading")
            )
        if reason := self.options.get("not-run"):
            shown.append(self.note(f"Not run by our tests: {reason.removesuffix('.')}.", "block-note"))
        return shown

    def note(self, text: str, kind: str) -> nodes.paragraph:
        return nodes.paragraph("", "", *self.parse_inline(text, lineno=self.lineno)[0], classes=[kind])


def warn_of_faults(app: Sphinx, page: str, source: list[str]) -> None:
    for block in blocks.parse(page, source[0]):
        if fault := blocks.fault(block):
            LOGGER.warning(fault, location=(page, block.line))


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_directive("code-block", TestedBlock, override=True)
    # Before any expansion, while the lines are still numbered as in the file.
    app.connect("source-read", warn_of_faults, priority=100)
    return {"parallel_read_safe": True}
