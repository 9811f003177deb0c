"""The collector of ports: the real ethtool and ip in a network namespace, and a fake root for the rest."""

import os
import re
import shutil

import pytest
from model.files import Tree
from model.sensor import Sensor
from product import PROJECT, facts, run, shell

COLLECT = """import collect/collect collect/ports
make_work_folder
SNAPSHOT=$1 OPTION[interface]=$2 CAPTURE_INTERFACES=()
mkdir -p "$SNAPSHOT"/{sys,proc,commands}
PORT_TIMEOUT=${3-$PORT_TIMEOUT}
collect_ports
echo "${COLLECTED_PORTS[*]}/${COLLECTED_PCI[*]}"
"""
STAGES = ("machine", "topology", "ports", "interrupts")
NETWORK = """set -e
mount -t sysfs sysfs /sys
ip link add name cap0 address 02:00:00:aa:bb:cc mtu 9000 numrxqueues 4 type veth peer name gen0
ethtool -L cap0 rx 2
ethtool -K cap0 gro on tso off
ip link set dev cap0 up promisc on arp off
ip link set dev gen0 up
ip tuntap add tap0 mode tap
ip link add name br0 up type bridge
ip link set dev tap0 master br0
ip address add 192.0.2.1/24 dev br0
ip route add default via 192.0.2.9
echo 1 >/sys/class/net/cap0/queues/rx-1/rps_cpus
"""


def everything_in(snapshot):
    return "".join(file.read_text() for file in snapshot.rglob("*") if file.is_file())


@pytest.mark.skipif(os.geteuid() != 0 or not shutil.which("ethtool"), reason="needs root and ethtool")
def test_real_ports_in_a_namespace(tmp_path):
    if run("unshare", "--net", "--mount", "true").returncode:
        pytest.skip("network namespaces cannot be made here")
    script = f"{NETWORK}set +e\nsource '{PROJECT}/scripts/core/base.sh'; import core/cli\n{COLLECT}"
    done = run("unshare", "--net", "--mount", "bash", "-c", script, "bash", tmp_path, "cap0 br0")
    assert (done.stdout, done.stderr) == ("cap0 br0 tap0/\n", "")

    found = facts(tmp_path, *STAGES, interface="cap0 br0")
    assert found["MACHINE"]["ports"] == "cap0 tap0"
    veth, tap = found["PORT/cap0"], found["PORT/tap0"]
    expected = {"kind": "veth", "driver_known": "yes", "mtu": "9000", "queues": "2", "queues_setting": "rx"}
    expected |= {
        "up": "yes",
        "carrier": "yes",
        "promisc": "yes",
        "arp": "off",
        "addressed": "no",
        "rps_cpus": "0",
    }
    assert {key: veth.get(key) for key in expected} == expected
    assert veth["ipv6"] == ("on" if os.path.isdir("/proc/sys/net/ipv6") else "off")
    assert "gro" in veth["offloads_on"].split()
    assert "tso" in veth["offloads_off"].split()
    assert {"pause", "ring", "rss"} <= set(veth["unsupported"].split())
    expected = {"kind": "tun", "driver_known": "no", "up": "no", "master": "br0", "gateway": "yes"}
    assert {key: tap.get(key) for key in expected} == expected
    assert not re.search(r"192\.0\.2|aa:bb:cc|fe80", everything_in(tmp_path))


@pytest.fixture
def machine(tmp_path):
    """A fake root with the model's port, whose ethtool and ip are the shell text that the test gives."""
    root = Sensor.tuned().write(tmp_path)
    (root / "sys/class/net/eth1/device").symlink_to("../../../0000:98:00.0")
    tree = Tree(root)

    def collect(ethtool=":", interface="eth1", *timeout):
        for name, text in (("ethtool", ethtool), ("ip", ":")):
            tree.write(f"bin/{name}", f"#!/bin/sh\n{text}")
            (root / "bin" / name).chmod(0o755)
        env = {"SURITUNE_ROOT": str(root), "PATH": f"{root}/bin:{os.environ['PATH']}"}
        assert shell(COLLECT, tmp_path / "snapshot", interface, *timeout, env=env) == "eth1/0000:98:00.0"
        return facts(tmp_path / "snapshot", *STAGES, interface="eth1")

    return tree, collect


