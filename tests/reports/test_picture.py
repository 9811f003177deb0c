import json
from xml.etree import ElementTree

from product import run, shell, suritune

SVG = "{http://www.w3.org/2000/svg}"


def texts(picture, tag):
    return [element.text for element in ElementTree.fromstring(picture).iter(SVG + tag)]


def test_each_cpu_is_drawn_once_with_its_role(tmp_path):
    machine = tmp_path / "machine.xml"
    machine.write_text(
        run("lstopo-no-graphics", "--input", "pack:2 numa:1 core:4 pu:1", "--of", "xml").stdout
    )
    options = ["--interface", "cap:1", "--profile", "single-queue", "--reserve", "3", "--format", "svg"]
    done = suritune("plan", "--from", machine, *options)
    words = texts(done.stdout, "text")
    cells = [word for word in words if word[1:].strip().isdigit()]
    assert cells == ["H 0", "H 1", "H 2", "R 3", "H 4", "I 5", "W 6", "W 7"]
    assert words.index("Socket 1") < words.index("NUMA node 1") < words.index("Interface cap")
    assert "CPU 6: worker for cap" in texts(done.stdout, "title")


def test_names_stay_text_and_a_card_without_a_node_is_drawn(tmp_path):
    name = "</text><b>&\"'"
    card = {
        "name": name,
        "capture": name,
        "node": None,
        "queues": 1,
        "threads": 1,
        "cluster_type": "cluster_flow",
    }
    plan = {"host": name + "\x01", "profile": "basic", "housekeeping": [], "reserved": [], "isolated": []}
    plan["interfaces"] = [card | {"worker_cpus": [0], "irq_cpus": []}]
    (tmp_path / "plan").write_text(json.dumps(plan))
    script = """import core/records reports/plan/svg
      declare -A MACHINE=([topology_cpus]=0) CPU_SOCKET=() CPU_NODE=() CPU_SIBLINGS=()
      print_plan_svg "$1" """
    picture = shell(script, tmp_path / "plan")
    assert f"Interface {name}" in texts(picture, "text")
    assert texts(picture, "title") == [f"Plan for {name}?: basic", f"CPU 0: worker for {name}"]
