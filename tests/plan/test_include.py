"""The include file and its line, as the real Suricata reads them."""

import json
import os
import shlex
import shutil
from pathlib import Path

import pytest
from model.sensor import Sensor
from product import RECORDED, assert_refused, run, shell, suritune

SURICATA = shlex.split(os.environ.get("SURITUNE_TEST_SURICATA", "suricata"))
STOCK = Path(os.environ.get("SURITUNE_TEST_STOCK_YAML", "/etc/suricata/suricata.yaml"))
START = "%YAML 1.1\n---\n"
FILTER = 'not (host 192.0.2.1\n  or tcp[13] = 2) # "é" \\ \''
OPERATORS = f"""{START}af-packet:
  - {{interface: eth1, cluster-id: 9, threads: 2, bpf-filter: {json.dumps(FILTER)}}}
  - {{interface: eth1}}
  - {{interface: eth3, copy-mode: ips, copy-iface: eth4}}
  - {{interface: default, ring-size: 4096}}
threading:
  stack-size: 8mb
  cpu-affinity:
    - detect-cpu-set: {{cpu: [0, 1, 2, 3], threads: 2, prio: {{default: high}}}}
stream: {{memcap: 64mb, reassembly: {{depth: 1mb}}}}
"""

pytestmark = pytest.mark.skipif(not shutil.which(SURICATA[0]), reason="Suricata is not installed")

_RENDER = r"""
import plan/include
WORK=$1
set_fact SURICATA suricata major "$2"
set_fact SURICATA suricata captures 'eth1 eth2'
for port in eth1 eth2; do set_fact CAPTURE $port interface $port; done
render_include suricata "$WORK/edits.json" "$WORK/before" "$3"
"""


def step(kind, target, **values):
    values = {key.replace("_", "-"): value for key, value in values.items()}
    return {"instance": "suricata", "kind": kind, "target": target, "values": values}


def dump(config, *arguments):
    done = run(*SURICATA, "--dump-config", "-c", config, *arguments)
    assert done.returncode == 0, done
    return done.stdout


def values(text):
    return dict(line.split(" = ", 1) for line in text.splitlines() if " = " in line)


def include(folder, config, steps, major, earlier="/dev/null"):
    """The dump with the include file in force, which must differ only as the product meant it to."""
    arguments = [] if earlier == "/dev/null" else ["--include", earlier]
    (folder / "before").write_text(dump(config, *arguments))
    (folder / "edits.json").write_text(json.dumps(steps))
    shell(_RENDER, folder, major, earlier)
    (folder / "after").write_text(dump(config, "--include", folder / "include.yaml"))
    assert problems(folder) == ""
    return (folder / "after").read_text()


def problems(folder):
    compare = """import core/records
    render plan/include-test --rawfile before before --rawfile after after <include.json"""
    return shell(compare, cwd=folder)


@pytest.fixture(scope="module")
def major():
    return int(run(*SURICATA, "-V").stdout.split("version ")[1][0])


@pytest.fixture
def layout(major):
    own = {"workers/eth1": "1-2,5-6", "workers/eth2": "3-4"} if major > 7 else {"order": "eth1,eth2,eth1"}
    return [
        step("yaml", "suricata", **{"stream.memcap": "1gb", "runmode": "workers"}),
        step("af-packet", "eth1", entries="1", threads="2", cluster_type="cluster_qm"),
        step("af-packet", "eth2", threads="2"),
        step("cpu-affinity", "suricata", management="0", workers="1-6", **own),
    ]


@pytest.fixture
def operators(tmp_path):
    (tmp_path / "suricata.yaml").write_text(OPERATORS)
    return tmp_path / "suricata.yaml"


