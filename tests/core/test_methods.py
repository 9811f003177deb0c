"""A capture method is a row and files of its own, and AF_PACKET's terms stay in AF_PACKET's files."""

import json
import re
import shutil
from pathlib import Path

import pytest
from model.files import Tree
from model.sensor import Sensor
from product import PROJECT, run
from test_layout import texts

ROW = "toy\tToy\ttoy?\t{kernel}\tcapture.toy.*\tcapture.toy.taken\tcapture.toy.missed\tapart\t-\n"


def with_invented_method(folder, kernel):
    scripts = shutil.copytree(PROJECT / "scripts", folder / "scripts")
    shutil.copytree(Path(__file__).parent / "invented-method", scripts, dirs_exist_ok=True)
    with (scripts / "data/methods.tsv").open("a") as table:
        table.write(ROW.format(kernel=kernel))
    return scripts


@pytest.fixture(scope="module")
def scripts(tmp_path_factory):
    return with_invented_method(tmp_path_factory.mktemp("toy"), "yes")


def toy_sensor(folder, slots):
    sensor = Sensor.tuned()
    sensor.suricata.method = "Toy"
    sensor.suricata.config |= {"toy.0.interface": "eth1", "toy.0.slots": slots}
    return sensor.write(folder)


def answer(scripts, command, snapshot, *options):
    done = run(scripts / "suritune", command, "--from", snapshot, "--format", "json", *options)
    assert done.stderr == ""
    return json.loads(done.stdout)


def verdicts(scripts, snapshot, *options):
    return {result["id"]: result for result in answer(scripts, "check", snapshot, *options)["results"]}


def test_the_invented_method_replaces_no_file():
    folder = Path(__file__).parent / "invented-method"
    assert not {str(path.relative_to(folder)) for path in folder.rglob("*")} & set(texts())


def test_a_new_method_is_collected(scripts, tmp_path):
    tree = Tree(tmp_path / "root")
    tree.write("proc/toy", "its own state")
    tree.write("proc/900/comm", "Suricata-Main")
    tree.write("proc/900/status", "PPid:\t1\nUid:\t9\t9\nGid:\t9\t9\nCapPrm:\t0000000000003000")
    (tree.root / "proc/900/cmdline").write_text("/opt/none/suricata\0--toy=eth7\0")
    (tmp_path / "dump").write_text("toy.0.slots = 64\nother.0.slots = 64\n")
    script = """source "$1/core/base.sh"; import core/cli collect/collect; collect_snapshot suricata
        echo "${CAPTURE_INTERFACES[*]}"; cat "$SNAPSHOT/proc/toy"
        KEPT=$WORK/kept awk -f "$1/collect/suricata-config.awk" "$2" >/dev/null; cat "$WORK/kept" """
    done = run(
        "bash", "-c", script, "bash", scripts, tmp_path / "dump", env={"SURITUNE_ROOT": str(tree.root)}
    )
    assert (done.stdout.splitlines(), done.stderr) == (
        ["eth7", "its own state", "toy.0.slots = 64", "(end)"],
        "",
    )


def test_a_new_method_gets_its_own_advice_and_the_shared_but_none_of_af_packets(scripts, tmp_path):
    results = verdicts(scripts, toy_sensor(tmp_path, 64))
    assert results["suricata.toy-slots"]["verdict"] == "fail"
    assert "Set slots to 1024 in toy's entry for eth1." in json.dumps(results["suricata.toy-slots"])
    assert results["nic.pause"]["verdict"] == results["suricata.memory"]["verdict"] == "pass"
    declared = [file[:-3].replace("/", ".") for file in texts() if declares_af_packet(file)]
    for identifier in {"suricata.ring", "suricata.runmode", *declared} & set(results):
        assert results[identifier]["verdict"] == "n/a"
        assert (
            results[identifier]["found"]
            == "Suricata captures with Toy, and this check applies only to AF_PACKET"
        )
    assert [name for name, result in results.items() if "bug in suritune" in result["found"]] == []


def test_a_new_methods_advice_passes_once_followed_and_leaves_af_packet_alone(scripts, tmp_path):
    for snapshot, verdict in (toy_sensor(tmp_path, 1024), "pass"), (Sensor.tuned().write(tmp_path), "n/a"):
        assert (
            verdicts(scripts, snapshot, "--only", "suricata.toy-slots")["suricata.toy-slots"]["verdict"]
            == verdict
        )


