"""Takes a family's steps on fake roots, with the real commands, and has the oracle judge each."""

import re
import shutil
from collections import Counter
from copy import deepcopy
from dataclasses import dataclass, field
from pathlib import Path

from apply import fake_boot, fake_suricata
from apply.fake_root import DAY, FULL_CONSENT, FakeRoot
from apply.fake_traffic import splits_flows
from apply.sequences import edits
from apply.sequences.observe import PORT, SPARE_PORT, Fault, differing, settings
from apply.sequences.oracle import Oracle
from model.files import from_mask, ranges

KILL = Path(__file__).with_name("kill.bash")


@dataclass
class Outcome:
    passed: int = 0
    steps: Counter = field(default_factory=Counter)
    failures: list = field(default_factory=list)


def walk(family, folder, scripts, answers):
    root, by_hand = _sensor(family, folder, scripts, answers)
    outcome = Outcome()
    outcome.steps[f"start: {'stock' if family.start == 'tuned' and not by_hand else family.start}"] += 1

    def go_on(root, oracle, done):
        """The last branch takes the root itself, and the others a copy."""
        ahead = [each for each in family.sequences if each[: len(done)] == done]
        outcome.passed += done in ahead
        branches = list(dict.fromkeys(each[: len(done) + 1] for each in ahead if each != done))
        for steps in branches:
            own = root if steps == branches[-1] else root.copy(folder / f"after-{len(steps)}")
            walker = Walker(own, deepcopy(oracle), len(steps))
            try:
                outcome.steps[walker.take(steps[-1])] += 1
            except Fault as fault:
                outcome.failures.append((steps, str(fault), walker.output))
            else:
                go_on(own, walker.oracle, steps)
            if own is not root:
                shutil.rmtree(own.path)

    go_on(root, Oracle(settings(root), by_hand), ())
    shutil.rmtree(root.path)
    return outcome


def _sensor(family, folder, scripts, answers):
    """Suricata reads one of its two ports. Also gives the settings that were made by hand."""
    root = FakeRoot.stock(
        folder, scripts, dict.fromkeys((PORT, SPARE_PORT), family.card), answers, small=True
    )
    fake_suricata.stop(root.path)
    text = re.sub(rf"  - interface: {SPARE_PORT}\n(    .*\n)+", "", root.read(fake_suricata.CONFIG))
    by_hand = _tune_card(root) if family.start == "tuned" else ()
    if by_hand:
        text = text.replace("cluster_flow\n", f"cluster_qm\n    threads: {root.card.queues}\n")
    root.write(fake_suricata.CONFIG, text)
    if family.start != "idle":
        root.lose()
    fake_suricata.start(root.path, DAY)
    assert not splits_flows(root.suricata, PORT, root.card)
    return root, by_hand


def _tune_card(root):
    card = root.card
    if card.steers_flows():
        card.ethtool("--set-priv-flags", "flow-director-atr", "off")
    if card.steers_flows():
        card.ethtool("-K", "ntuple", "on")
    return [f"{PORT} key"] if edits.key(root, 0, "6d5a") and card.symmetric() else []


