"""What `tune` concludes from written times, alerts and log records."""

import json
import random

import pytest
from product import PROJECT, run

SCRIPTS = PROJECT / "scripts"
QUIET = [1.01, 0.99, 1.005]


def jq(program, records, *options):
    text = "".join("\x1f".join(map(str, record)) + "\n" for record in records)
    done = run("jq", "-L", SCRIPTS, "-Rsr", *options, program, input=text)
    assert done.stderr == ""
    return done.stdout


def standings(twin, **ratios):
    """By name: speedup, spread, and the words that hold."""
    pairs = [
        ("pair", name, 1, ratio * 1000, 1000)
        for name, each in (ratios | {"twin": twin}).items()
        for ratio in each
    ]
    text = jq('include "core/records"; include "tune/decide"; records | of_type("pair") | standings', pairs)
    rows = [line.split("\t") for line in text.splitlines()]
    return {row[0]: (float(row[1]), float(row[2]), set(row[5].split())) for row in rows}


@pytest.mark.parametrize(
    ("twin", "ratios", "words"),
    [
        (QUIET, [1.10, 1.11, 1.09], {"gain", "settled"}),
        (QUIET, [1.30], set()),
        (QUIET, [1.30, 1.31], set()),
        (QUIET, [0.99], {"settled"}),
        (QUIET, [1.00, 1.005, 0.995], {"settled"}),
        ([1, 1, 1], [1.045] * 6, {"borderline"}),
        (QUIET, [1.055, 1.06, 1.05, 1.055, 1.056, 1.054], {"gain", "borderline"}),
        ([1.08, 0.93, 1.05], [1.06, 1.06, 1.06], {"borderline"}),
        (QUIET, [0.95, 1.08, 1.20], set()),
        (QUIET, [1.10, 1.11, 0.60, 1.09, 1.10], {"gain", "settled"}),
        (QUIET, [1.00, 1.01, 1.90, 0.99, 1.00], {"settled"}),
    ],
)
def test_a_gain_must_clear_the_floor_the_noise_and_its_own_scatter(twin, ratios, words):
    assert standings(twin, it=ratios)["it"][2] == words


def test_the_noise_includes_a_steady_difference_between_twins():
    found = standings([1.02] * 3, it=[1.2] * 3)
    assert found["twin"][1] == pytest.approx(0.02, abs=0.001)
    assert found["it"][:2] == pytest.approx((1.2, 0.036), abs=0.001)


@pytest.mark.parametrize(("speedup", "gains"), [(1.0, False), (1.10, True)])
def test_on_a_noisy_machine_a_verdict_is_right_or_calls_for_another_process(speedup, gains):
    """Each process is off by about 1%, and each repeat by 1.5% more."""
    draw = random.Random(1)

    def ratios(true, count):
        bias = draw.gauss(1, 0.01)
        return [true * bias * draw.gauss(1, 0.015) for _ in range(count)]

    for _ in range(5):
        found = standings(ratios(1, 3), **{f"c{at}": ratios(speedup, 6) for at in range(8)})
        final = [
            words for name, (_, _, words) in found.items() if name != "twin" and "borderline" not in words
        ]
        assert len(final) >= 4
        assert {"gain" in words for words in final} == {gains}


def candidate(name, speedup="", *more, kind="same", group="", gain=True, failed="", skipped=""):
    standing = "gain" if gain and speedup else ""
    fields = (name, kind, group, name, "", skipped, "", "", "", failed, speedup, 0.02, 3, standing, "")
    return [("candidate", *fields), ("set", f"key.{name}", "yes"), *more]


def result(*candidates, together=None):
    records = [("run", "host", 60, 50, "a.yaml", 1, 0.01, "true"), ("baseline", 1, 1, 1, 1, 1, 1, "7", "")]
    records += [record for each in (*candidates, together or candidate("together")) for record in each]
    found = json.loads(jq('include "tune/result"; document({}; null; null; "")', records))
    found["why_not"] = {each["name"]: each["why_not"] for each in found["candidates"]}
    found["recommended"] = [each["name"] for each in found["candidates"] if each["recommended"]]
    return found


LOST = ("lost", "", 2, "1:77", "late attack")
FEWER_RECORDS = ("log", "", "dns", 100, 90)


def test_a_candidate_that_loses_an_alert_or_a_record_is_refused_however_fast():
    found = result(
        candidate("a", 2, LOST),
        candidate("b", 2, FEWER_RECORDS),
        candidate("c", 2, LOST, kind="trade-off"),
        candidate("d", 2, FEWER_RECORDS, kind="trade-off"),
    )
    assert (found["recommended"], found["together"], found["speedup"]) == (["d"], None, 1)
    assert found["candidates"][0]["lost_signatures"] == [
        {"gid": 1, "sid": 77, "signature": "late attack", "alerts": 2}
    ]
    assert "dns records" in found["why_not"]["b"]


@pytest.mark.parametrize(("later", "chosen"), [(1.09, "a"), (1.12, "a"), (1.20, "b")])
def test_of_rivals_the_earlier_stands_unless_another_is_clearly_faster(later, chosen):
    found = result(candidate("a", 1.10, group="g"), candidate("b", later, group="g"))
    assert found["recommended"] == found["together"]["names"] == [chosen]


