"""A part of a page that opens on a click. On paper it is left out."""

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata
from sphinx.writers.html5 import HTML5Translator


class Folded(nodes.General, nodes.Element):
    """Its attribute `summary` is what shows while it is closed."""


def open_details(writer: HTML5Translator, node: Folded) -> None:
    writer.body.append(f"<details><summary>{writer.encode(node['summary'])}</summary>\n")


def close_details(writer: HTML5Translator, _node: Folded) -> None:
    writer.body.append("</details>\n")


def leave_out(_writer: object, _node: Folded) -> None:
    raise nodes.SkipNode


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_node(Folded, html=(open_details, close_details), latex=(leave_out, None))
    return {"parallel_read_safe": True}
