"""The highest rate at which a contender loses nothing, by a search in the manner of RFC 2544."""

import math
from contextlib import ExitStack
from dataclasses import dataclass, field

from rig.sender import BATCH, PARTS, ahead_of_all_else

from .definition import Variant
from .entrant import FLOW_SECONDS, SENDER_CPU, SURICATA_CPU, Entrant, finish, new_flows, on_the_senders_cpu
from .field import FieldSensor, first_replay
from .mix import Mix
from .results import Run
from .trial import resident_bytes

# Rates are the rungs of a ladder, each this much above the last.
STEP = 1.03
LEAST_PPS = 10_000
# Of the rate that would take the whole CPU: a mix's peak is above its mean.
FIRST_GUESS = 0.8
FIRST_STRIDE, LATER_STRIDE = 4, 1
# A sender that is this far behind has not offered the rate.
MOST_LATE = 0.02
# Linux drops a packet that arrives just as a timer closes a TPACKET v3 block, however empty the ring is.
MOST_DROPPED = 0.0001


def rung_of(pps: float) -> int:
    return max(round(math.log(pps / LEAST_PPS, STEP)), 0)


@dataclass
class Search:
    """Strides from a guess, ever further, until one rate holds and one fails. Then it halves the gap."""

    rung: int
    stride: int
    held: int | None = None
    failed: int | None = None
    probes: list[Run] = field(default_factory=list)

    @property
    def pps(self) -> int:
        return round(LEAST_PPS * STEP**self.rung)

    @property
    def is_over(self) -> bool:
        return self.failed == (0 if self.held is None else self.held + 1)

    def add(self, probe: Run) -> None:
        """`lost` is why the probe failed, if it did. A late sender gets one second try."""
        again = probe["lost"] == "sender" and all(each["lost"] != "sender" for each in self.probes)
        self.probes.append(probe)
        if again:
            return
        self.held, self.failed = (self.held, self.rung) if probe["lost"] else (self.rung, self.failed)
        if self.held is not None and self.failed is not None:
            self.rung = (self.held + self.failed) // 2
        else:
            self.rung = max(self.rung + (-self.stride if probe["lost"] else self.stride), 0)
            self.stride *= 2

    def outcome(self) -> Run:
        """The fastest probe that held, or the last with a rate of 0, and what stopped the next rate."""
        held, failed = (
            [each for each in self.probes if bool(each["lost"]) == lost] for lost in (False, True)
        )
        best = held[-1] if held else failed[-1] | {"pps": 0}
        return {key: value for key, value in best.items() if key != "lost"} | {"limit": failed[-1]["lost"]}


def probe(entrant: Entrant, mix: Mix, pps: int, ceiling: bool = False) -> Run:
    """One replay, which ends early once it has failed. `sent` is the whole mix, even for a ceiling."""
    sleeps: list[int] = []

    def go_on(_parts: int, late: float) -> bool:
        sleeps.append(entrant.sleeps())
        return sleeps[-1] > sleeps[-2] and late <= MOST_LATE

    draw = new_flows(mix.capture, [entrant])
    with entrant.awake():
        with entrant.counting() as counts:
            sleeps.append(entrant.sleeps())
            late = mix.capture.replay([entrant.feed], pps, mix.bypassable if ceiling else None, go_on)
        memcap_hits = entrant.memcap_hits()
    losses = {
        "drops": counts["drops"] > MOST_DROPPED * counts["arrived"],
        "backlog": len(set(sleeps)) < len(sleeps),
        "memcap": memcap_hits,
        "sender": late > MOST_LATE,
    }
    return counts | {
        "pps": pps,
        "lost": next((cause for cause, seen in losses.items() if seen), None),
        "sent": len(mix.capture),
        "sender_late": round(late, 4),
        "memcap_hits": memcap_hits,
        "draw": draw,
    }


def unharmed_probe(entrant: Entrant, mix: Mix, pps: int, ceiling: bool) -> Run:
    """Earlier flows may still hold memory. A memcap counts only against a new Suricata."""
    first = probe(entrant, mix, pps, ceiling)
    if not first["memcap_hits"]:
        return first
    entrant.restart()
    first_replay(entrant, mix, ceiling)
    return probe(entrant, mix, pps, ceiling) | {"restarted": True}


class SearchSensor(FieldSensor):
    procedure = (
        "Each contender is the stock file with its settings, in a namespace of its own, and is loaded "
        f"once. It has one worker, all its threads are on CPU {SURICATA_CPU}, and it is paused between its "
        f"probes. The sender and the kernel's receive path have CPU {SENDER_CPU}, at real-time priority. A "
        f"probe replays the whole mix as new flows, in batches of {BATCH}, with the capture's timing sped "
        f"up to a mean rate. Flows time out after {FLOW_SECONDS} s, or 1 s once closed. A probe holds if "
        f"at most {MOST_DROPPED:.2%} is dropped, no memcap is hit, the worker empties its ring in each of "
        f"{PARTS} equal parts of the time, and the sender is at most {MOST_LATE:.0%} late. Contenders take "
        "turns probe by probe, and each round starts one later. A search ends with a rate that held and "
        f"one {STEP - 1:.0%} higher that did not. A run gives the figures, alerts and log records of the "
        "probe that held. CPU time is that of all threads."
    )

    def measure_all(self, variants: list[Variant], repetitions: int) -> list[Run]:
        with ExitStack() as stack:
            entrants = self.load(stack, variants)
            with on_the_senders_cpu(), ahead_of_all_else():
                rounds = self.search(variants, entrants, repetitions)
            resident = {name: resident_bytes(entrant.suricata) for name, entrant in entrants.items()}
            finish(entrants.values())
        runs = []
        for searches in rounds:
            for variant in variants:
                entrant, search = entrants[variant.name], searches[variant.name]
                best = search.outcome()
                logged = entrant.ledger.of(best["draw"], self.mix(variant).answer["planted"])
                more = {"resident_bytes": resident[variant.name], "xdp": entrant.has_xdp}
                beside = {"probes": search.probes, "settings": entrant.set_up.described()}
                runs.append({"variant": variant.name} | best | logged | more | beside)
        return runs

    def search(
        self, variants: list[Variant], entrants: dict[str, Entrant], repetitions: int
    ) -> list[dict[str, Search]]:
        guesses = {
            each.name: FIRST_GUESS * first_replay(entrants[each.name], self.mix(each), each.ceiling)
            for each in variants
        }
        rounds = []
        for turn in range(repetitions):
            stride = LATER_STRIDE if turn else FIRST_STRIDE
            searches = {name: Search(rung_of(pps), stride) for name, pps in guesses.items()}
            for mix in dict.fromkeys(map(self.mix, variants)):
                own = [each for each in variants if each.mix == mix.name]
                order = own[turn % len(own) :] + own[: turn % len(own)]
                while open_searches := [each for each in order if not searches[each.name].is_over]:
                    for variant in open_searches:
                        search = searches[variant.name]
                        search.add(unharmed_probe(entrants[variant.name], mix, search.pps, variant.ceiling))
                print(f"  round {turn + 1} of {repetitions}: {mix.name} is done", flush=True)
            guesses = {name: max(search.outcome()["pps"], LEAST_PPS) for name, search in searches.items()}
            rounds.append(searches)
        return rounds
