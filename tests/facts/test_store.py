"""Facts do not change once they are derived; a view shows them as they would be."""

import pytest
from model.files import Tree
from product import PROJECT, run, shell

START = """import facts/view; SNAPSHOT=$1
set_fact PORT eth1 mtu 9000; set_fact PORT eth1 up yes; read_facts machine; use PORT eth1
"""


@pytest.fixture
def snapshot(tmp_path):
    Tree(tmp_path).write("proc/sys/kernel/osrelease", "6.1.0\n")
    return tmp_path


def attempt(script, *arguments, **options):
    return run(
        "bash", "-c", f"source '{PROJECT}/scripts/core/base.sh'\n{script}", "bash", *arguments, **options
    )


@pytest.mark.parametrize(
    "change",
    [
        "MACHINE[kernel]=5",
        "PORT[mtu]=1500",
        "CPU_NODE[0]=1",
        "set_fact PORT eth1 mtu 1500",
        "unset 'PORT[mtu]'",
        "choose PORT eth1 up no; PORT[mtu]=1500",
    ],
)
def test_a_derived_fact_cannot_change(snapshot, change):
    done = attempt(f'{START}{change}\necho "${{MACHINE[kernel]}} ${{PORT[mtu]}} ${{CPU_NODE[0]-}}"', snapshot)
    assert "readonly" in done.stderr
    assert done.stdout in ("", "6.1.0 9000 \n")


def test_a_view_leaves_the_facts_as_they_were(snapshot):
    script = """
    show() { echo "${PORT[mtu]} ${PORT[up]-absent} ${PORT[arp]-absent} ${MACHINE[profile]-absent}"; }
    (assume PORT eth1 mtu 1500 arp on; show
      (choose PORT eth1 mtu 1500; forget PORT eth1 up; choose MACHINE - profile basic; show)
      show)
    show"""
    assumed = "9000 yes on absent"
    assert shell(START + script, snapshot).splitlines() == [
        assumed,
        "1500 absent on basic",
        assumed,
        "9000 yes absent absent",
    ]


EMIT = """import facts/store; SNAPSHOT=$1
facts_machine() { parse_with facts/machine -f "$SNAPSHOT/more.awk"; }
IMPORTED[facts/machine]=yes; read_facts machine; echo "${MACHINE[user]-absent} ${MACHINE[virtual]-absent}"
"""


@pytest.mark.parametrize("name", ["kernal", "topology"], ids=["undeclared", "another stage's"])
def test_a_parser_stops_at_a_fact_that_is_not_its_own(snapshot, awk, name):
    (snapshot / "more.awk").write_text(f'BEGIN {{ emit("MACHINE", "-", "{name}", "yes") }}')
    done = attempt(EMIT, snapshot, env=awk)
    assert (done.returncode, done.stdout) == (2, "")
    assert f"does not let facts/machine make MACHINE.{name}" in done.stderr


@pytest.mark.parametrize(
    ("user", "virtual", "stored"), [(7, "no", "7 no"), ("x[1]", "maybe", "absent absent")]
)
def test_a_value_of_the_wrong_kind_stays_absent(snapshot, awk, user, virtual, stored):
    program = (
        f'BEGIN {{ emit("MACHINE", "-", "user", "{user}"); emit("MACHINE", "-", "virtual", "{virtual}") }}'
    )
    (snapshot / "more.awk").write_text(program)
    assert shell(EMIT, snapshot, env=awk) == stored
