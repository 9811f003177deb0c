"""What must hold after each step, given all the steps before it.

A value set by hand may go only by what would lose it without suritune, or by an `apply` that shows it.
A `revert` of that run must then bring it back. After a full revert, all else is as it was at the start.
"""

import re
from dataclasses import dataclass, field

from apply.fake_suricata import CONFIG
from apply.fake_traffic import splits_flows
from apply.sequences.observe import FOLDER, Fault, announces, differing, text_of

JOURNAL = "var/lib/suritune/journal"


def _journalled(now):
    """For each run in the journal: nothing for an apply, and for a revert how many runs it leaves."""
    return re.findall(r"(?m)^run(?:\t[^\t\n]*){3}(?:\t(\d+))?\t\.$", text_of(now.get(JOURNAL)))


@dataclass
class Run:
    """An `apply` that has not been reverted."""

    owes: dict = field(default_factory=dict)  # values set by hand that it replaced
    wrote: dict = field(default_factory=dict)
    is_profile: bool = False  # a whole one, carried out to its end


class Oracle:
    def __init__(self, start, by_hand):
        self.start, self.now = start, start
        self.tuned_by_hand = bool(by_hand)
        self.held = {name: start.get(name) for name in by_hand}
        self.runs = []
        # What a full revert may leave, where that is not just the value at the start.
        self.allowed = {}
        self.split_by_itself = False
        # The operator's own suricata.yaml, and each line written by hand with the copy that has it.
        self.own_yaml, self.shares_includes = text_of(start[CONFIG]), False
        self.lines, self.line_of, self.words, self.audited = {}, {}, {}, None

    def _allow(self, name, value):
        self.allowed[name] = [*self.allowed.get(name, [self.start.get(name)]), value]

    def _release(self, name):
        for values in self.held, *(run.owes for run in self.runs):
            values.pop(name, None)

    def lost(self, names, after):
        """The kernel, a driver or Suricata has given these settings values of its own."""
        for name in names:
            self._release(name)
            self._allow(name, after.get(name))

    def edited(self, edit, after, drivers_own=(), hinted=()):
        changed = differing(self.now, after)
        aimed_at = {name: after.get(name) for name in changed if re.fullmatch(edit.names, name)} | edit.keys
        side_effects = {name for name in changed - aimed_at.keys() if not name.startswith(FOLDER)}
        if moved := sorted(name for name in side_effects if name.startswith("yaml ")):
            raise Fault(f"an edit changed other keys: {self._changes(moved, self.now, after)}")
        self.lost(side_effects, after)
        for name, value in aimed_at.items():
            self.lines.pop(self.line_of.pop(name, None), None)
            # Nobody could tell such a value from the one that suritune or the driver wrote.
            if name in drivers_own or any(
                run.wrote.get(name, ...) == value for run in self.runs if not edit.keys
            ):
                self.lost([name], after)
                continue
            if edit.shares_includes:
                self._allow(name, value)
                self.line_of[name] = edit.text
            elif name in hinted:
                self._allow(name, value)
            else:
                self.allowed[name] = [value]
            self._release(name)
            self.held[name], self.words[name] = value, edit.words
        if edit.text:
            self.lines[edit.text] = None
        if edit.rewrite:
            self.own_yaml = edit.rewrite(self.own_yaml)
        self.shares_includes |= edit.shares_includes
        return aimed_at.keys()

    def commanded(self, words, status, output, after):
        """Follows `apply` or `revert`. A status below 0 is a kill, after which values may be owed."""
        count, earlier = _journalled(after).count(""), len(self.runs)
        if words[0] == "revert" and status == 0:
            # After a revert that was killed, --last finishes that one.
            unfinished = "".join(_journalled(self.now)[-1:])
            left = int(unfinished or max(earlier - 1, 0)) if "--last" in words else 0
            if count != left:
                raise Fault(f"revert left {count} of {earlier} runs in the journal")
        while len(self.runs) > count:
            self.held |= self.runs.pop().owes
        changed = differing(self.now, after)
        if count > earlier:
            is_profile = status == 0 and "--only" not in words and "Profile basic" not in output
            self.runs.append(Run(wrote={name: after.get(name) for name in changed}, is_profile=is_profile))
            if status < 0:
                self.runs[-1].wrote |= self._switches_not_reached(output, changed)
        if words[0] == "revert" and status < 0:
            for run in self.runs:
                run.is_profile = False
        self._find_copies(output, after)
        for name in changed & self.held.keys() if self.runs else ():
            shown = count > earlier and announces(output, name, after.get(name))
            if after.get(name) != self.held[name] and (shown or status < 0):
                self.runs[-1].owes[name] = self.held.pop(name)

    def _switches_not_reached(self, output, changed):
        """A documented limit: the journal has what a killed run meant to write, and not how far it came."""
        switches = (name for name in self.now if re.search(" (features|pause|coalesce) ", name))
        on = (name for name in switches if self.now[name] is True and name not in changed)
        return {name: None if " features " in name else False for name in on if announces(output, name, True)}

    def _find_copies(self, output, after):
        for line in [
            line for line, copy in self.lines.items() if not copy and not self._is_live(line, after)
        ]:
            named = (path for path in after if f"/{path}" in output and line in text_of(after[path]))
            if copy := next(named, None):
                self.lines[line] = copy
                for name in [name for name, its_line in self.line_of.items() if its_line == line]:
                    self._release(name)

    @staticmethod
    def _is_live(line, now):
        read = CONFIG + text_of(now[CONFIG])
        files = (path for path in now if path.startswith(f"{FOLDER}/") and path.split("/")[-1] in read)
        return any(line in text_of(now[path]) for path in files)

    def check(self, root, now, event=False, aimed_at=()):
        """An `event` is a step that suritune did not take."""
        before, self.now = self.now, now
        if any(card.hung for card in root.cards.values()):
            raise Fault("a card hangs")
        self._check_flows(root, event)
        if event:
            self._check_profile(before, aimed_at)
        gone = [name for name, value in self.held.items() if now.get(name) != value]
        hidden = [name for name in gone if name.startswith("yaml ")]
        if lost := [name for name in gone if name not in hidden]:
            raise Fault(f"set by hand, and gone: {self._changes(lost, self.held, now)}")
        self._check_lines()
        self._check_audit(root, hidden)

    def _check_flows(self, root, event):
        process = root.suricata
        split = (
            [port for port in process["fanout"] if splits_flows(process, port, root.cards[port])]
            if process
            else []
        )
        stored = any(run.is_profile for run in self.runs)
        # Tuning by hand does not outlast an event, even if that shows only when Suricata next starts.
        if (
            event
            and self.tuned_by_hand
            and not stored
            and (not root.card.symmetric() or root.card.steers_flows())
        ):
            self.split_by_itself = True
        if split and (stored or not self.split_by_itself):
            raise Fault(f"flows are split on {split[0]}, with {process['fanout'][split[0]]}")

    def _check_profile(self, before, aimed_at):
        """The queues and interrupts that a profile set outlast an event."""
        if not (self.runs and self.runs[-1].is_profile):
            return
        wrote = self.runs[-1].wrote
        ours = [name for name in wrote if re.search(" (channels|irq_cpus) ", name) and name not in aimed_at]
        if lost := [name for name in ours if before.get(name) == wrote[name] != self.now.get(name)]:
            raise Fault(f"half a profile is left: {self._changes(lost, wrote, self.now)}")

    def _check_lines(self):
        owed = {self.line_of.get(name) for run in self.runs for name in run.owes}
        for line, copy in self.lines.items():
            there = line in text_of(self.now.get(copy)) if copy else self._is_live(line, self.now)
            if not there and line not in owed:
                raise Fault(f"written by hand, and in no file that is read or was named: {line!r}")
        rest = iter(text_of(self.now[CONFIG]).splitlines())
        if lost := [line for line in self.own_yaml.splitlines() if line not in rest]:
            raise Fault(f"suricata.yaml has lost the line {lost[0]!r}")

    def _check_audit(self, root, hidden):
        files = (hidden, {path: value for path, value in self.now.items() if path.startswith(FOLDER)})
        if not hidden or not root.suricata or files == self.audited:
            return
        results = root.audit("--only", "suricata")["results"]
        findings = [each["found"] for each in results if each["verdict"] in ("fail", "warn")]
        for name in hidden:
            if not any(all(word in found for word in (*self.words[name], "edit")) for found in findings):
                change = self._changes([name], self.held, self.now)
                raise Fault(f"an edit is not in force, and the audit does not name it: {change}")
        self.audited = files

    def check_all_is_back(self):
        if text_of(self.now[CONFIG]) != self.own_yaml and not self.shares_includes:
            raise Fault("after a full revert, suricata.yaml is not the operator's own text")
        copies = [f"{copy}/" for copy in self.lines.values() if copy]

        def is_back(name):
            if name == CONFIG or name.startswith(f"{FOLDER}/") and self.shares_includes:
                return True
            if name not in self.start and any(copy.startswith(f"{name}/") for copy in copies):
                return True
            return self.now.get(name) in self.allowed.get(name, [self.start.get(name)])

        if left := sorted(name for name in self.start | self.now | self.allowed if not is_back(name)):
            wanted = self.start | {name: values[0] for name, values in self.allowed.items()}
            raise Fault(f"after a full revert, not as at the start: {self._changes(left, wanted, self.now)}")

    @staticmethod
    def _changes(names, old, new):
        def shown(value):
            return (text_of(value).strip() or str(value))[:40]

        return "; ".join(f"{name}: {shown(old.get(name))} -> {shown(new.get(name))}" for name in names[:6])
