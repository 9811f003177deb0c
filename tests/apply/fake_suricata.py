"""The fake root's Suricata process. The real binary reads its configuration; the model says what follows."""

import json
import os
import re
import shlex
import shutil
import socketserver
import subprocess
import threading
from contextlib import contextmanager
from pathlib import Path

from apply import fake_traffic
from cards import Card
from model.files import Tree, ranges
from model.machine import Machine
from model.sensor import Sensor
from model.suricata import Suricata
from model.suricata_config import MANAGEMENT, WORKERS, is_true
from model.suricata_files import write_sockets

BINARY = Path(__file__).parent / "tools/suricata"
UNIT = "etc/systemd/system/suricata.service"
CONFIG = "etc/suricata/suricata.yaml"
FIRST_PID = 4000
# What it turns off as it starts, and on again as it ends (util-ioctl.c).
OFFLOADS = {
    "gro": "generic-receive-offload",
    "tso": "tcp-segmentation-offload",
    "gso": "generic-segmentation-offload",
    "sg": "scatter-gather",
    "lro": "large-receive-offload",
}
# RestoreIfaceOffloadingLinux masks the flags with LRO's bit, where it means to add that bit.
FLAGS_CLEARED = ("rxvlan", "off", "txvlan", "off", "ntuple", "off", "rxhash", "off")


def install(root, ports):
    """A stock configuration for these ports, and the unit."""
    text = (Path(__file__).parent / "suricata.yaml").read_text()
    entry = re.search(r"  - interface: PORT\n(    .*\n)+", text)[0]
    entries = (entry.replace("CLUSTER", str(99 - at)).replace("PORT", port) for at, port in enumerate(ports))
    tree = Tree(root)
    tree.write(CONFIG, text.replace(entry, "".join(entries)))
    tree.write(UNIT, f"[Service]\nExecStart=/usr/bin/suricata --af-packet -c /{CONFIG}")
    tree.link("etc/systemd/system/multi-user.target.wants/suricata.service", "../suricata.service")
    tree.link("usr/libexec/suricata", shutil.which("suricata"))
    (root / "sys/module/af_packet_diag").mkdir(parents=True)


def launch(root):
    """Its arguments and environment, by its unit and the drop-ins that systemd has read."""
    files = [root / UNIT, *sorted(root.glob("run/systemd/loaded/suricata.service.d/*.conf"))]
    text = "\n".join(file.read_text() for file in files).replace("\\\n", " ")
    words = (word for line in re.findall(r"(?m)^Environment=(.*)", text) for word in shlex.split(line))
    environment = dict(word.split("=", 1) for word in words)
    command = re.findall(r"(?m)^ExecStart=(.*)", text)[-1]
    return re.sub(r"\$(\w+)", lambda found: environment.get(found[1], ""), command).split(), environment


def read_config(root):
    includes = re.findall(r"--include \S+", " ".join(launch(root)[0]))
    command = [BINARY, "--dump-config", "-c", f"/{CONFIG}", *" ".join(includes).split()]
    dump = subprocess.run(command, cwd=root, check=True, stdout=subprocess.PIPE, text=True).stdout
    # The model looks for each set of CPUs at its place in the stock list.
    for place in MANAGEMENT, WORKERS:
        dump = re.sub(rf"threading\.cpu-affinity\.(\d+\.)?{place.split('.')[-1]}", place, dump)
    config = dict(line.split(" = ", 1) for line in dump.splitlines() if " = " in line)
    parents = {key.rpartition(".")[0] for key in config}
    return {key: value for key, value in config.items() if key not in parents and value != "(null)"}


def start(root, age=60):
    """Starts it, and lets it run for `age` seconds."""
    notes = fake_traffic.load(root)
    if notes["suricata"]:
        return
    notes["last_pid"] = pid = notes.get("last_pid", FIRST_PID - 100) + 100
    suricata = Suricata(read_config(root), pid)
    sensor = _sensor_around(root, suricata, notes)
    threads = suricata.threads(sensor)
    disabling = is_true(suricata.config.get("capture.disable-offloading", True))
    notes["suricata"] = {
        "pid": pid,
        "config": suricata.config,
        "started": notes["clock"],
        "threads": [{"name": t.name, "tid": t.tid, "port": t.interface, "cpus": t.cpus} for t in threads],
        "fanout": {port: suricata.value(port, "cluster-type", "cluster_flow") for port in suricata.batches()},
        "pinned": is_true(suricata.config.get("threading.set-cpu-affinity")),
        "offloads": {port: _disable_offloads(Card(root, port)) for port in suricata.batches() if disabling},
        "counters": {},
    }
    _write_process(root, suricata, threads)
    _write_sockets(root, suricata, sensor)
    fake_traffic.save(root, notes)
    fake_traffic.wait(root, age)


def stop(root):
    notes = fake_traffic.load(root)
    if not (process := notes["suricata"]):
        return
    for port, names in process["offloads"].items():
        for name in names:
            Card(root, port).ethtool("-K", *(FLAGS_CLEARED if name == "lro" else (name, "on")))
    shutil.rmtree(root / f"proc/{process['pid']}")
    (root / "fake/active/suricata.service").unlink()
    for table in root / "proc/net/packet", root / "fake/ss":
        table.write_text(table.read_text().splitlines(keepends=True)[0])
    fake_traffic.save(root, notes | {"suricata": None})


