"""Turn the manual's blocks into files for the lab. docs/_ext must be on PYTHONPATH.

manual_steps.py pages                list the pages that have blocks for the lab
manual_steps.py blocks NAME...       print what the lab takes from these pages; `yaml` means all pages' YAML
manual_steps.py page NAME FOLDER     write its steps
manual_steps.py yaml MAJOR FOLDER    write a configuration for each block of YAML that is for this Suricata

A step adds its YAML to the tuning file, as the manual says. A configuration adds it to standard input.
"""

import re
import sys
from functools import cache
from pathlib import Path

from blocks import Block, read_manual, read_page

DOCS = Path(__file__).resolve().parent.parent / "docs"
PORTS = {"eth1": "cap0", "eth2": "cap1"}
TUNING = "/etc/suricata/tuning.yaml"
REBOOT = re.compile(r"^(sudo )?(systemctl )?reboot( +#.*)?$", re.MULTILINE)


def with_lab_ports(text: str) -> str:
    return re.sub(rf"\b({'|'.join(PORTS)})\b", lambda name: PORTS[name[0]], text)


@cache
def including_tuning_file() -> str:
    """The manual's own commands, to which every page with YAML sends its reader."""
    return next(block.text for block in read_page(DOCS / "suricata.rst") if TUNING in block.text)


def write_steps(blocks: list[Block], folder: Path) -> None:
    """LINE.sh for each block, `steps` with their lines, and `fixed` with the ids that must then pass."""
    # The example sensor has Suricata 8.
    blocks = [block for block in blocks if block.is_for_lab and block.options.get("suricata") != "7"]
    for block in blocks:
        text = with_lab_ports(block.text)
        if block.is_suricata_yaml or "file" in block.options:
            (folder / f"{block.line}.text").write_text(text)
        if block.is_suricata_yaml:
            text = f'{including_tuning_file()}cat "${{0%.sh}}.text" >>{TUNING}\n'
        elif "file" in block.options:
            text = f'install -D -m 644 "${{0%.sh}}.text" {with_lab_ports(block.options["file"])}\n'
        (folder / f"{block.line}.sh").write_text(REBOOT.sub('touch "${0%/*}/reboot"', text))
    (folder / "steps").write_text("".join(f"{block.line}\n" for block in blocks))
    fixed = {block.section for block in blocks if block.run == "fix"}
    (folder / "fixed").write_text("".join(sorted(f"{identifier}\n" for identifier in fixed)))


def write_yaml(blocks: list[Block], major: str, configuration: str, folder: Path) -> None:
    """Suricata reads the end of its file as it reads a file that is included there."""
    for block in blocks:
        if block.is_suricata_yaml and block.options.get("suricata", major) == major:
            (folder / f"{block.page}.rst:{block.line}").write_text(f"{configuration}\n{block.text}")


def describe_blocks(name: str) -> str:
    """It has no line numbers, so that a change of the prose alone repeats no run."""
    if name == "yaml":
        blocks = [block for block in read_manual(DOCS) if block.is_suricata_yaml]
    else:
        blocks = [block for block in read_page(DOCS / f"{name}.rst") if block.is_for_lab]
    included = including_tuning_file() if any(block.is_suricata_yaml for block in blocks) else ""
    return included + "".join(
        f"{each.section} {each.language} {each.options}\n{each.text}" for each in blocks
    )


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["pages"]:
            print(*sorted({block.page for block in read_manual(DOCS) if block.is_for_lab}))
        case ["blocks", *names]:
            print(*map(describe_blocks, names))
        case ["page", name, folder]:
            write_steps(read_page(DOCS / f"{name}.rst"), Path(folder))
        case ["yaml", major, folder]:
            write_yaml(read_manual(DOCS), major, sys.stdin.read(), Path(folder))
        case _:
            sys.exit(__doc__)
