"""Which sequences a seed stands for. A step is a line of text, and drawing one looks at no machine.

Sequences come in families that share a sensor. Each one leaves an earlier one at some step and goes on in its
own way, so the steps before that need not run again.
"""

import random
import re
from dataclasses import dataclass

import cards
from product import PROJECT

FAMILY_SIZE = 25
SHORTEST, LONGEST = 4, 8
PROFILES = ("", "", "symmetric-rss", "symmetric-rss", "single-queue", "per-cpu", "basic")
# Any recommendation that `apply` can carry out; and more often, those that have work on a stock sensor.
ONLY = [
    f"{file.parent.name}.{file.stem}"
    for chapter in ("nic", "suricata", "isolation")
    for file in sorted((PROJECT / "scripts" / chapter).glob("*.sh"))
    if re.search("(?m)^recommend .* (by-apply|on-request)", file.read_text())
]
ONLY += ["nic", "suricata", "isolation"] * 6
ONLY += [f"nic.{name}" for name in ("offloads", "queues", "rss-key", "irq-affinity", "silent")] * 4
ONLY += ["suricata.cluster-type", "suricata.threads", "suricata.affinity", "isolation.governor"] * 4
EDITS = {
    "ring": (256, 1024),
    "coalescing": (36, 72),
    "pause": ("rx", "tx"),
    "offload": ("rx-checksum", "rx-vlan-hw-parse"),
    "mtu": (1400, 3000),
    "key": ("3c96", "a74d"),
    "irq": ("0 0", "0 2", "0 5", "1 0", "1 1", "1 5", "3 0", "3 2", "3 3"),
    "governor": (0, 2, 5),
    "yaml-key": ("ring-size", "tpacket-v3", "flow.memcap", "max-pending-packets"),
    "yaml-comment": ("top", "end"),
    "include-key": ("bpf-filter", "ring-size", "host-mode"),
    "include-comment": ("",),
    "top-port": ("",),
    "unmark": ("",),
}
NEED_AN_APPLY = ("include-key", "include-comment", "unmark")


@dataclass(frozen=True)
class Family:
    card: str
    start: str  # stock, idle (stock, and losing no packets) or tuned (by hand)
    sequences: tuple[tuple[str, ...], ...]

    def text(self, steps):
        return f"{self.card} {self.start}: {'; '.join(steps)}"

    @classmethod
    def parse(cls, text):
        sensor, _, steps = text.partition(":")
        return cls(*sensor.split(), (tuple(step.strip() for step in steps.split(";")),))


def family(seed, number, size=FAMILY_SIZE):
    """The cards take turns. A smaller family is the start of the larger one."""
    names = cards.names()
    random.Random(seed).shuffle(names)
    dice = random.Random(f"{seed} {number}")
    card = names[number % len(names)]
    has_key = cards.describe(card)["key"] == "settable"
    start = dice.choice(("stock", "stock", "stock", "idle", *["tuned"] * 2 * has_key))
    # A card with no key to set refuses two of the profiles, which leaves the later steps little to test.
    profiles = PROFILES if has_key else PROFILES + ("", "single-queue", "basic") * 6
    sequences = []
    while len(sequences) < size:
        stems = sorted({each[:cut] for each in sequences for cut in range(1, len(each))})
        ends = [each for each in sequences if len(each) < LONGEST]
        steps = dice.choice(stems + ends) if sequences else ()
        length = len(steps) + dice.choice((1, 2, 2, 3))
        length = min(max(length, SHORTEST), LONGEST)
        while len(steps) < length:
            steps += (_step(dice, profiles, steps, last=len(steps) == length - 1),)
        if steps not in stems + sequences:
            sequences.append(steps)
    return Family(card, start, tuple(sequences))


def _step(dice, profiles, before, last):
    """A sequence ends with a step that could lose something. Edits cost little, and so are many."""
    commands = [step for step in before if "apply" in step or step == "revert"]
    applied = bool(commands) and commands[-1] != "revert"
    if not last and dice.random() < (0.7 if applied else 0.35):
        kind = dice.choice([kind for kind in EDITS if applied or kind not in NEED_AN_APPLY])
        return f"edit {kind} {dice.choice(EDITS[kind])}".strip()
    weights = {"apply": 12, "kill apply": 2, "reboot": 1, "reload": 1}
    if applied:
        weights = {"apply": 5, "kill apply": 1, "reboot": 3, "reload": 3, "restart": 1}
        weights |= {"revert": 6, "revert --last": 2, "kill revert": 1 if last else 4}
    if before and before[-1].startswith("kill"):
        weights |= {"apply": 1, "kill apply": 0, "revert": 8, "restart": 2}
    (step,) = dice.choices(list(weights), list(weights.values()))
    if "apply" in step:
        step += _apply_options(dice, profiles, applied)
    if step.startswith("kill"):
        writes = dice.choice((6, 15)) if "--only" in step else dice.choice((15, 40))
        step = f"kill {dice.randint(1, writes)} {step.removeprefix('kill ')}"
    return step


def _apply_options(dice, profiles, applied):
    profile = dice.choice(profiles)
    options = f" --profile {profile}" if profile else ""
    if dice.random() < (0.5 if applied else 0.25):
        options += f" --only {','.join(dice.sample(ONLY, dice.choice((1, 1, 2))))}"
    return options + " --persist" * (dice.random() < 0.15)