def test_a_card_and_its_interrupts_without_any_address(tmp_path, machine):
    tree, collect = machine
    tree.write("sys/class/net/eth1/address", "02:00:00:aa:bb:cc")
    ethtool = r"""case "$*" in
      "-i eth1") echo 'driver: i40e' ;;
      eth1) printf '\tSpeed: 10000Mb/s\n\tSecureOn password: 02:00:00:aa:bb:cc\n' ;;
      "-n eth1") printf 'Filter: 7\n\tSrc IP addr: 192.0.2.1\n\tAction: Direct to queue 2\n' ;;
    esac"""
    port = collect(ethtool, "")["PORT/eth1"]
    assert (port["node"], port["pci_id"], port["rules_steering"]) == ("1", "8086:1572", "7")
    assert port["irq_cpus"] == "8 9 10 11 19 20 21 22 23 7"
    assert len(list(tmp_path.glob("snapshot/sys/devices/*/*/*/msi_irqs/*"))) == 10
    assert not re.search(r"192\.0\.2|aa:bb:cc", everything_in(tmp_path / "snapshot"))


def test_a_bound_rdma_driver_is_kept(machine):
    tree, collect = machine
    auxiliary = "sys/devices/pci0000:97/0000:97:02.0/0000:98:00.0/ice.roce.0"
    tree.link(f"{auxiliary}/driver", "../../../../../bus/auxiliary/drivers/irdma")
    assert collect("echo 'driver: ice'")["PORT/eth1"]["queues_locked_by"] == "irdma"


def test_a_card_that_does_not_answer(machine):
    port = machine[1]("exec sleep 60", "eth1", "0.2")["PORT/eth1"]
    assert "did not answer" in port["gap_offloads"]
    assert "offloads" not in port


def test_what_reapplies_settings_is_found_and_its_text_left_out(tmp_path, machine):
    tree, collect = machine
    files = {
        "etc/systemd/system/tune.service": "[Service]\nExecStart=/usr/local/sbin/tune secret",
        "usr/local/sbin/tune": "#!/bin/sh\nethtool \\\n  -X $1 equal 4\necho 2 >/proc/irq/9/smp_affinity",
        "etc/systemd/system/disabled.service": "ExecStart=/sbin/ethtool -G eth1 rx 512",
        "etc/systemd/system/suritune-apply.service": "[Service]",
        "etc/suritune/settings": "format\t1\noffload\teth1\tgro\toff\nring\teth1\trx\t512",
        "etc/systemd/network/10-capture.link": "[Match]\nOriginalName=eth1\n[Link]\nCombinedChannels=1",
        "etc/udev/rules.d/70-nic.rules": 'ACTION=="add", NAME=="eth1", RUN+="/sbin/ethtool -A eth1 rx off"',
        "etc/NetworkManager/system-connections/c.nmconnection": "[ethtool]\nring-rx=1024\npsk=secret",
        "etc/network/interfaces": "iface eth1 inet manual\n  up ethtool -C eth1 rx-usecs 50\n# mtu 9000",
        "etc/network/if-up.d/ethtool": "#!/bin/sh\n$ETHTOOL --offload $IFACE $SETTINGS",
        "etc/networkd-dispatcher/carrier.d/gro": "#!/bin/sh\nethtool -K $IFACE gro off",
        "etc/rc.local": "#!/bin/sh\nip link set eth1 mtu 9000",
    }
    for path, text in files.items():
        tree.write(path, text)
        (tree.root / path).chmod(0o755)
    for unit in ("tune.service", "suritune-apply.service"):
        tree.link(f"etc/systemd/system/multi-user.target.wants/{unit}", f"../{unit}")
    assert collect()["PERSISTENCE"] == {
        "/usr/local/sbin/tune": "irq,rss *",
        "/etc/systemd/system/suritune-apply.service": "offloads,ring eth1",
        "/etc/systemd/network/10-capture.link": "channels eth1",
        "/etc/udev/rules.d/70-nic.rules": "pause eth1",
        "/etc/NetworkManager/system-connections/c.nmconnection": "ring *",
        "/etc/network/interfaces": "coalesce eth1",
        "/etc/networkd-dispatcher/carrier.d/gro": "offloads *",
        "/etc/rc.local": "mtu eth1",
    }
    assert "secret" not in everything_in(tmp_path / "snapshot")
