"""The scripts of examples/, in namespaces where all that they could change is a veth or an imitation."""

import csv
import re
import shutil
from pathlib import Path

import pytest
from live.harness import Bench, why_not_live
from product import PROJECT, run
from rig.suricata import configuration

EXAMPLES = PROJECT / "examples"
SCRIPTS = sorted(EXAMPLES.glob("*.sh"))
ROWS = (PROJECT / "scripts/data/drivers.tsv").read_text().splitlines()
DRIVER_FACTS = list(csv.DictReader((row for row in ROWS if not row.startswith("#")), delimiter="\t"))
PARTS = [PROJECT / f"scripts/reports/plan/script-{name}-parts.sh" for name in ("guard", "undo")]
CPU = "/sys/devices/system/cpu"

without_irqbalance = pytest.mark.skipif(
    run("sh", "-c", "grep -qsx irqbalance /proc/[0-9]*/comm").returncode == 0, reason="irqbalance runs here"
)

# Four CPUs with idle states and governors, and no interrupts.
IMITATE = f"""for folder in /proc/irq {CPU} /etc/default; do mount -n -t tmpfs tmpfs $folder; done
touch interrupts; mount -n --bind interrupts /proc/interrupts
cd {CPU}; mkdir -p intel_pstate cpu{{0..3}}/{{topology,cpufreq,cpuidle/state{{0..2}}}}
echo 1 >intel_pstate/no_turbo
for cpu in cpu?; do
  echo powersave >$cpu/cpufreq/scaling_governor
  for state in '0 C1 2' '1 C1E 10' '2 C6 133'; do
    set -- $state; at=$cpu/cpuidle/state$1; echo $2 >$at/name; echo $3 >$at/latency; echo 0 >$at/disable
  done
done"""
PORT_STATE = """ethtool -k cap0; ethtool -l cap0; ip -o link show cap0 | cut -d ' ' -f 3-5
grep . /proc/sys/net/ipv6/conf/cap0/disable_ipv6 /sys/class/net/cap0/queues/rx-0/rps_cpus"""


class Runbook(Bench):
    def sh(self, script):
        return self.run("bash", "-ec", script).stdout

    def example(self, name, **variables):
        variables = {"SAVED": str(self.folder / "saved"), "IFACE": "cap0" * (name != "undo")} | variables
        return self.run(EXAMPLES / f"{name}.sh", env=variables, check=False)

    def verified(self, name, **variables):
        done = self.example(name, **variables)
        assert (done.returncode, done.stderr) == (0, "")
        assert done.stdout.splitlines()[-1].startswith("Verified")


@pytest.fixture
def runbook():
    if why := why_not_live():
        pytest.skip(why)
    with Runbook() as made:
        made.sh(IMITATE)
        made.sh(
            "ip link add cap0 numrxqueues 4 type veth peer name feed0 numtxqueues 4; ip link set feed0 up"
        )
        yield made


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda path: path.name)
def test_a_script_is_short_stands_alone_and_is_documented(script):
    text = script.read_text()
    code = [line for line in text.splitlines() if not line.lstrip().startswith("#")]
    assert len([line for line in code if line]) <= (245 if script.stem == "undo" else 130)
    assert not [line for line in code if re.search(r"(^|[;&|]) *(source|\.|eval) ", line)]
    assert not re.search(r"IFACE:-[^}]", text)
    assert "Cost: " in text and "Verified: " in text
    assert script.name in (EXAMPLES / "README.md").read_text()
    assert script.name in (PROJECT / "docs/examples.rst").read_text()


@pytest.mark.parametrize(
    "function", ["expand", "put", *re.findall(r"^(\w+)\(\)", "".join(map(Path.read_text, PARTS)), re.M)]
)
def test_the_copies_of_a_function_are_alike(function):
    pattern = re.compile(rf"^{function}\(\) {{(?: [^\n]*|\n.*?^}})", re.M | re.S)
    # A script of `suritune plan` leaves the boot line alone.
    texts = (re.sub(r"(?m)^    boot/.*\n(      .*\n)*", "", path.read_text()) for path in SCRIPTS + PARTS)
    assert len({copy for text in texts for copy in pattern.findall(text)}) == 1


