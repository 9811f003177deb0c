"""Memcaps as Suricata runs with them, and why they fill."""

import pytest
from model.sensor import Sensor
from product import as_json

MIB = 1 << 20
SESSIONS = {"tcp.active_sessions": 1000, "tcp.sessions": 5000, "tcp.syn": 5000, "tcp.synack": 5000}
FULL_STREAM = SESSIONS | {"tcp.memuse": 60 * MIB}
FULL_REASSEMBLY = SESSIONS | {"tcp.reassembly_memuse": 250 * MIB}


def judge(folder, counters, config=None, live=None):
    sensor = Sensor.tuned()
    sensor.suricata.config |= {"stream.memcap": "64mb", "stream.reassembly.memcap": "256mb"} | (config or {})
    sensor.suricata.config["stream.prealloc-sessions"] = 100
    sensor.traffic.counters |= counters
    if live:
        sensor.suricata.process |= {"live_memcaps": live, "socket": "/run/a.socket"}
    [result] = as_json("check", "--from", sensor.write(folder), "--only", "suricata.memcaps")["results"]
    return result


def test_the_fix_raises_a_full_memcap_through_the_socket(tmp_path):
    fix = judge(tmp_path, FULL_STREAM, live="stream.memcap=64mb")["fix"]
    assert "suricatasc -c 'memcap-set stream 256mb' /run/a.socket" in fix
    assert "under stream, set 'memcap: 256mb'" in fix and "restart" not in fix


def test_a_raise_by_hand_is_judged_and_belongs_in_the_file(tmp_path):
    result = judge(tmp_path, FULL_STREAM, live="stream.memcap=1gb")
    assert result["verdict"] == "warn"
    assert "1 GiB in the running Suricata, but 64 MiB" in result["found"] and "in use" not in result["found"]
    assert "under stream, set 'memcap: 1gb'" in result["fix"]


def test_a_value_that_suricata_rounds_down_is_no_difference(tmp_path):
    assert judge(tmp_path, {}, {"stream.memcap": "1536mb"}, "stream.memcap=1gb")["verdict"] == "pass"


@pytest.mark.parametrize(
    ("counters", "config", "reason", "first"),
    [
        (FULL_STREAM | {"tcp.synack": 0}, {}, "one direction only", "First mirror both directions"),
        (FULL_STREAM | {"tcp.synack": 1000}, {}, "half open", "First look for a scan"),
        (
            FULL_STREAM | {"tcp.active_sessions": 900_000},
            {"flow-timeouts.tcp.established": 3600},
            "timeouts are long",
            "First shorten flow-timeouts.tcp.established from 3600 to 600",
        ),
        (FULL_REASSEMBLY, {"stream.reassembly.depth": 0}, "depth is unlimited", "First lower"),
        (FULL_STREAM, {"flow-timeouts.tcp.established": 3600}, "TCP sessions are open at once", "In "),
        (FULL_REASSEMBLY, {"stream.reassembly.depth": "1mb"}, None, "In "),
    ],
)
def test_why_a_memcap_fills_comes_before_more_memory(tmp_path, counters, config, reason, first):
    result = judge(tmp_path, counters, config)
    assert reason in result["found"] if reason else "because" not in result["found"]
    assert result["fix"].startswith(first)
