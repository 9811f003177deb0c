"""What no collector made: other vendors' DIMMs, a bare /proc/interrupts, and text from a terminal."""

import pytest
from model.files import Tree
from product import facts, shell

# Vendor, the locator of a socket's slot, and its slots for eight channels. Slot 1 is the first channel's.
BOARDS = {
    "Dell Inc.": (lambda socket, slot: f"{'AB'[socket - 1]}{slot}", [1, 2, 9]),
    "HPE": (lambda socket, slot: f"PROC {socket} DIMM {slot}", [1, 2, 3]),
    "Lenovo": (lambda socket, slot: f"CPU {socket} DIMM {16 * (socket - 1) + slot}", [1, 2, 3]),
    "Supermicro": (
        lambda socket, slot: f"P{socket}-DIMM{chr(65 + (slot - 1) // 2)}{2 - slot % 2}",
        [1, 2, 3],
    ),
}


def dmidecode(vendor):
    locator, fitted = BOARDS[vendor]
    blocks = [(1, f"Manufacturer: {vendor}"), (16, "Use: System Memory\nNumber Of Devices: 32")]
    for socket in (1, 2):
        blocks.append((4, "Version: Intel(R) Xeon(R) Gold 6338 CPU @ 2.00GHz\nStatus: Populated, Enabled"))
        for slot in range(1, 17):
            size = "16384 MB" if slot in fitted else "No Module Installed"
            speeds = "Speed: 3200 MHz\nConfigured Clock Speed: 2933 MHz"
            blocks.append((17, f"Size: {size}\nLocator: {locator(socket, slot)}\n{speeds}"))
    return "".join(
        f"Handle 0x{at:04X}, DMI type {kind}, 40 bytes\n{text}\n\n" for at, (kind, text) in enumerate(blocks)
    )


@pytest.mark.parametrize("vendor", BOARDS)
def test_two_of_three_dimms_share_a_channel_in_each_vendors_numbering(tmp_path, vendor):
    Tree(tmp_path).write("commands/dmidecode", dmidecode(vendor))
    found = facts(tmp_path, "firmware")
    assert [found["MACHINE"][f"dimms{key}"] for key in ("", "_rated", "_speed")] == ["6", "3200", "2933"]
    for socket in ("DIMMS/1", "DIMMS/2"):
        assert [found[socket][key] for key in ("count", "channels", "filled", "even")] == [
            "3",
            "8",
            "2",
            "no",
        ]


def test_a_list_of_dimms_that_stops_early_gives_no_count(tmp_path):
    Tree(tmp_path).write("commands/dmidecode", dmidecode("HPE").partition("PROC 2 DIMM 4")[0])
    machine = facts(tmp_path, "firmware")["MACHINE"]
    assert "dimms" not in machine
    assert "incomplete" in machine["gap_dimms"]


INTERRUPTS = """           CPU0       CPU1
  0:         20          0   IO-APIC   2-edge      timer
 40:          7          0   PCI-MSI 1572865-edge      i40e-cap0-TxRx-0
 41:          0          9   PCI-MSI 1572866-edge      i40e-cap0-TxRx-1
 50:          1          0   IR-PCI-MSIX-0000:04:00.1    1-edge      cap1-rx-0
 51:          1          0   IR-PCI-MSIX-0000:04:00.1    2-edge      cap1-tx-0
"""
LSPCI = """03:00.0 Ethernet controller
\tNUMA node: 1
\t\tLnkCap:\tPort #0, Speed 8GT/s, Width x8, ASPM L1
\t\tLnkCtl:\tASPM L0s L1 Enabled; RCB 64 bytes
\t\tLnkSta:\tSpeed 2.5GT/s (downgraded), Width x4 (downgraded)
0000:04:00.1 Ethernet controller
\t\tLnkCap:\tPort #0, Speed 16GT/s, Width x16, ASPM L1
\t\tLnkCtl:\tASPM Disabled; RCB 64 bytes
\t\tLnkSta:\tSpeed 16GT/s, Width x1"""


def test_interrupts_and_lspci_show_the_ports_and_their_links_without_sysfs(tmp_path, awk):
    Tree(tmp_path).write("proc/interrupts", INTERRUPTS)
    Tree(tmp_path).write("commands/lspci", LSPCI)
    found = facts(tmp_path, "topology", "ports", "firmware", env=awk)
    keys = ("driver", "pci", "irq_numbers", "queues")
    assert [found["PORT/cap0"].get(key) for key in keys] == ["i40e", "0000:03:00.0", "40 41", "2"]
    assert [found["PORT/cap1"].get(key) for key in keys] == [None, "0000:04:00.1", "50", "1"]
    keys = ("link_speed", "link_width", "able_width", "aspm", "numa_node")
    assert [found["CARD/0000:03:00"].get(key) for key in keys] == ["2500", "4", "8", "L0s L1", "1"]
    # The last line may have been cut from x16.
    assert [found["CARD/0000:04:00"].get(key) for key in keys] == [None, None, "16", "off", None]


def test_ethtools_output_is_read_under_a_prompt_and_saved_on_windows(tmp_path, awk):
    text = (
        "root@sensor:~# ethtool -g eth1\nPre-set maximums:\nRX:\t4096\nCurrent hardware settings:\nRX:\t512\n"
    )
    (tmp_path / "ring").write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    script = 'import parse/ethtool; read_ethtool ring "$1"; echo "${ETHTOOL[ring]} ${ETHTOOL[ring_max]}"'
    assert shell(script, tmp_path / "ring", env=awk).split() == ["512", "4096"]


def test_isolcpus_with_only_managed_irq_isolates_nothing(tmp_path):
    Tree(tmp_path).write("proc/cmdline", "ro isolcpus=managed_irq,2-3 nohz_full=2-3")
    machine = facts(tmp_path, "system")["MACHINE"]
    assert [machine[key] for key in ("isolated_cpus", "boot_isolcpus", "tickless_cpus")] == ["", "2 3", "2 3"]
