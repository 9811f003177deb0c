"""Random sequences of apply, revert, kills, edits by hand, reboots and driver reloads, on the modelled cards.

SURITUNE_TEST_SEQUENCES=1000     how many; each family of 25 is one test, and a failure stops no other
SURITUNE_TEST_SEED=7             which ones
SURITUNE_TEST_FAMILIES=12-39     only these families, to run a part or to resume
SURITUNE_TEST_STEPS='ice stock: apply; edit ring 256; revert'     this sequence alone, as a failure prints it
SURITUNE_TEST_SCRIPTS=FOLDER     another release's scripts/
"""

import os
from pathlib import Path

import pytest
from apply.sequences import draw
from apply.sequences.walk import walk
from model.files import expand

SEED = int(os.environ.get("SURITUNE_TEST_SEED", "1"))
# Without a count: a few sequences on each of a few cards.
QUICK_SIZES = [3, 3, 3]


def families():
    if steps := os.environ.get("SURITUNE_TEST_STEPS"):
        return [pytest.param(draw.Family.parse(line), id="given") for line in steps.splitlines()]
    count = int(os.environ.get("SURITUNE_TEST_SEQUENCES", "0"))
    sizes = [
        min(draw.FAMILY_SIZE, count - first) for first in range(0, count, draw.FAMILY_SIZE)
    ] or QUICK_SIZES
    numbers = expand(os.environ.get("SURITUNE_TEST_FAMILIES", "")) or range(len(sizes))
    drawn = {
        number: draw.family(SEED, number, size) for number, size in enumerate(sizes) if number in numbers
    }
    return [pytest.param(each, id=f"{number}-{each.card}-{each.start}") for number, each in drawn.items()]


@pytest.mark.parametrize("family", families())
def test_no_sequence_splits_flows_or_loses_an_edit(family, scripts, tmp_path, tmp_path_factory, request):
    scripts = Path(os.environ.get("SURITUNE_TEST_SCRIPTS", scripts)).resolve()
    outcome = walk(family, tmp_path, scripts, tmp_path_factory.getbasetemp() / "suricata-answers")
    counts = {"sequences drawn": len(family.sequences), "sequences passed": outcome.passed}
    request.node.user_properties.append(("sequences", counts | outcome.steps))
    reports = []
    for steps, fault, output in outcome.failures:
        reports.append(f"seed {SEED}: {fault}\n  SURITUNE_TEST_STEPS='{family.text(steps)}'")
        print(f"{reports[-1]}\n{output}")
    if reports:
        pytest.fail("\n".join(reports), pytrace=False)
    assert outcome.passed == len(family.sequences)


def test_a_seed_gives_the_same_thousand_distinct_sequences():
    drawn = [draw.family(SEED, number) for number in range(1000 // draw.FAMILY_SIZE)]
    assert len({each.text(steps) for each in drawn for steps in each.sequences}) == 1000
    assert {len(steps) for each in drawn for steps in each.sequences} == {4, 5, 6, 7, 8}
    assert draw.family(SEED, 0, 3).sequences == drawn[0].sequences[:3]