def test_watching_knows_each_drivers_loss_counters():
    loss = re.search(r"^LOSS='(.*)'", (EXAMPLES / "watch-drops.sh").read_text(), re.M)[1]
    values = (row["value"] for row in DRIVER_FACTS if row["fact"] in ("lost_host", "lost_card"))
    names = {name for value in values for name in re.split("[,|]", value)}
    assert [name for name in names if not re.search(loss, name)] == []


def test_a_port_is_tuned_passes_the_audit_and_comes_back(runbook):
    runbook.sh("ethtool -K cap0 gro on; echo 1 >/sys/class/net/cap0/queues/rx-0/rps_cpus")
    before = runbook.sh(PORT_STATE)
    for _ in range(2):
        runbook.verified("prepare-port", MTU="9000")
        runbook.verified("single-queue")
    only = "nic.link,nic.silent,nic.offloads,nic.rps"
    audit = runbook.audit("--interface", "cap0", "--only", only, "--window", "1")
    assert [result["verdict"] for result in audit["results"]] == ["pass"] * 4
    runbook.verified("undo")
    assert runbook.sh(PORT_STATE) == before
    assert "Nothing to undo" in runbook.example("undo").stdout


@pytest.mark.parametrize(
    "use",
    [
        "ip address add 192.0.2.1/24 dev cap0",
        "ip link set cap0 up; ip route add 198.51.100.0/24 dev cap0 table 7",
        "ip link add br0 type bridge; ip link set cap0 master br0; ip address add 2001:db8::1/64 dev br0",
    ],
)
def test_a_port_in_use_is_refused(runbook, use):
    runbook.sh(use)
    for name in ("prepare-port", "single-queue", "symmetric-rss", "pin-interrupts"):
        done = runbook.example(name, QUEUES="2", CPUS="0")
        assert done.returncode == 1 and "has an address or a route" in done.stderr
    assert not (runbook.folder / "saved").exists()


def test_a_port_in_a_bridge_is_reset_only_with_consent(runbook):
    runbook.sh("ip link add br0 type bridge; ip link set cap0 master br0")
    before = runbook.sh(PORT_STATE)
    assert "passes traffic in a bridge" in runbook.example("single-queue", ALLOW="link-reset").stderr
    assert runbook.sh(PORT_STATE) == before
    runbook.verified("single-queue", ALLOW="inline-outage")


def test_undo_takes_one_port_and_keeps_what_has_changed_since(runbook):
    runbook.sh("ip link add cap1 type veth peer name feed1")
    for port in "cap0", "cap1":
        runbook.verified("prepare-port", IFACE=port, MTU="9000")
    runbook.sh("ip link set cap0 mtu 4000")
    assert "Keeping link cap0 mtu at 4000" in runbook.example("undo", IFACE="cap0").stdout
    assert re.search("MULTICAST> mtu 4000", runbook.sh("ip link show cap0"))
    assert re.search("NOARP.*mtu 9000", runbook.sh("ip link show cap1"))
    runbook.sh("ip address add 192.0.2.1/24 dev cap1")
    assert "addressed-port" in runbook.example("undo").stderr
    runbook.verified("undo", ALLOW="addressed-port")
    assert "mtu 1500" in runbook.sh("ip link show cap1")


def test_a_port_that_suricata_uses_is_reset_only_with_consent(runbook):
    runbook.sh("""for at in 1 2; do ip link add cap$at numrxqueues 2 type veth peer name feed$at; done
      for port in cap0 cap1 cap2; do ip link set $port up; done""")
    config = configuration(["cap0", "cap1", "cap2"], {})
    for entry, peer in zip(config["af-packet"][1:], ("cap2", "cap1"), strict=False):
        entry |= {"copy-mode": "tap", "copy-iface": peer}
    runbook.start(config)
    before = runbook.sh(PORT_STATE)
    for name in "prepare-port", "single-queue":
        assert "add link-reset to ALLOW" in runbook.example(name).stderr
        assert "add inline-outage to ALLOW" in runbook.example(name, IFACE="cap1", ALLOW="link-reset").stderr
    assert "needs link-reset" in runbook.example("single-queue", DRY_RUN="yes").stdout
    assert runbook.sh(PORT_STATE) == before
    runbook.verified("single-queue", ALLOW="link-reset")
    runbook.verified("single-queue")
    assert "add link-reset to ALLOW" in runbook.example("undo").stderr


