"""Find the code blocks of a page, and how each says that it is tested.

Sphinx, the tests and the lab all read pages through this. To see a page's faults at once:

    python3 docs/_ext/blocks.py docs/nic.rst
"""

import re
import sys
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

DIRECTIVE = re.compile(r"^( *(?:(?:[-*]|\d+\.|#\.) +)*)\.\. ([a-z-]+)::(?: +(.*))?$")
OPTION = re.compile(r"^:([a-z-]+):(?: +(.*))?$")
# Their content is no markup, so nothing in it is a block.
VERBATIM = {"code-block", "graphviz", "output"}
UNTESTABLE = {"code", "sourcecode", "parsed-literal", "raw"}
UNDECLARED = "this block does not say how it is tested: give it :run:, :file: or :not-run:"
BARE = "a bare literal block cannot say how it is tested: use code-block or output"


def is_suricata_yaml(language: str | None, options: dict[str, str]) -> bool:
    return language == "yaml" and not {"not-run", "file"} & options.keys()


@dataclass(frozen=True)
class Block:
    page: str
    line: int
    """Of the directive; `first_line` is that of the text."""
    first_line: int
    directive: str
    """`code-block`, `output`, `graphviz`, one of UNTESTABLE, or `::` for a bare literal block."""
    argument: str
    options: dict[str, str]
    text: str
    section: str | None
    """The id of the recommendation in whose section it stands."""

    @property
    def place(self) -> str:
        return f"docs/{self.page}.rst:{self.line}"

    @property
    def language(self) -> str | None:
        if self.directive != "code-block":
            return None
        return "sh" if self.argument == "bash" else self.argument

    @property
    def run(self) -> str | None:
        return self.options.get("run")

    @property
    def is_suricata_yaml(self) -> bool:
        return is_suricata_yaml(self.language, self.options)

    @property
    def is_for_lab(self) -> bool:
        return self.run in ("lab", "fix") or "file" in self.options


def indented_under(lines: list[str], start: int, column: int) -> list[str]:
    end = start
    while end < len(lines) and not lines[end][: column + 1].strip():
        end += 1
    return lines[start:end]


def split_body(argument: str, body: list[str]) -> tuple[str, dict[str, str], int]:
    """The whole argument, the options, and how many lines these take."""
    head = body[: body.index("")] if "" in body else body
    options: dict[str, str] = {}
    name = None
    for line in head:
        if option := OPTION.match(line.strip()):
            name = option[1]
            options[name] = option[2] or ""
        elif name:
            options[name] += " " + line.strip()
        else:
            argument += "\n" + line.strip()
    return argument.strip(), options, len(head)


def parse(page: str, source: str) -> Iterator[Block]:
    lines = [line.rstrip() for line in source.splitlines()]
    section = None
    number = 0
    while number < len(lines):
        line = lines[number]
        number += 1
        if re.fullmatch(r"-{3,}|={3,}", line):
            section = None
        elif not (found := DIRECTIVE.match(line)):
            if line.endswith("::"):
                yield Block(page, number, number + 2, "::", "", {}, "", section)
        elif found[2] == "recommendation":
            section = found[3]
        elif found[2] in VERBATIM | UNTESTABLE:
            body = indented_under(lines, number, len(found[1]))
            argument, options, taken = split_body(found[3] or "", body)
            text = textwrap.dedent("\n".join(body[taken:]))
            first_line = number + taken + 1 + len(text) - len(text.lstrip("\n"))
            yield Block(
                page, number, first_line, found[2], argument, options, text.strip("\n") + "\n", section
            )
            number += len(body)


def read_page(file: Path) -> list[Block]:
    return list(parse(file.stem, file.read_text()))


def read_manual(docs: Path) -> list[Block]:
    return [block for file in sorted(docs.glob("*.rst")) for block in read_page(file)]


def fault(block: Block) -> str | None:
    """What is wrong with the way that a block declares its test."""
    if block.directive == "::" or block.directive in UNTESTABLE:
        return BARE
    if block.directive != "code-block":
        return None
    options = block.options
    declared = [name for name in ("run", "not-run", "file") if name in options]
    if len(declared) > 1:
        return f"a block has one test, not both :{declared[0]}: and :{declared[1]}:"
    if "suricata" in options and not (block.is_suricata_yaml and options["suricata"] in ("7", "8")):
        return ":suricata: is 7 or 8, on a block of Suricata's YAML"
    if options.get("not-run") == "":
        return ":not-run: needs a reason"
    if "file" in options and not re.fullmatch(r"/[\w@./-]+", options["file"]):
        return ":file: needs an absolute path"
    allowed = {"sh": ["lab", "fix", "host"], "yaml": ["fix"]}.get(block.language or "", [])
    if "run" in options and block.run not in allowed:
        return f":run: on {block.argument} can be {', '.join(allowed) or 'nothing; use :file: or :not-run:'}"
    if block.run == "fix" and not block.section:
        return ":run: fix belongs in a recommendation's section, whose check proves it"
    return None if declared or block.is_suricata_yaml else UNDECLARED


if __name__ == "__main__":
    blocks = (block for name in sys.argv[1:] for block in read_page(Path(name)))
    sys.exit("\n".join(f"{block.place}: {fault(block)}" for block in blocks if fault(block)) or 0)
