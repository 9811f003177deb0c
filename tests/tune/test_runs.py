"""`suritune tune` with a real Suricata. No assertion is about how long anything took."""

import json
import os
import random
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import pytest
from live.harness import why_not_live, write_traffic
from product import PROJECT, SURITUNE, assert_refused, run, suritune
from tune.quiet_machine import SURICATAS, needs_suricata, quiet_machine

pytestmark = needs_suricata

FLOWS, LONG_FLOW = 1200, 1_500_000
LATE_BYTES = random.Random(0).randbytes(LONG_FLOW)[1_400_000:][:8].hex(" ")
# The pcre makes a run long enough to judge on any CPU.
RULES = f"""{(PROJECT / "lab/flows/planted.rules").read_text()}
alert tcp any any -> any any (msg:"late attack"; \\
  content:"|{LATE_BYTES}|"; sid:77;)
alert tcp-pkt any any -> any any (pcre:"/(?=.{{0,40}}\\d\\d\\d\\d\\d\\d\\d\\d\\d).[^a]{{4}}/s"; sid:78;)
"""
PLAIN = """%YAML 1.1
---
stats: {enabled: no}
stream: {reassembly: {depth: 1mb}}
app-layer: {protocols: {http: {enabled: yes}, tls: {enabled: yes}, dns: {udp: {enabled: yes}}}}
"""
# No output logs alerts to EVE, and each would write or connect to something of the operator's.
OPERATORS = """
default-log-dir: {0}
default-data-dir: {0}
pid-file: {0}/pid
bpf-filter: tcp or udp
run-as: {{user: no-such-user}}
unix-command: {{enabled: yes, filename: {0}/command}}
detect: {{sgh-mpm-caching: yes, sgh-mpm-caching-path: {0}/cache}}
datasets: {{names: {{type: string, state: names.lst}}}}
logging: {{outputs: [file: {{enabled: yes, filename: {0}/suricata.log}}]}}
outputs:
  - eve-log: {{enabled: yes, filename: {0}/eve.json, types: [http, flow]}}
  - eve-log: {{enabled: yes, filetype: unix_stream, filename: {0}/listener, types: [dns]}}
  - eve-log: {{enabled: yes, filetype: redis, redis: {{server: 127.0.0.1, port: {1}}}, types: [files]}}
  - fast: {{enabled: yes, filename: {0}/fast.log}}
  - file-store: {{version: 2, enabled: yes, dir: {0}/files}}
  - pcap-log: {{enabled: yes, dir: {0}, filename: log.pcap}}
  - lua: {{enabled: yes, scripts-dir: {0}, scripts: [writer.lua]}}
"""
DATASET_RULES = """
alert dns any any -> any any (msg:"new name"; dns.query; dataset:set,seen,type string,state seen.lst; sid:79;)
alert http any any -> any any (http.host; dataset:isset,hosts,type string,state hosts.lst; sid:80;)
alert http any any -> any any (http.host; dataset:isset,bad,type string,load bad.lst; sid:81;)
alert http any any -> any any (msg:"scripted"; lua:writer.lua; sid:82;)
"""
HOST_IN_BASE64 = "cGxhbnRlZC5leGFtcGxl\n"


