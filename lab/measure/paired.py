"""Compare the CPU time of Suricatas that share one CPU and get the same packets at the same moments."""

from contextlib import ExitStack

from .contender import read_contender
from .definition import ExperimentError, Variant
from .entrant import SENDER_CPU, SURICATA_CPU, Entrant, finish, new_flows, on_the_senders_cpu
from .field import FieldSensor, first_replay
from .mix import Mix
from .rate_search import MOST_DROPPED
from .results import Run

# Of the CPU, for all together. A mix's peak is higher, and a stock ring is small.
LOAD = 0.4
MOST_TRIES = 4


def replay_to_all(entrants: list[Entrant], mix: Mix, pps: float) -> list[Run]:
    """A dropped packet costs no CPU time, so a replay with drops is made again, more slowly."""
    for tries in range(MOST_TRIES):
        draw, rate = new_flows(mix.capture, entrants), round(pps * 0.8**tries)
        with ExitStack() as stack:
            for entrant in entrants:
                stack.enter_context(entrant.awake())
            counts = [stack.enter_context(entrant.counting()) for entrant in entrants]
            mix.capture.replay([entrant.feed for entrant in entrants], rate)
        if all(each["drops"] <= MOST_DROPPED * each["arrived"] for each in counts):
            return [each | {"pps": rate, "sent": len(mix.capture), "draw": draw} for each in counts]
    raise ExperimentError(f"{MOST_TRIES} replays of {mix.name} all had drops: the machine is too busy")


class PairedSensor(FieldSensor):
    procedure = (
        "Each variant is the stock file with its settings, in a namespace of its own, with one worker. "
        f"All of a mix run at once on CPU {SURICATA_CPU}, and the sender on CPU {SENDER_CPU} gives each "
        f"the same packets, at a rate that takes about {LOAD:.0%} of their CPU. They take turns to be sent "
        "a batch first. A replay with drops is made again. The speed-up is the first variant's worker "
        "time over this one's."
    )

    def measure_all(self, variants: list[Variant], repetitions: int) -> list[Run]:
        runs: list[tuple[Variant, Run]] = []
        with ExitStack() as stack:
            entrants = self.load(stack, variants)
            with on_the_senders_cpu():
                for mix in dict.fromkeys(map(self.mix, variants)):
                    own = [each for each in variants if each.mix == mix.name]
                    pps = LOAD / sum(1 / first_replay(entrants[each.name], mix) for each in own)
                    for turn in range(repetitions):
                        order = own[turn % len(own) :] + own[: turn % len(own)]
                        counts = replay_to_all([entrants[each.name] for each in order], mix, pps)
                        baseline = {"baseline_cpu_ns": counts[order.index(own[0])]["worker_cpu_ns"]}
                        runs += [(each, run | baseline) for each, run in zip(order, counts, strict=True)]
            finish(entrants.values())
        return [self.completed(variant, entrants[variant.name], run) for variant, run in runs]

    def completed(self, variant: Variant, entrant: Entrant, run: Run) -> Run:
        mix = self.mix(variant)
        predicted = mix.tuned["speedup"] if read_contender(variant.contender).tuned else 1
        more = {"variant": variant.name, "predicted": predicted, "settings": entrant.set_up.described()}
        return more | run | entrant.ledger.of(run["draw"], mix.answer["planted"])