@pytest.mark.parametrize(
    "config", [STOCK, *sorted(RECORDED.glob("suricata/*.yaml"))], ids=lambda path: path.name
)
def test_real_files_take_a_layout(tmp_path, config, layout, major):
    if run(*SURICATA, "--dump-config", "-c", config).returncode:
        pytest.skip("Suricata cannot read this file by itself")
    before, after = values(dump(config)), values(include(tmp_path, config, layout, major))
    assert after["stream.memcap"] == "1gb"
    assert after["threading.set-cpu-affinity"] == "yes"
    assert [value for key, value in after.items() if "worker-cpu-set.cpu." in key] == ["1-6"]
    ports = [
        value for key, value in after.items() if key.startswith("af-packet") and key.endswith(".interface")
    ]
    assert {"eth1", "eth2"} <= set(ports)
    assert major > 7 or ports[:3] == ["eth1", "eth2", "eth1"]
    for key, value in before.items():
        assert after.get(key) == value or key.startswith(
            ("af-packet", "threading", "stream.memcap", "runmode")
        )


def test_the_operators_keys_stay_in_force(tmp_path, operators, layout, major):
    after = include(tmp_path, operators, layout, major)
    assert after.count(f".bpf-filter = {FILTER}\n") == (1 if major > 7 else 2)
    for kept in (
        ".copy-mode = ips",
        ".ring-size = 4096",
        "stack-size = 8mb",
        "worker-cpu-set.prio.default = high",
    ):
        assert kept in after
    assert "cpu-set.threads" not in after
    assert ("specific-cpu-set.1.cpu.0 = 3-4" in after) == (major > 7)


def test_a_value_stays_with_its_port_when_the_entries_move(tmp_path, operators, major):
    include(tmp_path, operators, [step("af-packet", "eth3", ring_size="8192")], major)
    operators.write_text(OPERATORS.replace("af-packet:\n", "af-packet:\n  - interface: eth9\n"))
    after = values(dump(operators, "--include", tmp_path / "include.yaml"))
    [entry] = [key.removesuffix("ring-size") for key, value in after.items() if value == "8192"]
    assert after[entry + "interface"] == "eth3"


def test_a_later_file_keeps_what_an_earlier_one_set(tmp_path, operators, layout, major):
    include(tmp_path, operators, layout, major)
    earlier = (tmp_path / "include.yaml").rename(tmp_path / "earlier.yaml")
    later = [step("yaml", "suricata", runmode="single"), step("af-packet", "eth2", threads="3")]
    after = values(include(tmp_path, operators, later, major, earlier))
    assert (after["stream.memcap"], after["runmode"]) == ("1gb", "single")
    assert after["threading.set-cpu-affinity"] == "yes"
    assert after[f"af-packet.{2 if major > 7 else 1}.threads"] == "3"


def test_the_test_sees_a_key_that_is_lost_or_overridden(tmp_path, operators, major):
    after = include(tmp_path, operators, [step("yaml", "suricata", runmode="workers")], major)
    (tmp_path / "after").write_text(
        after.replace("= workers", "= autofp").replace("stream.reassembly.depth", "x")
    )
    assert "runmode would not take its new value" in problems(tmp_path)
    assert "stream.reassembly.depth would change too" in problems(tmp_path)


def test_a_hidden_filter_is_never_dropped(tmp_path):
    sensor = Sensor.tuned()
    sensor.suricata.config |= {"af-packet.0.bpf-filter": "tcp", "af-packet.0.cluster-type": "cluster_random"}

    def plan():
        only = "suricata.cluster-type,suricata.duplicate-interface"
        return suritune("plan", "--from", sensor.write(tmp_path), "--only", only, "--format", "yaml")

    assert_refused(plan(), "af-packet.0.bpf-filter, which a snapshot hides")


_SET_LINE = """import settings/shared/settings settings/include-line
differing=(); include_line_write "$1" include "$2"
"""


