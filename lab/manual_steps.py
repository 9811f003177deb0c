"""Turn the manual's blocks into files for the lab. docs/_ext must be on PYTHONPATH.

manual_steps.py pages                list the pages that have blocks for the lab
manual_steps.py page NAME FOLDER     write its steps
manual_steps.py yaml MAJOR FOLDER    write a configuration for each block of YAML that is for this Suricata

A block of YAML is an excerpt, which is merged into the suricata.yaml on standard input.
"""

import re
import sys
from pathlib import Path

import yaml
from blocks import Block, read_manual, read_page

DOCS = Path(__file__).resolve().parent.parent / "docs"
PORTS = {"eth1": "cap0", "eth2": "cap1"}
REBOOT = re.compile(r"^(sudo )?(systemctl )?reboot( +#.*)?$", re.MULTILINE)


def with_lab_ports(text: str) -> str:
    return re.sub(rf"\b({'|'.join(PORTS)})\b", lambda name: PORTS[name[0]], text)


def identity(item: yaml.Node) -> object:
    """What makes two items of a list the same: their interface, or else their first key."""
    if not isinstance(item, yaml.MappingNode):
        return None
    key, value = item.value[0]
    return value.value if key.value == "interface" else key.value


def merged(old: yaml.Node, new: yaml.Node) -> yaml.Node:
    """As a reader edits the file: what a block does not name stays. Nodes keep each value's spelling."""
    if isinstance(old, yaml.MappingNode) and isinstance(new, yaml.MappingNode):
        pairs = {key.value: (key, value) for key, value in old.value}
        for key, value in new.value:
            pairs[key.value] = key, merged(pairs[key.value][1], value) if key.value in pairs else value
        return yaml.MappingNode(old.tag, list(pairs.values()))
    both_lists = isinstance(old, yaml.SequenceNode) and isinstance(new, yaml.SequenceNode)
    if not both_lists or not all(map(identity, old.value + new.value)):
        return new
    items = list(old.value)
    for item in new.value:
        names = [identity(each) for each in items]
        if identity(item) in names:
            at = names.index(identity(item))
            items[at] = merged(items[at], item)
        else:
            items.append(item)
    return yaml.SequenceNode(old.tag, items)


def parsed(text: str, place: str) -> yaml.Node:
    try:
        document = yaml.compose(text)
    except yaml.YAMLError as error:
        raise SystemExit(f"{place}: this is not YAML: {error}") from error
    if not isinstance(document, yaml.MappingNode):
        raise SystemExit(f"{place}: Suricata's YAML starts with a key of the top level")
    return document


def as_file(document: yaml.Node) -> str:
    return f"%YAML 1.1\n---\n{yaml.serialize(document)}"


def write_steps(blocks: list[Block], configuration: str, folder: Path) -> None:
    """LINE.sh for each block, `steps` with their lines, and `fixed` with the ids that must then pass."""
    document = parsed(configuration, "suricata.yaml")
    # The example sensor has Suricata 8.
    blocks = [block for block in blocks if block.is_for_lab and block.options.get("suricata") != "7"]
    for block in blocks:
        text, target = with_lab_ports(block.text), block.options.get("file")
        if block.is_suricata_yaml:
            document = merged(document, parsed(text, block.place))
            text, target = as_file(document), "/etc/suricata/suricata.yaml"
        if target:
            (folder / f"{block.line}.text").write_text(text)
            text = f'install -D -m 644 "${{0%.sh}}.text" {with_lab_ports(target)}\n'
        (folder / f"{block.line}.sh").write_text(REBOOT.sub('touch "${0%/*}/reboot"', text))
    (folder / "steps").write_text("".join(f"{block.line}\n" for block in blocks))
    fixed = {block.section for block in blocks if block.run == "fix"}
    (folder / "fixed").write_text("".join(sorted(f"{identifier}\n" for identifier in fixed)))


def write_yaml(blocks: list[Block], major: str, configuration: str, folder: Path) -> None:
    stock = parsed(configuration, "suricata.yaml")
    for block in blocks:
        if block.is_suricata_yaml and block.options.get("suricata", major) == major:
            document = merged(stock, parsed(block.text, block.place))
            (folder / f"{block.page}.rst:{block.line}").write_text(as_file(document))


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["pages"]:
            print(*sorted({block.page for block in read_manual(DOCS) if block.is_for_lab}))
        case ["page", name, folder]:
            write_steps(read_page(DOCS / f"{name}.rst"), sys.stdin.read(), Path(folder))
        case ["yaml", major, folder]:
            write_yaml(read_manual(DOCS), major, sys.stdin.read(), Path(folder))
        case _:
            sys.exit(__doc__)
