"""The directive `tested-hardware` lists the results of `make acceptance` that came from real machines."""

import json
import re
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.errors import ExtensionError
from sphinx.util.docutils import SphinxDirective
from sphinx.util.typing import ExtensionMetadata


def describe(result: dict[str, Any]) -> str:
    card, machine, versions = result["card"], result["machine"], result["versions"]
    server = " ".join(filter(None, (machine["vendor"], machine["product"]))) or "an unnamed server"
    suricata = f"Suricata {versions['suricata']}" if versions["suricata"] else "no Suricata"
    return (
        f"{card['driver']} ({card['pci_id'] or 'not PCI'}) in {server}, "
        f"with Linux {versions['kernel']} and {suricata}: "
        f"{result['passed']} passed, {result['failed']} failed on {result['date']}"
    )


def real_results(folder: Path) -> list[tuple[str, dict[str, Any]]]:
    """Each result that is known to be from a real machine and a real card, after a line that describes it."""
    results = []
    for file in folder.glob("*.json"):
        try:
            result = json.loads(file.read_bytes())
            if result["format"] != 1:
                raise ValueError(f"its format is {result['format']}")
            if result["virtual"] is False and result["card"]["virtual"] is False:
                results.append((describe(result), result))
        except (ValueError, KeyError, TypeError) as error:
            raise ExtensionError(f"{file} is not a result of 'make acceptance': {error}") from error
    return results


def hardware_list(folder: Path) -> list[str]:
    return sorted(line for line, _ in real_results(folder))


class TestedHardware(SphinxDirective):
    def run(self) -> list[Any]:
        self.env.note_reread()
        lines = hardware_list(Path(self.config.tested_hardware_results))
        # Whatever a firmware calls itself stays text.
        items = ["- " + re.sub(r"[^A-Za-z0-9 ]", r"\\\g<0>", " ".join(line.split())) for line in lines]
        return self.parse_text_to_nodes("\n".join(items) or "None yet: only virtual machines.")


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_config_value("tested_hardware_results", "", "env")
    app.add_directive("tested-hardware", TestedHardware)
    return {"parallel_read_safe": True}
