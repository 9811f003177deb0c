import random

import pytest
from model.sensor import Sensor
from model.suricata import Sniffer, Suricata
from model.suricata_config import stock_config
from product import facts


def parse(snapshot, **options):
    return facts(snapshot, "machine", "suricata", **options)


def some(table, *keys):
    return tuple(table.get(key) for key in keys)


@pytest.fixture
def sensor():
    return Sensor.tuned()


@pytest.mark.parametrize("packet_diag", [True, False])
@pytest.mark.parametrize(("version", "tpacket"), [("7.0.10", "2"), ("8.0.6", "3")])
def test_built_in_values_by_version(sensor, tmp_path, awk, version, tpacket, packet_diag):
    sensor.engine.instances = [Suricata(stock_config() | {"af-packet.1.threads": 2}, version=version)]
    sensor.engine.packet_diag = packet_diag
    capture = parse(sensor.write(tmp_path), env=awk)["CAPTURE/eth1"]
    assert some(capture, "tpacket", "ring_size", "block_size", "defrag") == (tpacket, "1024", "131072", "yes")
    assert some(capture, "threads", "sockets", "cluster_id", "copy_mode") == ("2", "2", "99", "none")
    # As the real programs map them.
    assert capture["live_mapped"] == {"2": "9699328", "3": "1703936"}[tpacket]


def test_a_repeated_entry_starts_a_second_batch(sensor, tmp_path, awk):
    sensor.suricata.config["af-packet.0.threads"] = 1
    sensor.suricata.add_entry("eth1", {"threads": 5})
    capture = parse(sensor.write(tmp_path), env=awk)["CAPTURE/eth1"]
    assert some(capture, "entry", "entries", "batches", "threads") == ("af-packet.0", "2", "2", "1")
    assert some(capture, "sockets", "socket_groups") == ("2", "2")


def test_two_instances_on_one_port(sensor, tmp_path, awk):
    sensor.engine.instances.append(Suricata(stock_config(), pid=5000))
    machine = parse(sensor.write(tmp_path), env=awk)["MACHINE"]
    assert some(machine, "suricatas", "captures") == ("suricata@eth1 suricata@5000", "eth1 eth1@5000")


@pytest.mark.parametrize(("root", "program"), [(True, "zeek_worker:77"), (False, "?:?")])
def test_other_programs_sockets(sensor, tmp_path, awk, root, program):
    sensor.engine.sniffers = [Sniffer("zeek worker", 77, fanout_id=23)]
    sensor.engine.owners_seen = root
    seen = parse(sensor.write(tmp_path), env=awk)
    assert seen["PACKET_SOCKETS"] == {str(sensor.port.ifindex): f"{program}:all"}
    assert (seen["MACHINE"]["foreign_fanout_ids"], seen["CAPTURE/eth1"]["sockets"]) == ("23", "10")


def test_sockets_that_cannot_be_told_apart_are_unknown(sensor, tmp_path, awk):
    sensor.engine.sniffers = [Sniffer("tcpdump", 77)]
    sensor.engine.owners_seen = sensor.engine.packet_diag = False
    seen = parse(sensor.write(tmp_path), env=awk)
    assert "sockets" not in seen["CAPTURE/eth1"]
    assert "sniffers" not in seen["MACHINE"]


def own_files(snapshot):
    folders = ("commands/suricata/**/*", "commands/packet-sockets/*", "proc/net/packet")
    return sorted(path for pattern in folders for path in snapshot.glob(pattern) if path.is_file())


def test_files_saved_on_windows_read_alike(sensor, tmp_path, awk):
    snapshot = sensor.write(tmp_path)
    clean = parse(snapshot, env=awk)
    for path in own_files(snapshot):
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert parse(snapshot, env=awk) == clean


def test_a_dump_that_is_cut_off_gives_no_defaults(sensor, tmp_path):
    snapshot = sensor.write(tmp_path)
    dump = snapshot / "commands/suricata/4000/dump-config"
    dump.write_text(dump.read_text()[:900])
    seen = parse(snapshot)
    assert "CONFIG/suricata" not in seen
    assert some(seen["CAPTURE/eth1"], "filtered", "threads", "cluster_type") == (None, "10", "cluster_qm")


def test_damaged_files_leave_numbers_as_numbers(sensor, tmp_path, awk):
    snapshot, chance = sensor.write(tmp_path), random.Random(1)
    numbers = "threads sockets ring_size block_size tpacket cluster_id live_blocks pid uptime major resident"
    for path in own_files(snapshot):
        whole = path.read_text()
        junk = "".join(
            chance.choice(["a[$(x)]", "*", " ", "0"]) if chance.random() < 0.05 else at for at in whole
        )
        for damaged in ("", junk):
            path.write_text(damaged)
            for name, table in parse(snapshot, env=awk).items():
                if name.startswith(("CAPTURE/", "SURICATA/")):
                    values = [table[key] for key in numbers.split() if key in table]
                    assert all(str(int(value)) == value for value in values), (path, table)
        path.write_text(whole)
