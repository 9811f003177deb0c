"""The parsers of ethtool's outputs, against other people's machines."""

from product import RECORDED, needs_recorded, shell

GROUPS = {"i": "driver", "link": "link", "k": "offloads", "l": "channels", "g": "ring", "c": "coalesce"}
GROUPS |= {"a": "pause", "x": "rss", "n": "fields", "priv-flags": "flags"}
FEATURES = {"rx", "tso", "gso", "gro", "lro", "ntuple", "rxhash"}
EL8 = "4.18.0-448.el8.x86_64"


def card(driver, version, firmware, pci):
    return {"driver": driver, "driver_version": version, "firmware": firmware, "pci": pci}


TEN_GIGABIT = {"speed": "10000", "duplex": "full", "carrier": "yes"}
ETHTOOL = {
    "bnxt_en.i": card("bnxt_en", EL8, "220.0.57.0/pkg 22.00.07.60", "0000:ca:00.0"),
    "i40e-sfp.i": card("i40e", EL8, "8.60 0x8000bd5d 1.3140.0", "0000:3b:00.1"),
    "i40e-x710.i": card("i40e", "1.5.10-k", "5.04 0x80002530 0.0.0", "0000:01:00.0"),
    "ice.i": card("ice", "4.18.0-536.el8.x86_64", "4.40 0x8001ba1d 22.5.7", "0000:22:00.3"),
    "igb.i": card("igb", "4.18.0-269.el8.x86_64", "1.67, 0x800010dd, 20.5.16", "0000:01:00.0"),
    "ixgbe-82599.i": card("ixgbe", "4.0.1-k", "0x800000cb", "0000:81:00.0"),
    "mlx4_en.i": card("mlx4_en", "2.2-1 (Feb 2014)", "2.36.5000", "0000:04:00.0"),
    "mlx5_core.i": card("mlx5_core", "5.0-0", "14.23.8012", "0000:02:00.0"),
    "virtio_net.i": card("virtio_net", "1.0.0", None, "0000:00:03.0"),
    "bnxt_en.link": TEN_GIGABIT,
    "i40e-sfp.link": TEN_GIGABIT,
    "ice.link": TEN_GIGABIT,
    "igb.link": {"speed": None, "duplex": None, "carrier": "no"},
    "virtio_net.link": {"speed": None, "duplex": None, "carrier": "yes"},
    "ixgbe-82599.g": {"ring": "4096", "ring_max": "4096"},
    "i40e-x710.g": {"ring": "2048", "ring_max": "4096"},
    "mlx4_en.g": {"ring": "8192", "ring_max": "8192"},
    "virtio_net.g": {"ring": "256", "ring_max": "256"},
    "newer-ethtool.g": {"ring": "1024", "ring_max": "4096"},
    "ixgbe-82599.c": {"coalesce_adaptive": "off", "coalesce_usecs": "1"},
    "i40e-x710.c": {"coalesce_adaptive": "on", "coalesce_usecs": "25"},
    "mlx4_en.c": {"coalesce_adaptive": "on", "coalesce_usecs": "16"},
    "virtio_net.c": {"coalesce_adaptive": "off", "coalesce_usecs": "0"},
    "virtio_net.l": {"channels_combined": "1", "channels_combined_max": "1"},
    "igb.l": {"channels_combined": "4", "channels_combined_max": "4"},
    "loopback.l.unsupported": {"unsupported": "channels", "channels_combined": None},
    "virtio_net.a.unsupported": {"unsupported": "pause", "pause": None},
    "igb.a": {"pause_autoneg": "on", "pause_rx": "on", "pause_tx": "on"},
    "igb.n.rx-flow-hash-tcp4": {"fields_tcp4": "sdfn"},
    "igb.x": {
        "rss_rings": "4",
        "slots": 128,
        "rss_function": "toeplitz",
        "rss_key": None,
        "unsupported": None,
    },
    "intel-72rings.x": {"rss_rings": "72", "slots": 96, "rss_function": "toeplitz", "rss_key": None},
    "ice.priv-flags": {"flag_count": 15, "flags_on": "fw-lldp-agent channel-pkt-inspect-optimize"},
    "i40e.priv-flags": {"flag_count": 7, "flags_on": "vf-vlan-pruning flow-director-atr hw-atr-eviction"},
    "virtio_net.k": {"on": "rx tso gso gro", "off": "lro ntuple rxhash", "fixed": "rx lro ntuple rxhash"},
    "igb.k": {"on": "rx tso gso gro rxhash", "off": "lro ntuple", "fixed": "lro"},
}

_READ_EACH = r"""import parse/ethtool
while (($#)); do
  read_ethtool "$1" "$2"
  for key in "${!ETHTOOL[@]}"; do printf '%s\t%s\t%s\n' "$2" "$key" "${ETHTOOL[$key]}"; done
  shift 2
done"""


def read_ethtool(files, **options):
    found = {str(file): {} for file in files}
    arguments = (word for file in files for word in (GROUPS[file.name.split(".")[1]], file))
    for line in shell(_READ_EACH, *arguments, **options).splitlines():
        file, key, value = line.split("\t")
        found[file][key] = value
    return list(found.values())


def recorded_outputs():
    return [file for file in sorted((RECORDED / "ethtool").iterdir()) if ".S." not in file.name]


@needs_recorded
def test_every_recorded_ethtool_output(awk):
    files = recorded_outputs()
    assert {file.stem for file in files} == set(ETHTOOL)
    for file, found in zip(files, read_ethtool(files, env=awk), strict=True):
        found["slots"] = len(found.get("rss_table", "").split())
        found["flag_count"] = len(f"{found.get('flags_on', '')} {found.get('flags_off', '')}".split())
        for state in ("on", "off", "fixed"):
            names = found.get(f"offloads_{state}", "").split()
            found[state] = " ".join(name for name in names if name in FEATURES)
        assert {key: found.get(key) for key in ETHTOOL[file.stem]} == ETHTOOL[file.stem], file.name


@needs_recorded
def test_outputs_saved_on_windows_under_a_prompt_read_alike(tmp_path):
    files = recorded_outputs()
    for file in files:
        text = "root@sensor:~# ethtool eth0\n" + file.read_text()
        (tmp_path / file.name).write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert read_ethtool([tmp_path / file.name for file in files]) == read_ethtool(files)
