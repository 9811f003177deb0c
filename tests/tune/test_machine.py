"""The CPUs and the memory that `tune` takes, and the candidates that it leaves out."""

import json

import pytest
from product import PROJECT, assert_refused, run, shell

CHOOSE = f"""
source '{PROJECT}/scripts/core/base.sh'; import tune/machine
taskset() {{ echo "on $2" >&3; }}; renice() {{ echo "nice $2" >&3; }}; tune_note() {{ echo "$1"; }}
choose_cpus "$@" 3>&1
echo "lanes ${{LANES[*]}}"
"""


def write(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(f"{text}\n")
    return {"SURITUNE_ROOT": str(root)}


def choose(root, workers, isolated=""):
    """On four cores whose siblings are four apart."""
    cpus = "sys/devices/system/cpu"
    files = {f"{cpus}/cpu{cpu}/topology/thread_siblings_list": f"{cpu % 4},{cpu % 4 + 4}" for cpu in range(8)}
    files |= {
        f"{cpus}/online": "0-7",
        f"{cpus}/isolated": isolated,
        "proc/self/status": "Cpus_allowed_list:\t0-7",
    }
    for at, (name, allowed) in enumerate([("FM#01", "0"), *(("W#01-eth1", each) for each in workers)]):
        files |= {
            f"proc/9/task/{at}/comm": name,
            f"proc/9/task/{at}/status": f"Cpus_allowed_list:\t{allowed}",
        }
    return run("bash", "-c", CHOOSE, "bash", *["9"] * bool(workers), env=write(root, files))


@pytest.mark.parametrize(
    ("workers", "isolated", "expected"),
    [
        ([], "", ["on 0,1,2,3,4,5,6,7", "lanes 7 6 5 4"]),
        (["2", "7"], "", ["on 0,1,4,5", "nice 19", "lanes 5 4"]),
        (["2-3"], "1-3", ["on 0,4", "nice 19", "lanes 4"]),
        (["0-7"], "", ["on 7,6", "nice 19", "lanes 7 6"]),
    ],
)
def test_it_keeps_off_the_cores_of_workers(tmp_path, workers, isolated, expected):
    lines = choose(tmp_path, workers, isolated).stdout.splitlines()
    assert ("not pinned" in lines[0]) == (workers == ["0-7"])
    assert lines[-len(expected) :] == expected


def test_it_refuses_where_workers_have_every_core(tmp_path):
    assert_refused(choose(tmp_path, ["0", "1", "6", "7"]), "every core")


@pytest.mark.parametrize(("limit", "spare_mib"), [("max", 8192 - 1024), (2 << 30, 2048 - 1024 - 512)])
def test_spare_memory_is_less_a_reserve_and_within_the_control_group(tmp_path, limit, spare_mib):
    files = {
        "proc/meminfo": f"MemTotal: {20 << 20} kB\nMemAvailable: {8 << 20} kB",
        "proc/self/cgroup": "0::/a/b",
        "sys/fs/cgroup/a/memory.max": limit,
        "sys/fs/cgroup/a/memory.stat": f"anon {1 << 30}",
    }
    assert (
        int(shell("import tune/machine; spare_memory it; echo $it", env=write(tmp_path, files)))
        == spare_mib << 20
    )


CANDIDATES = """
import tune/candidates
TUNE=$1 COMMAND_LINE_KEYS=$4 RULES=$1/rules
OPTION[only]=$2 BASELINE=([major]=$3 [hyperscan]=yes)
read_candidates
printf %s "${CANDIDATE["$2/skipped"]}${VARIANT["$2/records"]-}" | tr '\\037\\n' ' ;'
"""
TLS = "app-layer.protocols.tls.encryption-handling"
EVE = {"outputs.0.eve-log.enabled": "yes"}


@pytest.mark.parametrize(
    ("name", "major", "values", "expected"),
    [
        ("hyperscan", 7, {"mpm-algo": "auto"}, "it is already set"),
        ("hyperscan", 7, {"mpm-algo": "ac"}, "set mpm-algo hs;"),
        ("buffered-logs", 7, EVE, "it needs Suricata 8"),
        ("buffered-logs", 8, {}, "the eve-log output is off"),
        (
            "buffered-logs",
            8,
            EVE | {"outputs.0.eve-log.buffer-size": "1 MiB"},
            "set heartbeat.output-flush-interval 1;",
        ),
        ("threaded-logs", 7, EVE | {"outputs.0.eve-log.threaded": "true"}, "it is already set"),
        (
            "threaded-logs",
            7,
            EVE | {"outputs.0.eve-log.filetype": "redis"},
            "it needs outputs.eve-log.filetype to be regular",
        ),
        ("bypass-encrypted", 7, {}, f"set {TLS} bypass;set stream.bypass yes;set stream.reassembly.depth 0;"),
        ("bypass-encrypted", 7, {"stream.bypass": "true"}, f"set {TLS} bypass;"),
        ("bypass-encrypted", 8, {TLS: "bypass"}, f"set {TLS.replace('tls', 'ssh')} bypass;"),
        ("bypass-depth", 7, {"stream.reassembly.depth": "512kb"}, "set stream.bypass yes;"),
        (
            "bypass-depth",
            7,
            {"stream.reassembly.depth": "0", "stream.bypass": "yes"},
            "set stream.reassembly.depth 1mb;",
        ),
        ("prefilter", 7, {}, "detect.prefilter.default is given with --set, which no file can override"),
    ],
)
def test_a_candidate_changes_only_what_is_not_in_force(tmp_path, name, major, values, expected):
    (tmp_path / "values.json").write_text(json.dumps(values))
    assert shell(CANDIDATES, tmp_path, name, major, "detect.prefilter.default") == expected
