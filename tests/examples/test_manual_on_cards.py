"""The commands of the manual's chapter on the card, on the drivers that it says they fit."""

import re
import textwrap

import cards
import pytest
from examples.inside import STARTS, inside
from model.files import Tree
from product import PROJECT

PAGE = (PROJECT / "docs/nic.rst").read_text()
BOOT_SCRIPT = textwrap.dedent(re.search(r"tune-eth1 <<'END'\n(.*?)^ *END$", PAGE, re.S | re.M)[1])
FITTING = ["igb-key", "i40e-autoneg", "i40e-old", "ice-autoneg", "ice-old", "ixgbe", "ixgbe-x550"]


def install(root, name):
    Tree(root).write("usr/sbin/sysctl", "#!/bin/sh")
    (root / "usr/sbin/sysctl").chmod(0o755)
    return cards.install(root, name)


@pytest.mark.parametrize("name", FITTING)
def test_the_boot_script_gets_to_its_end(tmp_path, name):
    card = install(tmp_path, name)
    card.link("down")
    for start in "stock", "uneven table":
        STARTS[start](card)
        assert inside(tmp_path, "bash", "-ec", BOOT_SCRIPT).returncode == 0
        assert card.symmetric() and card.receiving() == [0, 1, 2, 3]
        assert card.configuration()["xfrm"] == "none"
        assert card.irq_cpus() == ["3", "4", "5", "2"]
        assert not card.merges() and not any(card.pause().values())


@pytest.mark.parametrize(
    "name", re.search(r"It works for (.*?)\. ", PAGE)[1].replace(" and", ",").split(", ")
)
def test_the_loop_pins_the_drivers_that_it_names(tmp_path, name):
    card = install(tmp_path, name)
    card.set("-L", "combined", 4)
    loop = re.search(r"disable --now irqbalance\n(.*?done)", PAGE, re.S)[1]
    assert inside(tmp_path, "bash", "-ec", loop).returncode == 0
    assert card.irq_cpus() == ["3", "4", "5", "2"]
