"""`.. causes:: QUESTION` gives a table of the causes in scripts/causes/ that answer it."""

import re
import subprocess
from dataclasses import dataclass
from functools import cache
from itertools import takewhile
from pathlib import Path

from docutils import nodes
from driver_tables import list_table
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective
from sphinx.util.typing import ExtensionMetadata

LISTING = r"""source "$0/core/base.sh"
import core/cli facts/store causes/shared/run
show() { print_record "$cause" "$question" "$title" "${reported_by:-$shown_by}" "${signs[@]}"; }
for name in "${ALL_CAUSES[@]}"; do with_cause "$name" show; done"""


@dataclass
class Cause:
    name: str
    question: str
    title: str
    recommendation: str
    signs: list[str]
    comment: str


@cache
def read_causes(scripts: Path) -> list[Cause]:
    listed = subprocess.run(["bash", "-c", LISTING, scripts], capture_output=True, text=True, check=True)
    causes = []
    for record in listed.stdout.removesuffix("\n").split("\n"):
        name, question, title, recommendation, *signs = record.split("\x1f")
        lines = (scripts / "causes" / f"{name}.sh").read_text().splitlines()
        comment = " ".join(line[2:] for line in takewhile(lambda line: line.startswith("# "), lines))
        causes.append(Cause(name, question, title, recommendation, signs, comment))
    return causes


def as_text(text: str) -> str:
    return re.sub(r"[\\*`_|]", r"\\\g<0>", text)


def as_row(cause: Cause) -> list[str]:
    words = [f"**{as_text(cause.title)}**, ``{cause.name}``.", as_text(cause.comment)]
    if cause.recommendation:
        words.append(f"See :ref:`{cause.recommendation} <{cause.recommendation.replace('.', '-')}>`.")
    return [" ".join(filter(None, words)), ", ".join(f"``{sign.strip()}``" for sign in cause.signs)]


class Causes(SphinxDirective):
    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        scripts = Path(self.config.checkout, "scripts")
        for file in scripts.glob("causes/*.sh"):
            self.env.note_dependency(file)
        rows = [as_row(cause) for cause in read_causes(scripts) if cause.question == self.arguments[0]]
        if not rows:
            raise self.error(f"no cause has the question '{self.arguments[0]}'")
        options = ":header-rows: 1\n   :widths: 58 42\n   :class: causes"
        table = list_table(options, [["Cause", "Message or counter"], *rows])
        return self.parse_text_to_nodes(table)


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_directive("causes", Causes)
    return {"parallel_read_safe": True}