@without_irqbalance
def test_each_drivers_queue_goes_to_the_next_worker(runbook):
    # gve's blocks need a device; tests/recommendations/test_nic_interrupts.py has one.
    rows = (row for row in DRIVER_FACTS if row["fact"] == "irq" and row["driver"] != "gve")
    patterns = {pattern for row in rows for pattern in row["value"].split("|") if "%" in pattern}
    runbook.sh("mkdir /proc/irq/{0..7}")
    for pattern in patterns:
        # A veth port has no device, so that word is what its link resolves to.
        name = re.sub("PCI|DEVICE", "device", pattern).replace("PORT", "cap0")
        lines = [f" {queue}: 0 PCI-MSI {name.replace('%', str(queue))}\n" for queue in range(4)]
        (runbook.folder / "interrupts").write_text("".join(lines) + " 4: 0 PCI-MSI xcap0-TxRx-0\n")
        runbook.sh("for irq in /proc/irq/*; do echo 0-3 >$irq/smp_affinity_list; done")
        runbook.verified("pin-interrupts", CPUS="3,0-2")
        assert runbook.sh("cat /proc/irq/[0-4]/smp_affinity_list").split() == ["1", "2", "3", "0", "0-3"]


@without_irqbalance
def test_other_interrupts_move_and_come_back(runbook):
    (runbook.folder / "interrupts").write_text(" 0: 0 cap0-TxRx-0\n 1: 0 cap0\n 2: 0 cap01-TxRx-0\n")
    runbook.sh("""mount -n -t tmpfs tmpfs /sys/class/net; mkdir -p /sys/class/net/cap0/{device,queues/rx-0}
      for irq in /proc/irq/{0..2}; do mkdir $irq; echo 0-3 >$irq/smp_affinity_list; done""")
    for _ in range(2):
        runbook.verified("steer-interrupts", CPUS="3,0,1")
    assert runbook.sh("cat /proc/irq/*/*").split() == ["0-3", "0-1,3", "0-1,3"]
    runbook.verified("undo")
    assert runbook.sh("cat /proc/irq/*/*").split() == ["0-3"] * 3


def test_the_boot_line_changes_and_comes_back(runbook):
    grub = runbook.folder / "update-grub"
    grub.write_text("""#!/bin/sh
      for file in /etc/default/grub.d/*.cfg; do [ ! -e $file ] || . $file; done
      echo "linux /vmlinuz ro $GRUB_CMDLINE_LINUX" >/boot/grub/grub.cfg""")
    grub.chmod(0o755)
    path = f"{runbook.folder}:/usr/bin:/bin"
    runbook.sh(f"""for folder in /boot /sys/devices/system/node; do mount -n -t tmpfs tmpfs $folder; done
      mkdir /boot/grub; echo 0-3 >{CPU}/online
      cd /sys/devices/system/node; mkdir node0 node1; echo 0-1 >node0/cpulist; echo 2-3 >node1/cpulist""")
    for cpus, cause in {"0": "timekeeping", "2-3": "housekeeping", "4": "absent", "1;": "a list"}.items():
        assert cause in runbook.example("isolate-cpus", CPUS=cpus, PATH=path).stderr
    for _ in range(2):
        runbook.verified("isolate-cpus", CPUS="1,3", TICKLESS="3", KERNEL="5.18.0-1", PATH=path)
    options = ["isolcpus=domain,managed_irq,1,3", "nohz_full=3", "rcu_nocbs=3", "irqaffinity=0,2"]
    assert runbook.sh("cat /boot/grub/grub.cfg").split()[3:] == options
    # An older kernel takes nohz_full only with the CPUs of isolcpus.
    for tickless, taken in ("3", False), ("1,3", True):
        runbook.example("isolate-cpus", CPUS="1,3", TICKLESS=tickless, KERNEL="5.4.0-200-generic", PATH=path)
        line = runbook.sh("cat /boot/grub/grub.cfg")
        assert (f"rcu_nocbs={tickless} " in line, "nohz_full" in line) == (True, taken)
    runbook.verified("undo", PATH=path)
    assert runbook.sh("cat /boot/grub/grub.cfg; ls /etc/default/grub.d").split()[3:] == []