def reopen(root):
    """AFPTryReopen: its sockets follow a port that was made anew, and make it promiscuous."""
    notes = fake_traffic.load(root)
    if not (process := notes["suricata"]):
        return
    suricata = Suricata(process["config"], process["pid"])
    _write_sockets(root, suricata, _sensor_around(root, suricata, notes))
    for port in process["fanout"]:
        flags = root / "sys/class/net" / port / "flags"
        flags.write_text(f"{int(flags.read_text(), 16) | 0x100:#x}\n")


@contextmanager
def answering(path, memcaps, in_use):
    """The memcap commands of runmode-unix-socket.c. Both tables have bytes, by the socket's names."""

    def shown(size):
        shift, unit = (30, "gb") if size >> 30 else (20, "mb") if size >> 20 else (10, "kb")
        return f"{size >> shift}{unit}"

    def answer(command=None, arguments=None, version=None):
        if command == "memcap-list":
            return "OK", [{"name": name, "value": shown(size)} for name, size in memcaps.items()]
        if command != "memcap-set":
            return ("OK", "") if version else ("NOK", "Unknown command")
        name, size = arguments["config"], int(arguments["memcap"])
        if size <= (used := in_use.get(name, 0)):
            return "NOK", f"memcap value specified for '{name}' is less than the memory in use: {shown(used)}"
        memcaps[name] = size
        return "OK", f"memcap value for '{name}' updated: {size} "

    class Client(socketserver.BaseRequestHandler):
        def handle(self):
            while line := self.request.recv(4096):
                status, message = answer(**json.loads(line))
                self.request.sendall(json.dumps({"message": message, "return": status}).encode() + b"\n")

    # A socket's own path may have only 107 bytes.
    folder = os.open(path.parent, os.O_PATH)
    with socketserver.UnixStreamServer(f"/proc/self/fd/{folder}/{path.name}", Client) as server:
        os.close(folder)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield
        finally:
            server.shutdown()
            path.unlink()


def _sensor_around(root, suricata, notes):
    sensor = Sensor.tuned()
    sensor.machine = Machine(sockets=1, cores=len(notes["cpus"]), threads=1)
    sensor.engine.instances = [suricata]
    for name in notes["ports"]:
        ifindex, mtu = (
            int((root / "sys/class/net" / name / file).read_text()) for file in ("ifindex", "mtu")
        )
        sensor.network.add_port(name, ifindex=ifindex, mtu=mtu, queues=Card(root, name).queues)
    del sensor.network.ports[0]
    return sensor


def _disable_offloads(card):
    disabled = []
    for name, feature in OFFLOADS.items():
        if f"\n{feature}: on" in card.ethtool("-k").stdout:
            card.ethtool("-K", name, "off")
            disabled.append(name)
    return disabled


def _write_process(root, suricata, threads):
    tree, process = Tree(root), f"proc/{suricata.pid}"
    for thread in threads:
        task = f"{process}/task/{thread.tid}"
        tree.write(f"{task}/comm", thread.name)
        status = {"PPid": 1, "Uid": "0\t0\t0\t0", "Gid": "0\t0\t0\t0", "Groups": "", "VmRSS": " 1048576 kB"}
        status |= dict.fromkeys(("CapPrm", "CapEff"), "000001ffffffffff")
        status["Cpus_allowed_list"] = ranges(thread.cpus)
        tree.write(f"{task}/status", "\n".join(f"{name}:\t{value}" for name, value in status.items()))
    for name in "comm", "status", "stat":
        tree.link(f"{process}/{name}", f"task/{suricata.pid}/{name}")
    for name, target in ("exe", BINARY), ("root", "../.."), ("cwd", "../.."):
        tree.link(f"{process}/{name}", target)
    words, environment = launch(root)
    (root / process / "environ").write_text("".join(f"{key}={value}\0" for key, value in environment.items()))
    (root / process / "cmdline").write_text("".join(f"{word}\0" for word in words))
    tree.write(f"{process}/limits", f"Max locked memory         {8 << 20:<21}{8 << 20:<21}bytes")
    tree.write(f"{process}/cgroup", "0::/system.slice/suricata.service")
    tree.write("sys/fs/cgroup/system.slice/suricata.service/memory.max", "max")
    rules = f"{suricata.rules_loaded} rules successfully loaded, 0 rules failed"
    tree.append("var/log/suricata/suricata.log", f"[{suricata.pid} - Suricata-Main] Info: detect: {rules}")
    tree.write("fake/active/suricata.service", "")


def _write_sockets(root, suricata, sensor):
    """The model writes them as a snapshot has them."""
    scratch = root / "fake/sockets"
    write_sockets(Tree(scratch), sensor.engine, sensor)
    (root / "proc/net").mkdir(exist_ok=True)
    (scratch / "proc/net/packet").replace(root / "proc/net/packet")
    (scratch / "commands/packet-sockets/ss").replace(root / "fake/ss")
    maps, address = [], 0x7F0000000000
    for line in (scratch / f"commands/suricata/{suricata.pid}/rings").read_text().splitlines():
        inode, size = map(int, line.split())
        maps.append(f"{address:x}-{address + size:x} rw-s 00000000 00:08 {inode} socket:[{inode}]")
        address += size
    # The loader skips a file that is no library.
    for library in filter(None, launch(root)[1].get("LD_PRELOAD", "").split(":")):
        if (file := root / library.lstrip("/")).is_file() and file.stat().st_size:
            maps.append(f"{address:x}-{address + 4096:x} r-xp 00000000 08:01 77 {library}")
    Tree(root).write(f"proc/{suricata.pid}/maps", "\n".join(maps))
    shutil.rmtree(scratch)
