"""`.. output:: COMMAND` runs a command in the checkout, and shows it with what it prints.

`:lines: 1-12,20-` shows a part. The command must succeed, or end with 1 and no complaint, as an audit with a
failure does. `:status: 2` expects another ending, to show a refusal.
"""

import os
import subprocess
from pathlib import Path

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx
from sphinx.util import parselinenos
from sphinx.util.docutils import SphinxDirective
from sphinx.util.typing import ExtensionMetadata

TIMEOUT_SECONDS = 240


def printed_by(command: str, checkout: Path, status: int | None) -> list[str]:
    done = subprocess.run(
        ["bash", "-o", "pipefail", "-c", command],
        cwd=checkout,
        # Not make's own variables, which would reach a `make` in the command.
        env={"PATH": f"{checkout / 'scripts'}:{os.environ['PATH']}", "LC_ALL": "C.UTF-8", "TZ": "UTC"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=TIMEOUT_SECONDS,
    )
    # A `head` at the end of a pipe ends what comes before it with 141.
    sound = done.returncode == 0 or (done.returncode in (1, 141) and not done.stderr)
    if not (sound if status is None else done.returncode == status):
        raise ValueError(f"it ended with {done.returncode}: {done.stderr.strip()}")
    if not (printed := (done.stdout + done.stderr).rstrip()):
        raise ValueError("it printed nothing")
    return printed.splitlines()


def excerpt(lines: list[str], wanted: str) -> list[str]:
    """The wanted lines, with a mark wherever some are left out."""
    numbers = set(parselinenos(wanted, len(lines)))
    if min(numbers) >= len(lines):
        raise ValueError(f"it printed only {len(lines)} lines")
    return [
        line if number in numbers else "[...]"
        for number, line in enumerate(lines)
        if number in numbers or number - 1 in numbers or number == 0
    ]


class Output(SphinxDirective):
    required_arguments = 1
    final_argument_whitespace = True
    option_spec = {"lines": directives.unchanged_required, "status": directives.nonnegative_int}

    def run(self) -> list[nodes.Node]:
        checkout, command = Path(self.config.checkout), self.arguments[0]
        for folder in ("scripts", "examples"):
            for file in (checkout / folder).rglob("*"):
                if file.is_file():
                    self.env.note_dependency(file)
        try:
            lines = printed_by(command, checkout, self.options.get("status"))
            lines = excerpt(lines, self.options.get("lines", "1-"))
        except (ValueError, subprocess.TimeoutExpired) as error:
            raise self.error(f"'{command}': {error}") from error
        command, printed = command.replace("\n", "\n  "), "\n".join(lines)
        return [
            nodes.literal_block(command, command, language="sh", classes=["command"]),
            nodes.literal_block(printed, printed, language="text", classes=["printed"]),
        ]


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_config_value("checkout", "", "env")
    app.add_directive("output", Output)
    return {"parallel_read_safe": True}
