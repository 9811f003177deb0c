"""What we choose for rings, pools and memcaps, on sensors that exist only as facts."""

import random

import pytest
from product import shell

from model.machine import Machine

MIB, GIB = 1 << 20, 1 << 30
MEMCAPS = ("flow.memcap", "stream.memcap", "stream.reassembly.memcap")

# Sizes a sensor, gives it those values, moves its load by a tenth, and sizes it again.
SIZE_TWICE = r"""
import model/memory/sizing
OPTION[memory]=$1
for ((n = 0; n < $2; n++)); do
  set_fact SURICATA s$n major "$3"
  set_fact CAPTURE eth$n suricata s$n
  set_fact CAPTURE eth$n interface eth$n
  set_fact LAYOUT_CAPTURE eth$n rate "$4"
  set_fact LAYOUT_CAPTURE eth$n threads "$5"
  set_fact PORT eth$n mtu "$6"
  for pair in "${@:7}"; do
    case $pair in
      flows=*) OPTION[flows]=${pair#*=} ;;
      *_*=*) set_fact CAPTURE eth$n "${pair%=*}" "${pair#*=}" ;;
      *) set_fact CONFIG s$n "${pair%=*}" "${pair#*=}" ;;
    esac
  done
done
show() {
  count_all_memory total
  echo "$1 ceiling $total"
  size_sensor
  for key in "${!CHOSEN[@]}"; do echo "$1 $key ${NOW[$key]}"; echo "$2 $key ${CHOSEN[$key]}"; done
}
show before chosen
for key in "${!CHOSEN[@]}"; do
  name=${key#*/}
  case $key in
    s*) set_fact CONFIG "${key%/*}" "$name" "${CHOSEN[$key]}" ;;
    *) set_fact CAPTURE "${key%/*}" "${name/-/_}" "${CHOSEN[$key]}" ;;
  esac
done
SIZING=()
[[ -z ${OPTION[flows]-} ]] || OPTION[flows]=$((OPTION[flows] * DRIFT / 100))
show after again
"""


def size(ram, rate, workers, *, instances=1, major=7, mtu=1500, drift=100, settings=()):
    pairs = [f"{key}={value}" for key, value in dict(settings).items()]
    printed = shell(SIZE_TWICE, ram, instances, major, rate, workers, mtu, *pairs, env={"DRIFT": str(drift)})
    stages = {}
    for stage, key, value in map(str.split, printed.splitlines()):
        stages.setdefault(stage, {})[key] = int(value)
    return stages


def test_a_small_virtual_machine_keeps_the_stock_memcaps():
    sized = size(GIB, 10**9, 2)
    assert [sized["chosen"][f"s0/{key}"] for key in MEMCAPS] == [128 * MIB, 64 * MIB, 256 * MIB]
    assert sized["chosen"]["eth0/tpacket"] == 3
    assert sized["after"]["ceiling"] < 0.8 * GIB


def test_a_large_server_gets_what_its_load_needs_and_no_more():
    chosen = size(1024 * GIB, 10**10, 16)["chosen"]
    assert [chosen[f"s0/{key}"] for key in MEMCAPS] == [GIB, GIB, 4 * GIB]
    assert (chosen["eth0/ring-size"], chosen["s0/flow.hash-size"]) == (32768, 524288)


def test_a_given_flow_count_wins_over_the_rate():
    assert size(1024 * GIB, 10**9, 4, settings={"flows": 8_000_000})["chosen"]["s0/flow.hash-size"] == 1 << 23


def test_an_inline_pair_gets_version_2():
    assert size(8 * GIB, 10**9, 4, major=8, settings={"copy_mode": "ips"})["chosen"]["eth0/tpacket"] == 2


def test_oversized_rings_go_before_any_memcap():
    septun = {"ring_size": 400000, "block_size": 393216, "stream.memcap": "12gb"}
    sized = size(128 * GIB, 2 * 10**10, 44, mtu=9000, settings=septun | {"stream.reassembly.memcap": "24gb"})
    assert sized["before"]["ceiling"] > 200 * GIB
    assert [sized["chosen"][f"s0/{key}"] for key in MEMCAPS[1:]] == [12 * GIB, 24 * GIB]


@pytest.mark.parametrize("seed", range(20))
def test_any_sensor_is_sized_within_its_ram_once_and_for_all(seed):
    pick = random.Random(seed).choice
    ram = pick([1, 2, 8, 64, 1024]) * GIB
    settings = pick([{}, {"flows": pick([1000, 700_000, 30_000_000])}])
    settings |= pick([{}, {key: pick(["64mb", "3gb", "24gb"]) for key in MEMCAPS}])
    settings |= pick([{}, {"ring_size": 300000}, {"max-pending-packets": 65500}])
    settings |= pick([{}, {"stream.prealloc-sessions": 10_000_000}, {"flow.prealloc": 9_000_000}])
    rate, workers = pick([1, 10, 100]) * 10**9, pick([1, 4] if ram < 8 * GIB else [4, 16, 100])
    options = {"instances": pick([1, 1, 3]), "major": pick([7, 8]), "mtu": pick([1500, 9000])}
    sized = size(ram, rate, workers, drift=pick([90, 110]), settings=settings, **options)
    before, after = sized["before"]["ceiling"], sized["after"]["ceiling"]

    assert sized["again"] == sized["chosen"]
    assert after <= 0.8 * ram
    if before <= 0.5 * ram:
        assert after <= 0.51 * ram
    if before <= 0.79 * ram:
        assert all(new >= sized["before"][key] for key, new in sized["chosen"].items() if "memcap" in key)


def test_fixes_work_from_a_topology_alone(tmp_path):
    (tmp_path / "hwloc.xml").write_text(Machine().xml())
    script = """
    import collect/snapshot audit/judge model/layout
    open_snapshot "$1"
    derive_facts
    MACHINE[ports]=eth1
    for pair in node=1 profile=basic speed=10000; do set_fact PORT eth1 "${pair%=*}" "${pair#*=}"; done
    set_fact SURICATA suricata major 7
    lay_out symmetric-rss
    for name in ring packet-size pending-packets memcaps memory flow-table; do (
      load_recommendation "suricata.$name"
      start_verdict
      if [[ $about == capture ]]; then use_subject eth1; else use_subject suricata; fi
      fix
      printf '%s\\n' "${steps[@]}" "${advice[@]}"
    ); done"""
    edits = [line.split("\x1f")[6] for line in shell(script, tmp_path / "hwloc.xml").split("\n") if line]
    assert len(edits) == 3
    assert "'tpacket-v3: yes', 'ring-size: 32768'" in edits[0]
    assert "under stream.reassembly, set 'memcap: 4gb'" in edits[1]
    assert "under flow, set 'hash-size: 524288'" in edits[2]
