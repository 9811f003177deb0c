"""The manual's blocks have no fault, and a spoilt one is noticed. The lab runs those that need a sensor."""

import shutil
import tempfile
from pathlib import Path

import pytest
from manual_faults import STOCK, argument_faults, host_faults, name_faults, shellcheck_faults, yaml_faults
from product import PROJECT, run

needs_namespaces = pytest.mark.skipif(
    run("unshare", "--user", "--net", "true").returncode != 0, reason="user namespaces are not allowed"
)
needs_suricata = pytest.mark.skipif(not (shutil.which("suricata") and STOCK.is_file()), reason="no Suricata")

# For each kind of fault: a block's opening, sound text, what spoils it, and what is then said.
SHELL, HOST, YAML = "sh\n   :run: lab", "sh\n   :run: host", "yaml"
SLIPS = {
    shellcheck_faults: [(SHELL, 'cat "$1"', ('"', ""), "SC2086")],
    name_faults: [
        (SHELL, "sudo suritune check", ("check", "audit"), "no command 'audit'"),
        (SHELL, "x=$(suritune check --strict)", ("strict", "severe"), "no option --severe"),
        (SHELL, "suritune plan --format svg", ("svg", "png"), "no --format png"),
        (SHELL, "suritune check --only nic.mtu,nic.pause", ("pause", "paws"), "no recommendation nic.paws"),
        (SHELL, "make check ONLY=nic", ("check", "chek"), "no target 'chek'"),
    ],
    argument_faults: [
        (SHELL, "ethtool -L eth1 combined 4", ("combined", "combine"), "unknown parameter"),
        (SHELL, "ethtool -X eth1 default", ("default", "standard"), "bad command line"),
        (SHELL, "ethtool -K eth1 gro off", ("gro", "grp"), "no feature grp"),
        (SHELL, "ethtool -a eth1", ("ethtool", "ethtol"), "a slip for ethtool"),
        (SHELL, "ip link set dev eth1 promisc on", ("promisc", "promiscuous"), "ip refuses it"),
        (SHELL, "sysctl -w net/ipv4/conf/eth1/forwarding=0", ("forwarding", "forward"), "no sysctl"),
    ],
    yaml_faults: [
        (YAML, "stream: {memcap: 1gb}", ("1gb", "1xb"), "refuses it"),
        (YAML, "af-packet: [{interface: eth1, ring-size: 2048}]", ("ring-size", "ringsize"), "is misspelt"),
        (
            "yaml\n   :suricata: 8",
            "threading: {autopin: yes}",
            (":suricata: 8", ":suricata: 7"),
            "needs Suricata 8",
        ),
    ],
    host_faults: [(HOST, "suritune explain nic.mtu | grep MTU", ("grep MTU", "grep BMC"), "ended with 1")],
}
MARKS = {argument_faults: [needs_namespaces], yaml_faults: [needs_suricata]}
each_kind = pytest.mark.parametrize(
    "faults", [pytest.param(kind, marks=MARKS.get(kind, []), id=kind.__name__) for kind in SLIPS]
)


@pytest.fixture
def scratch():
    """Unlike tmp_path, another user may enter it."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        yield Path(folder)


@each_kind
def test_the_manual_has_none(faults, scratch):
    found = sorted(set(faults(PROJECT / "docs", scratch)))
    assert not found, "\n".join(found)


@each_kind
def test_a_spoilt_page_is_noticed_and_its_original_is_not(faults, scratch, tmp_path):
    for number, (opening, text, slip, _) in enumerate(SLIPS[faults]):
        page = f".. code-block:: {opening}\n\n   {text}\n"
        (tmp_path / f"sound{number}.rst").write_text(page)
        (tmp_path / f"spoilt{number}.rst").write_text(page.replace(*slip))
    found = list(faults(tmp_path, scratch))
    assert [line for line in found if "docs/sound" in line] == []
    for number, (*_, said) in enumerate(SLIPS[faults]):
        assert [line for line in found if line.startswith(f"docs/spoilt{number}.rst:") and said in line], (
            found
        )


@needs_namespaces
def test_a_slip_in_a_real_page_is_reported_by_its_line(tmp_path):
    text = (PROJECT / "docs/nic.rst").read_text()
    line = text.count("\n", 0, text.index("\n   ethtool -G eth1 rx ")) + 2
    (tmp_path / "nic.rst").write_text(text.replace("\n   ethtool -G eth1 rx ", "\n   ethtool -G eth1 rz ", 1))
    assert [fault.split(" ")[0] for fault in argument_faults(tmp_path, None)] == [f"docs/nic.rst:{line}:"]


def test_a_name_between_backquotes_is_looked_up(tmp_path):
    (tmp_path / "page.rst").write_text("Run ``suritune check --strict``,\nnot ``suritune\nplan --strict``.\n")
    assert list(name_faults(tmp_path, None)) == ["docs/page.rst:2: suritune plan has no option --strict"]