def test_a_new_methods_rings_are_counted(scripts, tmp_path):
    report = answer(scripts, "memory", toy_sensor(tmp_path, 4096))
    ring = {"name": "eth1", "rings": 4, "slots": 4096, "mapped_bytes": 8 << 20, "allocated_bytes": 8 << 20}
    assert report["instances"][0]["interfaces"] == [ring]
    assert (report["rings_bytes"], report["fits"]) == (32 << 20, True)


def test_a_new_methods_counters_are_read_by_their_own_meaning(scripts, tmp_path):
    events = [
        {
            "timestamp": f"2026-01-01T12:00:{uptime}.000000+0000",
            "event_type": "stats",
            "stats": {"uptime": uptime, "capture": {"toy": {"taken": 900 * uptime, "missed": 100 * uptime}}},
        }
        for uptime in (10, 20)
    ]
    (tmp_path / "eve.json").write_text("".join(json.dumps(event) + "\n" for event in events))
    report = answer(scripts, "drops", tmp_path / "eve.json")
    stage = next(stage for stage in report["funnel"] if stage["stage"] == "capture-ring")
    assert report["capture_method"] == "toy"
    assert stage["lost"] * 10 == stage["packets_in"] > 0
    assert "AF_PACKET" not in json.dumps([stage, report["causes"]])


def test_a_method_that_bypasses_the_kernel_and_lacks_a_hook_is_not_guessed_at(tmp_path):
    scripts = with_invented_method(tmp_path, "no")
    (scripts / "model/methods/toy.sh").unlink()
    results = verdicts(scripts, toy_sensor(tmp_path, 4096), "--only", "nic.pause,suricata.memory")
    assert (results["nic.pause"]["verdict"], results["suricata.memory"]["verdict"]) == ("n/a", "unknown")


TERMS = {
    "ring": r"(ring|block)[-_]size|block[-_]timeout|(?<![a-z])tpacket(?!_rcv)|mmap[-_]locked|xdp-filter",
    "counters": r"afpacket",
    "fanout": r"(?<!suricata\.)(?<!pfring-)cluster[-_](type|id|flow|qm|cpu|@)",
    "section": r"af-packet",
}
# The other files that name them.
OUTSIDE = {
    "ring": """
        causes/periodic.sh causes/shared/rings.sh causes/stall.sh diagnose/side.sh parse/keys.awk
        reports/memory.jq plan/pillar.jq advice/methods/af-xdp.sh
    """,
    "counters": "drops/decoding.sh drops/forwarding.sh",
    "fanout": """
        advice/nic.sh advice/receive-side.sh apply/persist.sh causes/wrong-thread.sh diagnose/side.sh
        diagnose/config.sh drops/balance.sh
        model/layout/keep.sh model/layout/place.sh model/layout.sh model/profile.sh
        nic/queues.sh nic/rss-fields.sh nic/rss-key.sh nic/split-feed.sh
        parse/keys.awk plan/document.jq plan/include.jq
        plan/plan.sh reports/check/html.sh reports/check/running-picture.jq reports/plan/script.jq
        reports/plan/svg.jq reports/plan/text.jq
        plan/pillar.jq
    """,
    "section": """
        apply/configure.sh apply/include-undo.jq collect/hidden-edits.jq collect/public-config.awk
        collect/public-lines.awk diagnose/methods.jq parse/hidden.jq parse/include-lines.awk parse/keys.awk
        causes/stream-pool.sh suricata/ignored-keys.sh parse/log/events.awk parse/pasted/config.awk
        parse/own-file.jq plan/include.jq
        settings/include-line.sh suricata/hidden-edits.sh
        apply/port-edits.jq audit/drift-configuration.sh audit/drift.jq plan/pillar.jq
        afxdp/mode.sh afxdp/mtu.sh collect/suricata-unit.sh model/methods.jq plan/options.sh
        nic/queues.sh nic/rss-key.sh nic/split-feed.sh
    """,
}


def declares_af_packet(file):
    return re.search(r"(?m)^(recommend|cause) .* method=af-packet\b", texts()[file])


def names(terms, text):
    # A cause's `signs` quote Suricata, for the manual.
    code = re.sub(r"(?m)^\s*(#|//|import ).*|^signs=\((?s:.*?)\)$", "", text)
    return re.search(TERMS[terms], code)


@pytest.mark.parametrize("terms", TERMS)
def test_af_packets_terms_stay_in_its_files_and_those_that_declare_it(terms):
    own = r"\.\./|data/|core/methods|settings/af-packet|\w+/methods/af-packet"
    shared = [file for file in texts() if not re.match(own, file) and not declares_af_packet(file)]
    assert {file for file in shared if names(terms, texts()[file])} == set(OUTSIDE[terms].split())