@pytest.mark.parametrize(
    "text",
    [
        f"{START}runmode: autofp\nkept: yes\n",
        f"{START}runmode: autofp\nkept: yes",
        f"\ufeff{START}runmode: autofp\nkept: yes".replace("\n", "\r\n"),
        f"{START}runmode: autofp\nkept: yes\n...\n",
        f"{START}include: theirs.yaml\n",
        f"{START}include:\n  - theirs.yaml\n",
        f"{START}{{runmode: autofp, kept: yes}}\n",
    ],
    ids=["plain", "unended", "crlf", "ended", "include", "includes", "braces"],
)
def test_the_line_comes_last_and_goes_without_trace(tmp_path, text):
    (tmp_path / "theirs.yaml").write_text(f"{START}runmode: autofp\nkept: yes\n")
    (tmp_path / "suritune.yaml").write_text(f"{START}runmode: workers\n")
    real, link = tmp_path / "real.yaml", tmp_path / "suricata.yaml"
    real.write_bytes(text.encode())
    real.chmod(0o640)
    link.symlink_to(real)

    shell(_SET_LINE, link, "suritune.yaml")
    done = run(*SURICATA, "--dump-config", "-c", link)
    assert (values(done.stdout)["runmode"], values(done.stdout)["kept"]) == ("workers", "yes")
    assert "deprecated" not in done.stdout + done.stderr

    shell(_SET_LINE, link, "none")
    assert real.read_bytes() == text.encode()
    assert link.is_symlink()
    assert real.stat().st_mode & 0o777 == 0o640


_SET_PORT = _SET_LINE.replace(" include ", " port/eth1 ")


@pytest.mark.parametrize(
    "entries",
    [
        "  - interface: eth1\n    threads: 2 # two\n    #ring-size: 1\n  - interface: eth10\n",
        "- threads: 2\n  interface: 'eth1'\n  xdp-cpu-redirect:\n  - 1\n- interface: eth10\n",
        "  -\n     interface: eth1\n     bpf-filter: >\n       tcp\n  - interface: eth10",
        "  - interface: eth1\r\n  - interface: eth10\r\n",
    ],
    ids=["plain", "dumped", "folded", "crlf"],
)
def test_a_ports_line_ends_its_entry_and_goes_without_trace(tmp_path, entries):
    config, text = tmp_path / "suricata.yaml", f"{START}pcap:\n  - interface: eth1\naf-packet:\n{entries}"
    config.write_bytes(text.encode())
    (tmp_path / "suritune.eth1.yaml").write_text(f"{START}threads: 7\n")
    before = values(dump(config))
    shell(_SET_PORT, config, "suritune.eth1.yaml")
    assert values(dump(config)) == before | {"af-packet.0.threads": "7"}
    shell(_SET_PORT, config, "none")
    assert config.read_bytes() == text.encode()


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("a: 1\ninclude: suritune.yaml\n", "a: 1\n"),
        ('  a: 1\n  "include":  "./suritune.yaml" # why\n', "  a: 1\n # why\n"),
        ("include:\n- 'suritune.yaml'\na: 1\n", "a: 1\n"),
        ("include:\n  suritune.yaml\na: 1\n", "a: 1\n"),
        ("include:\n  - b.yaml\n  - /etc/suricata/suritune.yaml\n", "include:\n  - b.yaml\n"),
        ("include: [suritune.yaml, b.yaml]\n", "include: [b.yaml]\n"),
        ("a: 1\ninclude: [suritune.yaml]\n", "a: 1\n"),
        ("{a: 1, include: suritune.yaml, b: 2}\n", "{a: 1, b: 2}\n"),
        ("a:\n- include: suritune.yaml\n  b: 2\n", "a:\n-\n  b: 2\n"),
        ("include: not-suritune.yaml\n#include: suritune.yaml\na: [suritune.yaml]\n", None),
    ],
)
def test_the_line_is_known_by_the_file_that_it_names(tmp_path, text, left):
    config = tmp_path / "suricata.yaml"
    config.write_text(START + text)
    shell(_SET_LINE, config, "none")
    assert config.read_text() == START + (left or text)


def test_later_edits_outlast_the_line(tmp_path):
    config = tmp_path / "suricata.yaml"
    config.write_text(f"{START}a: 1")
    shell(_SET_LINE, config, "suritune.yaml")
    config.write_text(config.read_text().replace("a: 1", "a: 2") + "b: 3\n")
    shell(_SET_LINE, config, "none")
    assert config.read_text() == f"{START}a: 2\nb: 3\n"
