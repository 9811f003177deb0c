"""Join a section of the manual to its script, its check and its evidence.

A line `.. recommendation:: nic.pause` opens a section whose title, level and fix are read from
scripts/nic/pause.sh, with the anchor `nic-pause`. The role :rec:`nic.pause` links to it.
"""

import re
import shlex
from itertools import takewhile
from pathlib import Path

from docutils import nodes
from evidence import read_evidence
from folded import Folded
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import ExtensionError
from sphinx.util.docutils import SphinxDirective
from sphinx.util.typing import ExtensionMetadata

OPENING = re.compile(r"^\.\. recommendation:: (\S+)$", re.MULTILINE)
LINK = re.compile(r":rec:`([a-z]+)\.([a-z0-9-]+)`")
DECLARATION = re.compile(r"^recommend (.*)$", re.MULTILINE)
FIXERS = {
    "by-apply": "``suritune apply``",
    "by-hand": "by hand",
    "on-request": "``suritune apply``, on request",
    "by-reboot": "a reboot",
}


def script_of(identifier: str) -> str:
    return f"scripts/{identifier.replace('.', '/', 1)}.sh"


def declarations(checkout: str, identifier: str) -> dict[str, str]:
    script = Path(checkout, script_of(identifier))
    if not script.is_file():
        raise ExtensionError(f"{identifier} has a section and no script at {script}")
    title, *traits = shlex.split(DECLARATION.findall(script.read_text())[0])
    return {
        "title": title,
        "level": "required" if "required" in traits else "advised",
        "fixers": " and ".join(FIXERS[trait] for trait in traits if trait in FIXERS),
    }


class Summary(SphinxDirective):
    """What follows a recommendation's title."""

    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        identifier = self.arguments[0]
        declared = declarations(self.config.checkout, identifier)
        summary = nodes.container(classes=["summary", declared["level"]])
        summary += self.parse_text_to_nodes(
            f"``{identifier}`` · **{declared['level']}** · fix: {declared['fixers']}\n\n"
            f"Evidence: {self.config.recommendation_evidence.label(identifier)}"
        )
        return [summary, self.sources(identifier)]

    def sources(self, identifier: str) -> Folded:
        script, checks = script_of(identifier), f"checks/{identifier.partition('.')[0]}.bats"
        check = re.search(rf'^@test "{re.escape(identifier)}".*?}}$', self.read(checks), re.M | re.S)
        if not check:
            raise self.error(f"{identifier} has a section and no check in {checks}")
        folded = Folded(summary="The script and the check")
        for name, text in (script, self.read(script)), (checks, check[0]):
            folded += nodes.paragraph("", "", nodes.literal(name, name), classes=["block-heading"])
            # Every script has the same words, which would drown a search.
            folded += nodes.literal_block(text, text, language="bash", classes=["no-search"])
        return folded

    def read(self, name: str) -> str:
        file = Path(self.config.checkout, name)
        self.env.note_dependency(file)
        return file.read_text()


def link_ids(markup: str) -> str:
    return LINK.sub(r":ref:`\1.\2 <\1-\2>`", markup)


def expand(app: Sphinx, _page: str, source: list[str]) -> None:
    def opening(match: re.Match[str]) -> str:
        title = declarations(app.config.checkout, match[1])["title"]
        return (
            f".. _{match[1].replace('.', '-')}:\n\n{title}\n{'-' * len(title)}\n\n"
            f".. recommendation-summary:: {match[1]}"
        )

    # A directive cannot take in the text that follows it, so the page is expanded before it is parsed.
    source[0] = link_ids(OPENING.sub(opening, source[0]))


def move_sources_last(_app: Sphinx, page: nodes.document) -> None:
    for folded in list(page.findall(Folded)):
        section = folded.parent
        section.remove(folded)
        # A label at the end belongs to the next section, and must stay next to it.
        labels = list(takewhile(lambda node: isinstance(node, nodes.target), reversed(section.children)))
        section.insert(len(section) - len(labels), folded)


def note_evidence(_app: Sphinx, config: Config) -> None:
    """As a setting, it has the pages read again whenever a result changes."""
    config.recommendation_evidence = read_evidence(
        Path(config.checkout, "lab"), config.measurements_lab, Path(config.tested_hardware_results)
    )


def setup(app: Sphinx) -> ExtensionMetadata:
    for needed in ("folded", "measurements", "sample_output", "tested_hardware"):
        app.setup_extension(needed)
    app.add_config_value("recommendation_evidence", None, "env")
    app.add_directive("recommendation-summary", Summary)
    app.connect("config-inited", note_evidence)
    app.connect("source-read", expand)
    app.connect("doctree-read", move_sources_last)
    return {"parallel_read_safe": True}
