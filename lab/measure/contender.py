"""A whole way to set a sensor up, from lab/contenders, and a paper's sizes scaled to the machine at hand."""

import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from string import Template

CONTENDERS = Path(__file__).resolve().parent.parent / "contenders"
GIB = 1 << 30


@dataclass(frozen=True)
class Paper:
    """The paper's machine, and its sizes: memcaps in MiB, the rest as counts."""

    memory_gib: int
    workers: int
    housekeeping: bool
    in_all: dict[str, int]
    for_each_worker: dict[str, int]

    def sizes(self, memory_bytes: int, workers: int) -> dict[str, int]:
        """Each takes the share of RAM that it took in the paper, and is never larger than it was there."""
        share = memory_bytes / GIB / self.memory_gib
        scales = (self.in_all, share), (self.for_each_worker, share * self.workers / workers)
        return {name: round(size * min(scale, 1)) for sizes, scale in scales for name, size in sizes.items()}


@dataclass(frozen=True)
class InLab:
    """Its steps in the virtual sensor. `after_boot` runs while Suricata is stopped."""

    layout: dict[str, int | str] = field(default_factory=dict)
    before_boot: str = ""
    reboot: bool = False
    after_boot: str = ""


@dataclass(frozen=True)
class Contender:
    title: str
    about: str
    gives_up: str = ""
    corrections: list[str] = field(default_factory=list)
    yaml: str = ""
    planned: bool = False
    tuned: bool = False
    trade_offs: list[str] = field(default_factory=list)
    paper: Paper | None = None
    lab: InLab = field(default_factory=InLab)

    def suricata_yaml(self, port: str, memory_bytes: int, layout: dict[str, int | str]) -> str:
        """What to add to the end of the stock file, where a later definition wins."""
        if not self.paper:
            return self.yaml
        sizes = self.paper.sizes(memory_bytes, int(layout["workers"]))
        return Template(self.yaml).substitute(sizes | layout, port=port)


def read_contender(name: str) -> Contender:
    table = tomllib.loads((CONTENDERS / f"{name}.toml").read_text(encoding="utf-8-sig"))
    paper = Paper(**table.pop("paper")) if "paper" in table else None
    return Contender(paper=paper, lab=InLab(**table.pop("lab", {})), **table)
