"""What the lab makes of a page, before any of it reaches the sensor."""

import blocks
import manual_steps
from product import PROJECT, run

PAGE = """\
.. recommendation:: suricata.threads

.. code-block:: yaml
   :run: fix

   af-packet: [{interface: eth1, threads: 4}, {interface: eth2}]

.. recommendation:: suricata.bypass

.. code-block:: yaml

   stream: {memcap: 1gb}

.. code-block:: yaml
   :run: fix

   stream: {bypass: yes}

.. recommendation:: nic.link

.. code-block:: sh
   :run: lab

   ip link show eth1 veth1 eth10
   sudo reboot

.. code-block:: ini
   :file: /etc/eth2.conf

   Name=eth2
"""


def test_a_page_becomes_steps_in_its_order(tmp_path):
    manual_steps.write_steps(list(blocks.parse("page", PAGE)), tmp_path)
    written = {path.name: path.read_text() for path in tmp_path.iterdir()}
    assert written["steps"].split() == ["3", "14", "21", "27"]
    assert written["fixed"].split() == ["suricata.bypass", "suricata.threads"]
    assert written["3.text"] == "af-packet: [{interface: cap0, threads: 4}, {interface: cap1}]\n"
    assert "include: tuning.yaml" in written["3.sh"] and written["3.sh"].endswith(
        f">>{manual_steps.TUNING}\n"
    )
    assert written["21.sh"] == 'ip link show cap0 veth1 eth10\ntouch "${0%/*}/reboot"\n'
    assert written["27.sh"].endswith(" /etc/cap1.conf\n") and written["27.text"] == "Name=cap1\n"


def test_every_failing_step_is_named_and_a_reboot_leaves_the_rest(tmp_path):
    player = (PROJECT / "lab/manual-play").read_text()
    player = player.replace("/etc/suritune-lab", str(tmp_path)).replace("/boot/grub/", f"{tmp_path}/")
    texts = ["echo why; false | true", "true", "exit 3", "touch -d tomorrow grub.cfg", "rm grub.cfg"]
    page = "".join(
        f".. code-block:: sh\n   :run: lab\n\n   {text}\n\n" for text in [*texts, "touch reboot", "true"]
    )
    manual_steps.write_steps(list(blocks.parse("page", page)), tmp_path)
    done = run("bash", "-c", player, "manual-play", tmp_path, "page", cwd=tmp_path)
    assert done.stdout == "docs/page.rst:1: ended with 1\n    why\ndocs/page.rst:11: ended with 3\n"
    assert (tmp_path / "repeatable").read_text().split() == ["6", "21"]
    assert (tmp_path / "steps").read_text() == "31\n"
