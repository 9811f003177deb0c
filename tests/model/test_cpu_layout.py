"""The rules of a CPU layout, on generated and recorded machines."""

import itertools
import json
import random

import pytest
from product import RECORDED, as_json, assert_refused, facts, needs_recorded, suritune

from model.files import expand
from model.hardware import Hardware

TUNED = ["single-queue", "symmetric-rss", "per-cpu"]
# The layout is whole whichever steps are asked for, and judging one id is quicker than judging all.
LAYOUT_ONLY = ["--only", "hardware.sockets"]


def assert_rules(plan, hardware, reserved=()):
    online = hardware.cpus()
    core_of = {cpu: core for cores in hardware.cores.values() for core in cores for cpu in core}
    housekeeping, isolated = set(plan["housekeeping"]), set(plan["isolated"])
    assert sorted([*housekeeping, *isolated, *reserved]) == online
    assert online[0] in housekeeping
    roles = []
    for port in plan["interfaces"]:
        workers, irqs, node = port["worker_cpus"], port["irq_cpus"], hardware.cards[port["name"]]
        assert port["node"] == node
        assert workers and {*workers, *irqs} <= set(hardware.cpus(node)) & isolated
        assert max(workers) < len(online), "Suricata ignores such a CPU"
        assert any(housekeeping >= set(core) for core in hardware.cores[node])
        assert len(irqs) == port["queues"] <= 256 and port["threads"] == len(workers) <= 256
        roles += workers
        if plan["profile"] == "single-queue":
            assert port["queues"] == 1
            roles += core_of[irqs[0]]
        elif plan["profile"] == "symmetric-rss":
            assert irqs == [workers[(queue + 1) % len(workers)] for queue in range(len(workers))]
        else:
            assert len(irqs) == len(workers) and all(workers[cpu % len(workers)] == cpu for cpu in irqs)
    assert len(roles) == len(set(roles))


def has_room(hardware, profile, reserved):
    for node in set(hardware.cards.values()):
        free = [core for core in hardware.cores[node] if not set(core) & set(reserved)]
        free = [core for core in free if min(core) < len(hardware.cpus())]
        ports = list(hardware.cards.values()).count(node)
        if len(free) < 1 + ports * (2 if profile == "single-queue" else 1):
            return False
    return True


def generated(seed):
    chance = random.Random(seed)
    nodes = sorted(chance.sample(range(12), chance.randint(1, 8)))
    threads = chance.choice([1, 2, 2, 4])
    cores = 1024 // threads // len(nodes) if seed % 25 == 0 else chance.randint(2, 14)
    count = len(nodes) * cores * threads
    offline = chance.sample(range(count), min(cores - 1, chance.choice([0, 0, 1, 3])))
    if seed % 10 == 3:
        offline[:1] = [0]
    hardware = Hardware.numbered(
        nodes, cores, threads, chance.choice(["block", "alternating", "adjacent"]), offline
    )
    hardware.cards = {f"eth{number}": chance.choice(nodes) for number in range(chance.randint(1, 3))}
    lowest = hardware.cpus()[0]
    others = [core for cores in hardware.cores.values() for core in cores if lowest not in core]
    reserved = chance.choice(others) if chance.random() < 0.3 else []
    return hardware, chance.choice(TUNED), chance.choice("78"), reserved


def plan_arguments(hardware, folder):
    (folder / "machine.xml").write_text(hardware.xml())
    return ["plan", "--from", folder / "machine.xml", "--interface", ",".join(hardware.cards)]


@pytest.mark.parametrize("seed", range(200))
def test_generated_machine(seed, tmp_path):
    hardware, profile, version, reserved = generated(seed)
    arguments = [*plan_arguments(hardware, tmp_path), "--profile", profile, "--suricata-version", version]
    arguments += [word for cpu in reserved for word in ("--reserve", cpu)]
    done = suritune(*arguments, *LAYOUT_ONLY, "--format", "json")
    if not has_room(hardware, profile, reserved):
        assert_refused(done, "too few cores")
    elif done.returncode and version == "7" and len(hardware.cards) > 1:
        assert_refused(done, "run one for each node, or use Suricata 8")
    else:
        assert (done.returncode, done.stderr) == (0, "")
        assert_rules(json.loads(done.stdout), hardware, reserved)


@needs_recorded
@pytest.mark.parametrize(
    ("name", "profile"),
    [(path.name, TUNED[at % 3]) for at, path in enumerate(sorted(RECORDED.glob("topologies/*")))],
)
def test_recorded_machine(name, profile, unpacked):
    found = facts(unpacked(name), "topology")

    def cores_of(cpus):
        return [
            expand(core.replace(" ", ",")) for core in {found["CPU_SIBLINGS"][cpu] for cpu in cpus.split()}
        ]

    hardware = Hardware({int(node): cores_of(cpus) for node, cpus in found["NODE_CPUS"].items()})
    known = hardware.cpus()
    hardware.cores[-1] = [[cpu] for cpu in map(int, found["CPU_SIBLINGS"]) if cpu not in known]
    nodes = sorted(set(hardware.cores) - {-1})
    hardware.cards = {f"card{node}": node for node in {nodes[0], nodes[-1]}}
    ports = ",".join(f"{port}:{node}" for port, node in hardware.cards.items())
    arguments = ["plan", "--from", unpacked(name), "--interface", ports, "--profile", profile, *LAYOUT_ONLY]
    if has_room(hardware, profile, []):
        assert_rules(as_json(*arguments), hardware)
    else:
        assert_refused(suritune(*arguments), "too few cores")


def handed_out(plan):
    """The CPUs that Suricata 7 gives each port's workers, if its configuration follows the plan's steps."""
    values = {}
    for step in plan["steps"]:
        values.setdefault((step["kind"], step["target"]), {}).update(step["values"])
    affinity = values["cpu-affinity", "suricata"]
    cpus, given = iter(expand(affinity["workers"])), {}
    for port in affinity["order"].split(","):
        given.setdefault(port, []).extend(itertools.islice(cpus, int(values["af-packet", port]["threads"])))
    return given


def paper_plan(tmp_path, cores, numbering, profile):
    hardware = Hardware.numbered([0, 1], cores, 2, numbering)
    hardware.cards = {"left": 0, "right": 1}
    plan = as_json(*plan_arguments(hardware, tmp_path), *profile, "--suricata-version", "7")
    assert_rules(plan, hardware)
    assert handed_out(plan) == {port["name"]: port["worker_cpus"] for port in plan["interfaces"]}
    return plan


def test_red_piranhas_machine_gets_that_papers_layout(tmp_path):
    plan = paper_plan(tmp_path, 18, "block", [])
    assert plan["profile"] == "symmetric-rss"
    assert plan["housekeeping"] == [0, 18, 36, 54]
    assert handed_out(plan) == {"left": expand("1-17,37-53"), "right": expand("19-35,55-71")}


def test_septuns_machine_has_no_worker_on_the_wrong_node(tmp_path):
    plan = paper_plan(tmp_path, 14, "block", ["--profile", "single-queue"])
    assert [port["irq_cpus"] for port in plan["interfaces"]] == [[1], [15]]
    assert handed_out(plan) == {"left": expand("2-13,30-41"), "right": expand("16-27,44-55")}


def test_suricata_7_on_alternating_numbers_stays_local_and_says_the_way_out(tmp_path):
    plan = paper_plan(tmp_path, 14, "alternating", [])
    assert [len(port["worker_cpus"]) for port in plan["interfaces"]] == [13, 13]
    assert any("one process for each node" in note for note in plan["notes"])