class Walker:
    """One step. Each kind of step returns the name under which it is counted."""

    def __init__(self, root, oracle, number):
        self.root, self.oracle, self.number, self.output = root, oracle, number, ""
        self.resets = {port: card.resets for port, card in root.cards.items()}
        self.was_watched = self._is_watched()

    def take(self, step):
        kind, *words = step.split()
        return getattr(self, kind)(*words)

    def _is_watched(self):
        return (self.root.path / "fake/active" / fake_boot.WATCHER).exists()

    def _settle(self, stirred=(), **check):
        """The watcher starts, or hears of each link that was reset; then the oracle judges."""
        if self._is_watched() and not self.was_watched:
            self.output += fake_boot.start_unit(self.root, fake_boot.WATCHER)
        else:
            for port, card in self.root.cards.items():
                if card.resets != self.resets[port] or port in stirred:
                    self.output += self.root.link_event(port)
        self._check(**check)

    def _check(self, **check):
        if crash := re.search(r".*: line \d+: .*", self.output):
            raise Fault(f"bash reports an error: {crash[0]}")
        self.oracle.check(self.root, settings(self.root), **check)

    def edit(self, kind, *arguments):
        edit = getattr(edits, kind.replace("-", "_"))(self.root, self.number, *arguments)
        if not edit:
            return "edit that could not be made"
        if kind == "top-port":
            # Suricata will turn off the offloads there that it did on the first port.
            start, features = self.oracle.start, f"{SPARE_PORT} features "
            own = (name for name in start if name.startswith(features))
            self.oracle.lost([name for name in own if name.replace(SPARE_PORT, PORT) not in start], {})
        # With every queue at its hint, nobody could tell the edit from a driver's reset.
        hinted = self._at_hints()
        drivers_own = hinted if len(hinted) == len(self.root.card.irqs()) else ()
        aimed_at = self.oracle.edited(edit, settings(self.root), drivers_own, hinted)
        self._settle([PORT] * (kind == "mtu"), event=True, aimed_at=aimed_at)
        return (
            f"edit {kind}" if aimed_at or edit.text or edit.shares_includes else "edit that changed nothing"
        )

    def _at_hints(self):
        """The interrupts that are on the CPU that the driver hints at."""
        card = self.root.card
        files = (self.root.path / f"proc/irq/{irq}/affinity_hint" for irq in card.irqs())
        hints = (file.exists() and ranges(from_mask(file.read_text())) for file in files)
        pairs = enumerate(zip(hints, card.irq_cpus(), strict=True))
        return [f"{PORT} irq_cpus {queue}" for queue, (hint, cpus) in pairs if hint == cpus]

    def _lose(self, pattern):
        after = settings(self.root)
        names = self.oracle.start | self.oracle.now | self.oracle.allowed | after
        self.oracle.lost([name for name in names if re.match(pattern, name)], after)

    def reboot(self):
        fake_boot.start_kernel(self.root)
        self._lose(f"({PORT}|{SPARE_PORT}) |proc/(?!700/)|sys/")
        self.output = fake_boot.start_units(self.root)
        self._check(event=True)
        return "reboot"

    def reload(self):
        old_index = fake_boot.reload_driver(self.root, PORT)
        self._lose(f"{PORT} |(proc|sys)/.*/{PORT}/")
        self.output = fake_boot.link_event(self.root, PORT, old_index)
        self._check(event=True)
        return "reload"

    def restart(self):
        fake_suricata.stop(self.root.path)
        fake_suricata.start(self.root.path)
        after = settings(self.root)
        self.oracle.lost([name for name in differing(self.oracle.now, after) if " " in name], after)
        self._settle(event=True)
        return "restart"

    def apply(self, *options):
        return self._command(["apply", *options])

    def revert(self, *options):
        return self._command(["revert", *options])

    def kill(self, write, *words):
        return self._command(words, f"KILL_AT={write}; source '{KILL}'")

    def _command(self, words, hook=""):
        root, name = self.root, words[0]
        # Releases whose revert asks for no consent refuse the option.
        asks = "--allow" in (root.scripts / f"commands/{name}.sh").read_text()
        consent = FULL_CONSENT[name == "revert" :] if asks else ()
        (root.path / "fake/log").write_text("")
        had_runs = len(self.oracle.runs)
        if name == "revert":
            # A documented limit: revert may take one interrupt at its hint for the driver's doing.
            for irq in self._at_hints():
                self.oracle.held.pop(irq, None)
        done = root.suritune(*words, *consent, hook=hook, start_new_session=True)
        status, self.output = done.returncode, done.stdout + done.stderr
        # Such a run has done all that it did not hold back.
        status = 0 if (name, status) == ("apply", 3) else status
        after = settings(root)
        if name == "revert" and status > 0:
            raise Fault(f"revert ended with status {status}")
        if status == 2 and (changed := differing(self.oracle.now, after)):
            raise Fault(f"a refused apply changed {sorted(changed)[:6]}")
        self.oracle.commanded(words, status, self.output, after)
        if status == 1 and len(self.oracle.runs) > had_runs:
            raise Fault("a failed apply could not undo itself")
        self._settle()
        if name == "revert" and status == 0 and not self.oracle.runs:
            self.oracle.check_all_is_back()
        if status:
            return f"{name} " + {1: "that failed and undid itself", 2: "that was refused"}.get(
                status, "killed"
            )
        if len(self.oracle.runs) == had_runs:
            return f"{name} with nothing to do"
        return " ".join([name, *(word for word in words if word in ("--only", "--last"))])
