"""Link each term of the glossary where a page's prose first uses it."""

import re
from functools import cache
from pathlib import Path

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

# These have everyday meanings too, so a page links them by hand.
AMBIGUOUS = {"block", "bond", "bypass", "core", "CPU", "feed", "flow", "gap", "id", "inline", "interface"}
AMBIGUOUS |= {"journal", "node", "port", "profile", "queue", "result", "sibling", "socket", "verdict"}


@cache
def glossary_entries(file: Path) -> dict[str, str]:
    """For each term, the first name of its entry."""
    entries = re.findall(r"(?:^   [A-Za-z].*\n)+", file.read_text(), re.MULTILINE) if file.exists() else []
    names = ([line.strip() for line in entry.splitlines()] for entry in entries)
    return {term: terms[0] for terms in names for term in terms}


def link(text: str, term: str, page: str) -> addnodes.pending_xref:
    shown = nodes.inline(text, text, classes=["xref", "std", "std-term"])
    target = {"refdomain": "std", "reftype": "term", "reftarget": term, "refdoc": page}
    return addnodes.pending_xref("", shown, refexplicit=True, refwarn=True, **target)


def link_first_uses(app: Sphinx, tree: nodes.document) -> None:
    entries, page = glossary_entries(Path(app.srcdir, "glossary.rst")), app.env.docname
    if page == "glossary" or not entries:
        return
    terms = sorted(entries.keys() - AMBIGUOUS, key=len, reverse=True)
    pattern = re.compile(rf"(?<![\w-])({'|'.join(map(re.escape, terms))})s?(?![\w-])")
    linked = set()
    for node in [each for paragraph in tree.findall(nodes.paragraph) for each in paragraph.children]:
        if isinstance(node, addnodes.pending_xref) and node["reftype"] == "term":
            linked.add(entries.get(node["reftarget"]))
        elif isinstance(node, nodes.Text):
            text, start, parts = node.astext(), 0, list[nodes.Node]()
            for use in pattern.finditer(text):
                if entries[use[1]] not in linked:
                    linked.add(entries[use[1]])
                    parts += [nodes.Text(text[start : use.start()]), link(use[0], use[1], page)]
                    start = use.end()
            if parts:
                node.parent.replace(node, [*parts, nodes.Text(text[start:])])


def setup(app: Sphinx) -> ExtensionMetadata:
    app.connect("doctree-read", link_first_uses)
    return {"parallel_read_safe": True}
