"""The real ethtool, ip and sysctl, on a port of a namespace whose journal and lock are its own too."""

import os
import signal

import pytest
from live.harness import Bench, wait_for, why_not_live
from product import PROJECT

STATE = "ethtool -k cap0; ip -o link show cap0 | cut -d'>' -f1; cat /proc/sys/net/ipv6/conf/cap0/disable_ipv6"
APPLY = (
    "apply",
    "--interface",
    "cap0",
    "--only",
    "nic.offloads,nic.silent,nic.link",
    "--yes",
    "--allow",
    "link-reset",
)


@pytest.mark.skipif(bool(why_not_live()), reason="it needs root and network namespaces")
def test_a_real_port_is_prepared_and_put_back():
    with Bench() as bench:
        bench.run("sh", "-ec", "mount -n -t tmpfs tmpfs /var/lib; mount -n -t tmpfs tmpfs /run")
        bench.run(
            "sh",
            "-ec",
            "ip link add cap0 type veth peer name fap0; ip link set fap0 up; ethtool -K cap0 gro on",
        )
        bench.run("ethtool", "-K", "cap0", "tx-tcp-mangleid-segmentation", "off")
        before = bench.run("sh", "-c", STATE).stdout

        done = bench.suritune(*APPLY)
        assert (done.returncode, done.stderr) == (0, "")
        after = bench.run("sh", "-c", STATE).stdout
        assert "generic-receive-offload: off" in after
        assert "tcp-segmentation-offload: off" in after
        assert "NOARP" in after
        assert "LOWER_UP" in after
        assert "Nothing to change." in bench.suritune(*APPLY).stdout

        elsewhere = bench.suritune("revert", prefix=("unshare", "--net"))
        assert "ran in another network namespace" in elsewhere.stderr
        done = bench.suritune("revert", "--allow", "link-reset,restart")
        assert (done.returncode, done.stderr) == (0, "")
        assert bench.run("sh", "-c", STATE).stdout == before


@pytest.mark.skipif(bool(why_not_live()), reason="it needs root and network namespaces")
def test_a_port_that_is_made_again_gets_its_stored_settings():
    with Bench() as bench:
        # The stored settings lie in a layer over /etc that only this namespace sees.
        layers = "lowerdir=/etc,upperdir=/run/upper,workdir=/run/work"
        bench.run("sh", "-ec", "mount -n -t tmpfs tmpfs /var/lib; mount -n -t tmpfs tmpfs /run")
        bench.run("mkdir", "/run/upper", "/run/work")
        if bench.run("mount", "-n", "-t", "overlay", "-o", layers, "overlay", "/etc", check=False).returncode:
            pytest.skip("there is no overlay file system here")
        settings = "format\t1\nmtu\tcap0\tmtu\t9000\nlink-state\tcap0\tstate\tup\n"
        settings += "rps\tcap0\trx-0/rps_cpus\t1\n"
        bench.run("sh", "-ec", "mkdir -p /etc/suritune; cat >/etc/suritune/settings", input=settings)
        add = "ip link add cap0 type veth peer name fap0"

        def is_tuned():
            shown = bench.run("ip", "link", "show", "cap0").stdout
            return ",UP" in shown and "mtu 9000" in shown

        bench.run("sh", "-ec", f"{add}; ip link set cap0 up")
        watch = bench.spawn(PROJECT / "scripts/apply/watch", start_new_session=True)
        try:
            steering = "/sys/class/net/cap0/queues/rx-0/rps_cpus"
            wait_for(lambda: int(bench.run("cat", steering).stdout.replace(",", ""), 16), "the first round")
            assert not is_tuned()
            bench.run("sh", "-ec", f"ip link delete cap0; {add}")
            wait_for(is_tuned, "the new port to be set up")
        finally:
            os.killpg(watch.pid, signal.SIGKILL)