def test_the_boot_line_changes_and_comes_back_through_grubby(runbook):
    entry = runbook.folder / "entry"
    entry.write_text("ro rcu_nocbs=2 quiet\n")
    (runbook.folder / "grubby").symlink_to(Path(__file__).with_name("grubby"))
    given = {"PATH": f"{runbook.folder}:/usr/bin:/bin", "ENTRY": str(entry), "KERNEL": "6.12.0"}
    runbook.sh(f"mount -n -t tmpfs tmpfs /sys/devices/system/node; echo 0-3 >{CPU}/online")
    assert "Would run: grubby" in runbook.example("isolate-cpus", CPUS="1", DRY_RUN="yes", **given).stdout
    assert entry.read_text() == "ro rcu_nocbs=2 quiet\n"
    for cpus in "1", "1,3", "1,3":
        runbook.verified("isolate-cpus", CPUS=cpus, TICKLESS="1", **given)
    options = {"isolcpus=domain,managed_irq,1,3", "nohz_full=1", "rcu_nocbs=1", "irqaffinity=0,2"}
    assert set(entry.read_text().split()) == {"ro", "quiet", *options}
    entry.write_text(entry.read_text().replace("irqaffinity=0,2", "irqaffinity=0"))
    assert "Keeping boot grubby irqaffinity" in runbook.example("undo", **given).stdout
    assert set(entry.read_text().split()) == {"ro", "quiet", "rcu_nocbs=2", "irqaffinity=0"}
    entry.write_text("isolcpus=2\n")
    assert "already has isolcpus" in runbook.example("isolate-cpus", CPUS="1", **given).stderr


def test_idle_states_and_governors_change_and_come_back(runbook):
    def state():
        return set(runbook.sh(f"cd {CPU}; grep -r .").splitlines())

    before = state()
    for name in "limit-idle-states", "performance-governor":
        assert "Would write" in runbook.example(name, CPUS="2", LIMIT_US="1", DRY_RUN="yes").stdout
    assert state() == before
    for _ in range(2):
        runbook.verified("limit-idle-states", CPUS="2", LIMIT_US="1")
        runbook.verified("performance-governor", CPUS="2")
    assert state() - before == {
        "cpu2/cpuidle/state1/disable:1",
        "cpu2/cpuidle/state2/disable:1",
        "cpu2/cpufreq/scaling_governor:performance",
        "intel_pstate/no_turbo:0",
    }
    runbook.verified("undo")
    assert state() == before


def test_turbo_that_the_bios_has_off_is_named_and_the_rest_stands(runbook):
    runbook.sh(f"mount -n --bind -o ro {CPU}/intel_pstate {CPU}/intel_pstate")
    done = runbook.example("performance-governor", CPUS="2")
    assert done.returncode == 0 and "enable it in the BIOS" in done.stderr
    assert done.stdout.endswith("Verified: CPUs 2 have the performance governor.\n")
    runbook.verified("undo")
    assert runbook.sh(f"cat {CPU}/cpu2/cpufreq/scaling_governor") == "powersave\n"


@pytest.mark.parametrize("number", "12")
def test_undo_reads_each_format_and_refuses_anything_else(runbook, number):
    boot = Path("/proc/sys/kernel/random/boot_id").read_text().strip()
    sample = Path(__file__).with_name(f"saved-format-{number}").read_text().replace("BOOT", boot)
    runbook.sh("ip link set cap0 arp off up")
    before = runbook.sh("ethtool -l cap0")
    for damaged in (sample.replace(f"format {number}", "format 3"), sample[:-2], sample + "reboot\n"):
        (runbook.folder / "saved").write_text(damaged)
        assert runbook.example("undo").returncode == 1
        assert runbook.sh("ethtool -l cap0") == before
    (runbook.folder / "saved").write_text(sample)
    for state in Path(__file__).parent.glob(f"saved-format-{number}.*"):
        shutil.copy(state, runbook.folder / state.name.replace(f"-format-{number}", ""))
    runbook.verified("performance-governor", CPUS="2")
    runbook.verified("undo")
    state = runbook.sh(PORT_STATE)
    assert "NOARP" not in state
    for restored in ("mtu 1400", "rx-checksumming: off", "RX:\t\t2", ",UP"):
        assert restored in state
    assert not list(runbook.folder.glob("saved*"))


def test_watching_an_idle_port_is_no_pass(runbook):
    done = runbook.example("watch-drops", INTERVAL="1", COUNT="1", SOCKET=str(runbook.folder / "absent"))
    assert done.returncode == 1 and "Verified" not in done.stdout
    assert "its ring was not watched" in done.stdout
