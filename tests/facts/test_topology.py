"""Sockets, nodes, cores and threads of the recorded machines, against the answers listed beside them."""

import re

import pytest
from model.machine import Machine
from product import RECORDED, assert_refused, facts, needs_recorded, suritune


def known_answers():
    sources = RECORDED / "SOURCES.md"
    rows = (
        re.findall(r"^\| `(\S+)` .*\| ([^|]*; sockets [^|]*)\|", sources.read_text(), re.M)
        if sources.exists()
        else []
    )
    return [pytest.param(*row, id=row[0]) for row in rows]


def listed_cpus(text):
    if ".." in text:
        first, second, _, last = text.split(",")
        return list(range(int(first), int(last) + 1, int(second) - int(first)))
    ends = [part.split("-") for part in text.split(",")]
    return [cpu for end in ends for cpu in range(int(end[0]), int(end[-1]) + 1)]


@needs_recorded
@pytest.mark.parametrize(("name", "answers"), known_answers())
def test_recorded_topology(name, answers, awk, unpacked):
    found = facts(unpacked(name), "machine", "topology", env=awk)
    machine = found["MACHINE"]
    counts = re.search(
        r"sockets (\d+), nodes (\d+), cores (\d+), (?:online )?threads (\d+)", answers
    ).groups()
    assert counts == (
        str(len(machine["topology_sockets"].split())),
        str(len(machine["topology_nodes"].split())),
        machine["topology_cores"],
        str(len(machine["topology_cpus"].split())),
    )
    nodes = {node: listed_cpus(cpus) for node, cpus in re.findall(r"node(\d+)=([0-9,.-]+);", answers)}
    assert {node: [int(cpu) for cpu in cpus.split()] for node, cpus in found["NODE_CPUS"].items()} == nodes
    model = answers.split(";")[0]
    assert model == "no model name" or machine["cpu_model"] == model
    if offset := re.search(r"sibling of CPU n is n\+(\d+)", answers):
        assert found["CPU_SIBLINGS"]["3"] == f"3 {3 + int(offset[1])}"


def test_xml_as_it_is_pasted_reads_like_a_clean_file(tmp_path):
    xml = Machine(l3_caches=2).xml()
    (tmp_path / "clean.xml").write_text(xml)
    pasted = "\ufeffroot@sensor:~# lstopo --of xml -\n" + xml + "root@sensor:~# \n"
    (tmp_path / "pasted.xml").write_bytes(pasted.replace("\n", "\r\n").encode())
    clean = facts(tmp_path / "clean.xml", "topology")
    assert clean["L3_CPUS"]["1"] == "3 4 5 15 16 17"
    assert clean["L3_BYTES"]["1"] == str(32 << 20)
    assert facts(tmp_path / "pasted.xml", "topology") == clean


def test_xml_that_is_cut_off_is_refused(tmp_path):
    (tmp_path / "cut.xml").write_text(Machine().xml()[:5000])
    assert_refused(suritune("check", "--from", tmp_path / "cut.xml"), "truncated")