@pytest.mark.parametrize(("both", "chosen"), [(1.12, ["both"]), (1.06, ["a", "b"])])
def test_a_bundle_takes_the_place_of_its_parts_unless_one_is_clearly_faster(both, chosen):
    parts = candidate("a", 1.15, group="g"), candidate("b", 1.06, group="h")
    found = result(candidate("both", both, group="g h"), *parts, together=candidate("together", 1.2))
    assert found["recommended"] == chosen


def test_the_speedup_is_that_measured_of_the_winners_together():
    found = result(candidate("a", 1.1), candidate("b", 1.2), together=candidate("together", 1.25))
    assert (found["recommended"], found["together"]["names"], found["speedup"]) == (
        ["a", "b"],
        ["a", "b"],
        1.25,
    )


@pytest.mark.parametrize(
    ("together", "why"),
    [
        (candidate("together", 1.4, LOST), "loses 2"),
        (candidate("together", 1.1), "slower than the best"),
        (candidate("together", failed="Suricata ended"), "Suricata ended"),
        (candidate("together"), "budget ended"),
    ],
)
def test_where_the_winners_fail_together_only_the_best_is_recommended(together, why):
    found = result(candidate("a", 1.1), candidate("b", 1.2), together=together)
    assert (found["recommended"], found["speedup"]) == (["b"], 1.2)
    assert found["together"]["settings"] == {"key.b": "yes"}
    assert why in found["why_not"]["a"]


def test_what_was_not_measured_is_listed_apart():
    found = result(
        candidate("a"), candidate("b", skipped="in force"), candidate("c", failed="Suricata ended")
    )
    assert [each["name"] for each in found["untried"] + found["skipped"]] == ["a", "b"]
    assert found["why_not"] == {"c": "Suricata ended."}


def differences(kind, first, later, own, env):
    """What the guard says, from the count of one alert or type in each run."""
    key = "1:77 {TCP} a b" if kind == "alert" else kind
    runs = [(f"baseline{at} 1", count) for at, count in enumerate(first)]
    runs += [("baseline0 2", count) for count in later] + [("it 1", count) for count in own]
    line = "alert" if kind == "alert" else "log"
    text = "".join(f"run\t{name}\n" + f"{line}\t{key}\t{count}\tx\n" * bool(count) for name, count in runs)
    done = run("awk", "-f", SCRIPTS / "tune/guard.awk", input=text, env=env)
    assert done.stderr == ""
    return done.stdout.split("\x1f")[:3:2] if done.stdout else None


@pytest.mark.parametrize(
    ("kind", "first", "later", "own", "expected"),
    [
        ("alert", [1, 1], [1, 1], [0, 0], ["lost", "1"]),
        ("alert", [3, 3], [3, 3], [1, 1], ["lost", "2"]),
        ("alert", [1, 1], [1, 1], [2, 2], None),
        # The baseline does not repeat these.
        ("alert", [1, 0], [1, 1], [0, 0], None),
        ("alert", [1, 1], [1, 0], [0, 0], None),
        # A dataset lets these fire once in each process.
        ("alert", [1, 1], [0, 0], [1, 0], None),
        ("alert", [1, 1], [0, 0], [0, 0], ["lost", "1"]),
        ("dns", [500, 500], [500], [500], None),
        ("dns", [500, 500], [500], [499], ["log", "dns"]),
        ("dns", [500, 500], [500], [0], ["log", "dns"]),
        ("dns", [0, 0], [0], [5], ["log", "dns"]),
        ("flow", [500, 500], [500], [502], None),
        ("flow", [500, 500], [500], [450], ["log", "flow"]),
        ("stats", [1, 1], [1], [4], None),
    ],
)
def test_only_what_the_baseline_repeats_is_owed(awk, kind, first, later, own, expected):
    assert differences(kind, first, later, own, awk) == expected


def test_alerts_are_counted_by_rule_and_flow_in_either_direction(awk, tmp_path):
    line = "TIME  [**] [1:77:2] a [b] [**] [Classification: (null)] [Priority: 3] {{TCP}} {} -> {}\n"
    ends = [("a:1", "b:2"), ("b:2", "a:1"), ("a:9", "b:2")]
    (tmp_path / "guard").write_text("".join(line.format(*each) for each in ends))
    done = run("awk", "-f", SCRIPTS / "tune/digest.awk", tmp_path / "guard", env=awk)
    assert sorted(done.stdout.splitlines())[:2] == [
        "alert\t1:77 {TCP} a:1 b:2\t2\ta [b]",
        "alert\t1:77 {TCP} a:9 b:2\t1\ta [b]",
    ]


def test_a_key_under_outputs_finds_its_places_in_any_configuration():
    values = {
        "outputs.0.eve-log.enabled": "no",
        "outputs.0.eve-log.types.0": "flow",
        "outputs.2.eve-log.enabled": "true",
        "outputs.2.eve-log.types.0.dns.enabled": "no",
        "outputs.2.eve-log.types.10": "flow",
        "outputs.11.eve-log.enabled": "yes",
        "outputs.11.eve-log.types.0.dns.version": "2",
    }
    keys = [
        "outputs.eve-log.types.flow.enabled",
        "outputs.eve-log.types.dns.enabled",
        "outputs.fast.a",
        "mpm-algo",
    ]
    settings = json.dumps(dict.fromkeys(keys))
    program = f'include "parse/output-keys"; {settings} | with_positions({json.dumps(values)})'
    assert list(json.loads(jq(program, []))) == [
        "outputs.2.eve-log.types.10.flow.enabled",
        "outputs.11.eve-log.types.0.dns.enabled",
        "mpm-algo",
    ]