@pytest.fixture(scope="module")
def files():
    """In a folder that any user can read, with a path short enough for sockets."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_traffic(
            folder / "long.pcap", "--flows", str(FLOWS), "--body-bytes", "3000", "--elephant", str(LONG_FLOW)
        )
        write_traffic(folder / "short.pcap", "--flows", "30")
        (folder / "rules").write_text(RULES)
        (folder / "plain.yaml").write_text(PLAIN)
        folder.chmod(0o755)
        yield folder


@pytest.fixture
def folder():
    with tempfile.TemporaryDirectory() as name:
        Path(name).chmod(0o755)
        yield Path(name)


def arguments(files, **changed):
    options = {"pcap": files / "short.pcap", "config": files / "plain.yaml", "rules": files / "rules"}
    options |= {"only": "bypass-depth", "format": "json"} | changed
    return ["tune", *(f"--{name}={value}" for name, value in options.items() if value)]


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def processes_in(folder):
    def command(path):
        try:
            return path.read_bytes()
        except OSError:
            return b""

    return {
        int(path.parent.name): command(path)
        for path in Path("/proc").glob("[0-9]*/cmdline")
        if f"{folder}/tmp/".encode() in command(path)
    }


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


@pytest.mark.parametrize("version", ["7", "8"])
def test_it_refuses_what_loses_a_planted_alert_and_touches_nothing_of_the_operators(files, folder, version):
    if not Path(SURICATAS[version]).exists():
        pytest.skip("Suricata 8 is not unpacked; run 'sudo make dev-deps'")
    theirs = folder / "theirs"
    theirs.mkdir()
    with socket.socket(socket.AF_UNIX) as listener, socket.create_server(("127.0.0.1", 0)) as redis:
        listener.bind(str(theirs / "listener"))
        listener.listen()
        (theirs / "config").write_text(PLAIN + OPERATORS.format(theirs, redis.getsockname()[1]))
        (theirs / "rules").write_text(RULES + DATASET_RULES)
        (theirs / "writer.lua").write_text(f"io.open('{theirs}/written', 'w')\n")
        for name in "hosts.lst", "bad.lst":
            (theirs / name).write_text(HOST_IN_BASE64)
        before = contents(theirs)
        options = {"pcap": files / "long.pcap", "config": theirs / "config", "rules": theirs / "rules"}
        options |= {
            "suricata": SURICATAS[version],
            "only": "bypass-depth,no-flow-log",
            "save": folder / "saved",
        }
        done = suritune(*arguments(files, **options), env=quiet_machine(folder))
        assert done.returncode == 0, done.stderr
        for server in listener, redis:
            server.setblocking(False)
            with pytest.raises(BlockingIOError):
                server.accept()
    assert contents(theirs) == before
    assert contents(folder / "tmp") == {}
    assert "measuring" in done.stderr
    assert (folder / "saved").read_text() == done.stdout
    result = json.loads(done.stdout)
    bypass, no_log = result["candidates"]
    assert bypass["lost_signatures"] == [{"gid": 1, "sid": 77, "signature": "late attack", "alerts": 1}]
    assert (bypass["recommended"], bypass["why_not"]) == (False, "It loses 1 of the baseline's alerts.")
    assert no_log["positional"] == {"outputs.0.eve-log.types.1.flow.enabled": "no"}
    assert (no_log["alerts_lost"], no_log["logs_changed"]) == (
        0,
        [{"type": "flow", "baseline": FLOWS, "records": 0}],
    )
    # One in each flow, the late one, a new name, and two from datasets in each HTTP flow.
    assert result["baseline"]["alerts"] == FLOWS + 1 + 1 + 2 * FLOWS // 3
    assert {log["type"] for log in result["baseline"]["logs"]} == {"http", "flow", "dns", "fileinfo"}
    assert result["baseline"]["suricata_version"].startswith(version)
    assert (result["judged"], result["together"], result["speedup"]) == (True, None, 1)
    assert [
        word
        for word in ("lua output", "pcap-log output", "Lua script", "redis")
        if word not in str(result["notes"])
    ] == []


def test_a_short_capture_is_called_so_and_root_is_not_needed(files, folder):
    env = quiet_machine(folder)
    (folder / "tmp").chmod(0o777)
    scripts = shutil.copytree(PROJECT / "scripts", folder / "scripts")
    user = [] if os.geteuid() else ["setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"]
    done = run(*user, scripts / "suritune", *arguments(files), env=env, cwd="/")
    result = json.loads(done.stdout)
    assert (result["judged"], result["candidates"], result["baseline"]["alerts"]) == (False, [], 30)
    assert "too short to judge" in result["notes"][-1]


BESIDE_A_SENSOR = r"""
cd "$1" && ip link set lo up
suricata --af-packet=lo -c sensor.yaml --include more.yaml --set stream.bypass=yes \
  --set outputs.0.fast.filename="$1/logs/alerts" -l logs --pidfile "$1/logs/pid" \
  --user nobody >sensor.log 2>&1 &
