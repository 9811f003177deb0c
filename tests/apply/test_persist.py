"""--persist: what it installs, and what that does at boot and after a reset."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from apply.fake_root import CONSENT, REVERT, TOOLS, FakeRoot
from live.harness import wait_for
from product import assert_refused, run, shell, worst

FROZEN = Path(__file__).parent / "frozen"
PROFILE = ("apply", "--profile", "symmetric-rss", "--persist", *CONSENT)
SETTINGS = "etc/suritune/settings"


def start_of(root, unit):
    """The unit's command, inside the fake root."""
    lines = root.read(f"etc/systemd/system/suritune-{unit}.service").splitlines()
    bash, script = next(line for line in lines if line.startswith("ExecStart=")).split("=")[1].split()
    return [bash, f"{root.path}{script}"]


def test_a_profile_outlasts_a_reboot_and_its_checkout(root, stock, start, tmp_path):
    checkout = shutil.copytree(root.scripts, tmp_path / "checkout")
    root = FakeRoot(root.path, checkout)
    root.succeed("apply", "--only", "nic.pause", *CONSENT)
    root.succeed(*PROFILE)
    assert "Nothing to change." in root.succeed(*PROFILE)
    shutil.rmtree(checkout)
    assert root.read("boot/grub/grub.cfg").split()[3:] == [
        "quiet",
        "isolcpus=domain,managed_irq,7-11,19-23",
        "irqaffinity=0-6,12-18",
        "splash",
    ]
    assert "Before=suricata.service" in root.read("etc/systemd/system/suritune-apply.service")
    assert "Unmanaged=yes" in root.read("etc/systemd/network/00-suritune-eth1.network")
    assert "+=interface-name:eth1" in root.read("etc/NetworkManager/conf.d/90-suritune-eth1.conf")
    assert not (root.path / "etc/systemd/system/multi-user.target.wants/irqbalance.service").exists()
    tuned = root.card.configuration()

    for path in "proc", "sys":
        root.remove(path)
        subprocess.run(["cp", "-a", stock.path / path, root.path], check=True)
    root.reset_card()
    root.write("proc/700/task/700/status", "")
    reapply = start_of(root, "apply")
    assert run(*reapply, env=root.env).returncode == 0
    assert root.card.configuration() == tuned
    assert root.read("proc/irq/30/smp_affinity_list") == "0-6,12-18\n"
    assert "0-6,12-18" in root.read("proc/15/status")
    assert root.card.irq_cpus()[9] == "7"

    # The installed copy can revert, though that removes it.
    done = run(Path(reapply[1]).parents[1] / "suritune", *REVERT, env=root.env)
    assert (done.returncode, done.stderr) == (0, "")
    assert root.state() == start


def test_settings_made_by_hand_are_kept_only_with_persist(root):
    root.card.set("-G", "rx", 2048)
    command = ("apply", "--only", "nic.persistent", "--yes")
    assert "nic.persistent needs --persist." in root.succeed(*command)
    root.succeed(*command, "--persist")
    assert "ring\teth1\trx\t2048\n" in root.read(SETTINGS)
    audit = json.loads(root.suritune("check", "--only", "nic.persistent", "--format", "json").stdout)
    assert worst(audit, "nic.persistent")["verdict"] == "pass"

    # Else the next link reset would undo a later run.
    root.succeed("apply", "--only", "nic.pause", *CONSENT)
    assert "pause\teth1\trx\toff\ttx\toff\n" in root.read(SETTINGS)

    root.write(SETTINGS, root.read(SETTINGS) + "# the operator's")
    assert "has been edited" in root.suritune(*REVERT).stderr
    assert root.read(f"{SETTINGS}.suritune-edited").endswith("# the operator's\n")


def test_stored_settings_of_format_1_are_applied(root):
    reapply = root.scripts / "apply/reapply"
    text = (FROZEN / "settings-1").read_text()
    root.write(SETTINGS, text.replace("format\t1", "format\t3"))
    assert_refused(run(reapply, env=root.env), "has format 3")
    root.write(SETTINGS, text + "owned-file\t/etc/passwd\tcontent\tx")
    assert_refused(run(reapply, env=root.env), "line 8 is damaged")
    assert root.changes() == []

    root.write(SETTINGS, "\ufeff" + text.replace("\n", "\r\n"))
    assert run(reapply, env=root.env).returncode == 0
    assert root.changes() == ["ethtool -G eth1 rx 1024", "taskset -pc 0-1 15"]
    assert root.card.irq_cpus()[1] == "9"
    assert root.read("proc/irq/30/smp_affinity_list") == "0-1\n"
    assert root.read("sys/devices/system/cpu/cpu8/cpufreq/scaling_governor") == "performance\n"


def test_a_reset_is_mended_but_never_in_a_loop(root, tmp_path):
    root.write(SETTINGS, "format\t1\nrss\teth1\tequal\t4\nirq\teth1\t0\t8")
    root.card.set("-X", "default")
    root.write("fake/faults", "ignore ethtool -X*")
    os.mkfifo(root.path / "fake/events")
    irq = root.irq_file(0)
    command = ["setpriv", "--pdeathsig", "KILL", root.scripts / "apply/watch"]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with (
        subprocess.Popen(command, env=os.environ | root.env, **quiet),
        open(root.path / "fake/events", "w") as events,
    ):
        for _ in range(4):
            wait_for(lambda: root.read(irq) == "8\n", "the interrupt to be pinned again")
            # The lock is free once that round has ended.
            run("flock", root.path / "run/suritune.lock", "true")
            root.write(irq, "0-23")
            print("3: eth1: <BROADCAST,UP,LOWER_UP> mtu 1500", file=events, flush=True)
    assert root.read(irq) == "8\n"
    assert root.changes() == ["ethtool -X eth1 equal 4"] * 3


BOOT_LINE = r"""
import apply/{prepare,undo}
make_work_folder
declare -A held_back=()
OPTION=([persist]=yes [force-boot-line]=$1) earlier=() extra=()
boot_steps=($'cmdline\tkernel\tisolcpus\t7-11')
add_boot_line
printf '%s\n' "${!held_back[@]}"
sort_steps extra
for line in "${extra[@]}"; do unpack_step "$line" && carry_out_step || echo "$trouble"; done
"""


@pytest.mark.parametrize("loader", ["grubby", "systemd-boot"])
def test_an_untested_boot_loader_gets_instructions_unless_forced(root, loader):
    line = "root=/dev/sda1 isolcpus=3 quiet"
    if loader == "grubby":
        file, instruction = "fake/grubby", "grubby --update-kernel=ALL"
        (root.path / "usr/sbin/grubby").symlink_to(TOOLS / "fake")
    else:
        file, instruction = "etc/kernel/cmdline", "Edit /etc/kernel/cmdline"
        root.write("sys/firmware/efi/efivars/LoaderInfo-4a67", "\0".join("systemd-boot 257"))
        root.write("boot/loader/entries/debian-6.12.0.conf", f"options {line}")
        (root.path / "usr/sbin/kernel-install").symlink_to(TOOLS / "fake")
    root.write(file, line)
    assert instruction in shell(BOOT_LINE, "", env=root.env)
    assert root.read(file) == f"{line}\n"
    assert shell(BOOT_LINE, "yes", env=root.env) == ""
    assert root.read(file) == "root=/dev/sda1 quiet isolcpus=7-11\n"
