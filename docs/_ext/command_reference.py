"""`.. command-reference::` makes a section of each command's help, with the label `command-NAME`."""

import re
import textwrap
from pathlib import Path

from sample_output import printed_by
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

MARK = ".. command-reference::\n"
ENTRY = re.compile(r"^  (\S.*?)(?:  +(.*(?:\n   +\S.*)*))?$", re.MULTILINE)


def as_prose(text: str) -> str:
    """Help is plain text, in which commands stand in quotes."""
    parts = re.split(
        r"(?<![\w-])('(?:suritune |\w+ --)[^']*'|--[a-z][a-z-]*)(?![\w'-])", " ".join(text.split())
    )
    return "".join(
        "``" + part.strip("'") + "``" if number % 2 else re.sub(r"[^\w\s]|_", r"\\\g<0>", part)
        for number, part in enumerate(parts)
    )


def as_markup(paragraph: str) -> str:
    heading, _, rest = paragraph.partition("\n")
    entries = ENTRY.findall(rest)
    if heading == "Examples:":
        lines = (f"# {' '.join(why.split())}\n{command}" if why else command for command, why in entries)
        return ".. code-block:: sh\n\n" + textwrap.indent("\n\n".join(lines), "   ")
    if heading.endswith(":") and entries:
        rows = "".join(f"   * - ``{name}``\n     - {as_prose(meaning)}\n" for name, meaning in entries)
        return f"**{as_prose(heading[:-1])}**\n\n.. list-table::\n   :widths: 32 68\n\n{rows}"
    return "\n\n".join(as_prose(part) for part in re.split(r"\s(?=Exit status:)", paragraph))


def section(checkout: Path, name: str) -> str:
    title = f"suritune {name}"
    paragraphs = "\n".join(printed_by(f"{title} --help", checkout, 0)).split("\n\n")
    return "\n\n".join([f".. _command-{name}:", f"{title}\n{'-' * len(title)}", *map(as_markup, paragraphs)])


def expand(app: Sphinx, _page: str, source: list[str]) -> None:
    if MARK in source[0]:
        checkout = Path(app.config.checkout)
        scripts = sorted(checkout.glob("scripts/commands/*.sh"))
        for script in scripts:
            app.env.note_dependency(script)
        source[0] = source[0].replace(
            MARK, "\n\n".join(section(checkout, each.stem) for each in scripts) + "\n"
        )


def setup(app: Sphinx) -> ExtensionMetadata:
    app.setup_extension("sample_output")
    app.connect("source-read", expand)
    return {"parallel_read_safe": True}