until grep -q 'ngine started' sensor.log; do kill -0 $! && sleep 0.1 || exit; done
state() { ls -li --full-time logs; cat logs/*; grep -h Cpus_allowed_list /proc/$!/task/*/status; }
state >before 2>&1
(cd / && "${@:2}")
state >after 2>&1
kill -0 $!
"""
SENSOR = """
outputs: [fast: {enabled: yes}]
unix-command: {enabled: yes, filename: %s/logs/command}
af-packet: [{interface: lo, threads: 1, cluster-id: 9, cluster-type: cluster_flow}]
"""


def test_by_default_it_measures_the_running_suricata_as_its_user_and_leaves_it_alone(files, folder):
    if why := why_not_live():
        pytest.skip(why)
    (folder / "logs").mkdir()
    (folder / "logs").chmod(0o777)
    (folder / "sensor.yaml").write_text(PLAIN + SENSOR % folder)
    (folder / "more.yaml").write_text(f"%YAML 1.1\n---\nrule-files: [{files}/rules]\n")
    apart = [
        "unshare",
        "--net",
        "--pid",
        "--fork",
        "--kill-child",
        "--mount-proc",
        "bash",
        "-c",
        BESIDE_A_SENSOR,
        "bash",
    ]
    done = run(*apart, folder, SURITUNE, *arguments(files, config="", rules=""))
    assert done.returncode == 0, done.stderr
    assert (folder / "before").read_text() == (folder / "after").read_text()
    result = json.loads(done.stdout)
    assert (result["config"], result["baseline"]["alerts"]) == (f"{folder}/sensor.yaml", 30)
    assert [(each["name"], each["why"]) for each in result["skipped"]] == [
        ("bypass-depth", "it is already set")
    ]


def stand_in(folder, action):
    """The real Suricata, but for what it does where it would load the rules."""
    path = folder / "suricata"
    path.write_text(f'#!/bin/bash\n[[ $* == *--unix-socket* ]] || exec suricata "$@"\n{action}\n')
    path.chmod(0o755)
    return path


@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_no_suricata_and_no_file_outlives_it(files, folder, sent):
    def started():
        return [
            pid
            for pid, words in processes_in(folder).items()
            if words.startswith(b"/") and b"unix-socket" in words
        ]

    command = ["env", "--default-signal", SURITUNE, *arguments(files, pcap=files / "long.pcap")]
    with subprocess.Popen(command, env=os.environ | quiet_machine(folder), stderr=subprocess.DEVNULL) as tune:
        assert Path(f"/proc/{wait_until(started)[0]}/oom_score_adj").read_text() == "1000\n"
        tune.send_signal(sent)
    assert tune.returncode in (-sent, 128 + sent)
    wait_until(lambda: not processes_in(folder) and not os.listdir(folder / "tmp"))


def test_it_ends_with_the_budget_and_says_what_was_not_tried(files, folder):
    never_ready = stand_in(folder, "kill -STOP $$")
    done = suritune(*arguments(files, suricata=never_ready, budget=10), env=quiet_machine(folder))
    result = json.loads(done.stdout)
    assert (result["judged"], [each["name"] for each in result["untried"]]) == (False, ["bypass-depth"])
    assert "Give a larger --budget" in result["notes"][-1]
    wait_until(lambda: not processes_in(folder))


@pytest.mark.parametrize(
    ("option", "text", "cause"),
    [
        ("config", "%YAML 1.1\n---\na: [\n", "Suricata cannot read it"),
        ("config", PLAIN + "flow: {memcap: much}\n", "invalid size argument - much"),
        ("config", None, "no such file"),
        ("rules", "# alert ip any any -> any any (sid:1;)\n", "no rules"),
        ("rules", "alert nonsense\n", "no rules: Suricata could load none"),
        ("suricata", "kill -SEGV $$", "it crashed or was killed"),
        ("save", None, "cannot write there"),
        ("only", None, "--only cannot be"),
    ],
)
def test_what_stands_in_the_way_is_named(files, folder, option, text, cause):
    path = folder / "absent/file"
    if option == "suricata":
        path = stand_in(folder, text)
    elif text:
        path = folder / option
        path.write_text(text)
    done = suritune(*arguments(files, **{option: path}), env=quiet_machine(folder))
    assert_refused(done, cause)


def test_it_refuses_when_memory_is_short(files, folder):
    assert_refused(
        suritune(*arguments(files), env=quiet_machine(folder, available_mib=1000)), "memory is short"
    )
