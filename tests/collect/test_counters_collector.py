"""The collector of counters, on a fake root with a stand-in for Suricata's socket."""

import json
import os
import shutil
import socket
import threading
import time

import pytest
from model.files import Tree
from product import shell

COLLECT = r"""
import collect/collect collect/suricata collect/counters
make_work_folder
SNAPSHOT=$1/snapshot SURICATA_PIDS=(77) SURICATA_INTERVAL[77]=8 OPTION[window]=1 SOCKET_SECONDS=$3
mkdir -p "$SNAPSHOT"/{proc,commands}
[[ ! -S $1/socket ]] || SURICATA_SOCKET[77]=$1/socket
[[ ! -f $1/stats.log ]] || SURICATA_STATS_LOG[77]=$1/stats.log
[[ ! -f $1/eve.json ]] || SURICATA_EVE_LOG[77]=$1/eve.json
[[ -z $2 ]] || SOCKET_CLIENT[77]=$2
collect_counters
cat "$SNAPSHOT/commands/counters/77.source"
"""


def collect(folder, client="", patience=60):
    Tree(folder).write("root/proc/77/stat", "77 (Suricata-Main) S" + " 1" * 30)
    notes = shell(COLLECT, folder, client, patience, env={"SURITUNE_ROOT": str(folder / "root")})
    return dict(line.split("=", 1) for line in notes.splitlines())


@pytest.fixture
def listener(tmp_path_factory):
    folder = tmp_path_factory.mktemp("s")
    with socket.socket(socket.AF_UNIX) as server:
        server.bind(str(folder / "socket"))
        server.listen()
        yield folder, server


def answer(server, packets):
    """As Suricata does: the version must come alone, and uptime is that of the question."""
    for uptime, count in enumerate(packets, 100):
        with server.accept()[0] as client:
            assert json.loads(client.recv(200))["version"]
            client.sendall(b'{"return":"OK"}\n')
            assert json.loads(client.recv(4096))["command"] == "dump-counters"
            counters = {"uptime": uptime, "capture": {"kernel_packets": count, "afpacket": {"polls": 9}}}
            client.sendall(json.dumps({"message": counters, "return": "OK"}).encode() + b"\n")
            client.recv(1)


@pytest.mark.parametrize("client", ["perl", "socat", "nc"])
def test_each_client_reads_the_socket(client, listener):
    if not shutil.which(client):
        pytest.skip(f"{client} is not installed")
    folder, server = listener
    threading.Thread(target=answer, args=(server, [10, 30]), daemon=True).start()
    notes = collect(folder, client)
    assert (notes["outcome"], notes["source"], notes["span"]) == ("refreshed", "dump-counters", "8")
    assert "kernel_packets\t10\n" in (folder / "snapshot/commands/before/counters/77.stats").read_text()
    assert "kernel_packets\t30\n" in (folder / "snapshot/commands/counters/77.stats").read_text()


def test_a_later_uptime_alone_is_no_refresh(listener):
    folder, server = listener
    threading.Thread(target=answer, args=(server, [10, 10]), daemon=True).start()
    assert collect(folder)["outcome"] == "waiting"


def test_a_busy_socket_is_asked_once(listener):
    folder, server = listener
    notes = collect(folder, patience=2)
    assert notes["outcome"] == "silent"
    assert "did not answer" in notes["problem"]
    server.setblocking(False)
    server.accept()[0].close()
    with pytest.raises(BlockingIOError):
        server.accept()


def write_eve(folder, age):
    now = time.strftime("%Y-%m-%dT%H:%M:%S.000000+0000", time.gmtime(time.time() - age))
    stats = {"uptime": 16, "capture": {"kernel_packets": 900, "kernel_drops": 90}}
    events = [
        {"event_type": "stats", "host": "secret", "stats": stats},
        {"event_type": "dns", "rrname": "secret"},
    ]
    Tree(folder).write("eve.json", "\n".join(json.dumps({"timestamp": now} | event) for event in events))


def test_a_log_gives_its_counters_and_nothing_else(tmp_path):
    write_eve(tmp_path, age=0)
    assert collect(tmp_path)["outcome"] == "waiting"
    snapshot = tmp_path / "snapshot"
    assert (snapshot / "commands/counters/77.history").read_text().endswith("\t900\t90\n")
    assert not any("secret" in file.read_text() for file in snapshot.rglob("*") if file.is_file())


def test_statistics_that_are_hours_old_are_stale(tmp_path):
    write_eve(tmp_path, age=9000)
    assert collect(tmp_path)["outcome"] == "stale"


def test_a_log_of_an_earlier_run_is_not_read(tmp_path):
    rows = "Date: 1/2/2026 -- 03:04:05 (uptime: 0d, 00h 00m 08s)\ncapture.kernel_packets | Total | 5"
    Tree(tmp_path).write("stats.log", rows)
    os.utime(tmp_path / "stats.log", (time.time() - 9000,) * 2)
    Tree(tmp_path).write("snapshot/commands/suricata/77/process", "uptime=3")
    assert "no statistics from this run" in collect(tmp_path)["problem"]
