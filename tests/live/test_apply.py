"""`apply` and `revert` on a real Suricata that was started by hand."""

import json
import os
import re
import signal
from pathlib import Path

import pytest
from live.harness import configuration, wait_for
from product import ids_with

IDS = ["suricata.cluster-type", "suricata.runmode"]
CONSENT = ["--yes", "--allow", "restart", "--window", "1"]
FILTER = "not (udp port 9 or host 198.51.100.7)"


def suricatas(bench):
    """The process ids of those in the bench's own network namespace."""
    ours = os.readlink(f"/proc/{bench.holder.pid}/ns/net")
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        try:
            if (process / "comm").read_text() == "Suricata-Main\n" and os.readlink(
                process / "ns/net"
            ) == ours:
                found.append(int(process.name))
        except OSError:
            continue
    return found


@pytest.fixture
def sensor(bench):
    """A bench whose journal and lock are its own, and whose restarted Suricatas end with it."""
    bench.run("sh", "-ec", "mount -n -t tmpfs none /var/lib; mount -n -t tmpfs none /run")
    bench.add_port("cap0")
    yield bench
    for pid in suricatas(bench):
        os.kill(pid, signal.SIGKILL)


def manner(pid):
    """What a process has from whoever started it."""
    status = Path(f"/proc/{pid}/status").read_text()
    return {
        "arguments": Path(f"/proc/{pid}/cmdline").read_text().split("\0")[1:],
        "folder": os.readlink(f"/proc/{pid}/cwd"),
        "nice": os.getpriority(os.PRIO_PROCESS, pid),
        "status": re.findall(r"^(?:Umask|Uid|Gid|CapPrm|Cpus_allowed_list):.*", status, re.M),
    }


def test_apply_mends_a_running_suricata_and_revert_restores_it(sensor, pcap):
    faults = {"runmode": "autofp", "af-packet.0.cluster-type": "cluster_round_robin"}
    suricata = sensor.start(configuration(["cap0"], faults | {"af-packet.0.bpf-filter": FILTER}))
    original, before = suricata.config_file.read_bytes(), manner(suricata.pid)
    include = suricata.folder / "suritune.yaml"
    only = ["--only", ",".join(IDS)]

    with sensor.replaying(pcap, "cap0", pps=20):
        done = sensor.suritune("apply", *only, *CONSENT, prefix=["taskset", "-c", "0", "nice"])
        assert (done.returncode, done.stderr) == (0, ""), done.stdout
    [restarted] = suricatas(sensor)
    assert restarted != suricata.pid
    assert manner(restarted) == before
    ignored = re.search(r"SigIgn:\s*(\w+)", Path(f"/proc/{restarted}/status").read_text())[1]
    assert int(ignored, 16) & 0b111 == 0, "it ignores HUP, INT or QUIT"
    assert not any("suritune.lock" in os.readlink(fd) for fd in Path(f"/proc/{restarted}/fd").iterdir())
    assert suricata.config_file.read_bytes().startswith(original)
    assert include.stat().st_mode == suricata.config_file.stat().st_mode

    audit = sensor.audit(*only, "--only", "suricata.running", "--window", "1")
    assert ids_with(audit, "pass") >= set(IDS), audit
    assert "suritune.yaml" not in json.dumps(audit)

    again = sensor.suritune("apply", *only, *CONSENT)
    assert "Nothing to change." in again.stdout, again
    assert suricatas(sensor) == [restarted]

    done = sensor.suritune("revert", "--allow", "link-reset,restart")
    assert (done.returncode, done.stderr) == (0, ""), done.stdout
    assert suricata.config_file.read_bytes() == original
    assert not include.exists()
    [restored] = suricatas(sensor)
    assert manner(restored) == before


def test_a_configuration_that_fails_to_start_is_undone(sensor):
    # Every file that the pattern finds is read for rules, and the include file is not fit for that.
    config = configuration(["cap0"], {"runmode": "autofp", "default-rule-path": "."})
    suricata = sensor.start(config, ["--af-packet", "--pidfile", "pid", "--init-errors-fatal"])
    (suricata.folder / "suritune.rules").touch()
    config["rule-files"].append("suritune.*")
    suricata.write_config()
    original = suricata.config_file.read_bytes()
    done = sensor.suritune("apply", "--only", "suricata.runmode", *CONSENT)
    assert done.returncode == 1, done
    assert "Suricata did not start: it exited before it started to capture" in done.stderr
    assert "the machine is back in its previous state" in done.stderr
    assert suricata.config_file.read_bytes() == original
    assert not (suricata.folder / "suritune.yaml").exists()
    assert suricatas(sensor) == [int((suricata.folder / "pid").read_text())]


def test_a_key_on_the_command_line_is_held_back(sensor):
    suricata = sensor.start(configuration(["cap0"]), ["--af-packet", "--set", "runmode=autofp"])
    done = sensor.suritune("apply", "--only", "suricata.runmode", *CONSENT)
    assert done.returncode == 3
    assert "Held back. Suricata is started with '--set runmode'" in done.stdout, done
    assert suricatas(sensor) == [suricata.pid]
    assert not (suricata.folder / "suritune.yaml").exists()


@pytest.mark.usefixtures("both_versions")
def test_a_managed_file_is_tuned_through_include_and_its_loss_is_seen_with_no_traffic(sensor):
    faults = {"runmode": "autofp", "af-packet.0.cluster-type": "cluster_round_robin"}
    suricata = sensor.start(configuration(["cap0"], faults))
    suricata.config = suricata.config_file.read_text().replace("---\n", "---\n# Ansible managed\n")
    include, apply = suricata.folder / "suritune.yaml", ["apply", "--only", ",".join(IDS), *CONSENT]
    suricata.write_config()
    done = sensor.suritune(*apply, "--dry-run")
    assert (done.returncode, f"Add '--include {include}'" in done.stdout) == (3, True), done

    def drift():
        [result] = sensor.audit("--only", "suricata.drift", "--window", "1")["results"]
        return result

    suricata.arguments += ["--include", include]
    suricata.restart()
    done = sensor.suritune(*apply)
    assert (done.returncode, done.stderr) == (0, ""), done.stdout
    assert suricata.config_file.read_text() == suricata.config
    assert "type:hash" in sensor.run("ss", "-0", "-e").stdout
    assert drift()["verdict"] == "pass"

    [tuned] = suricatas(sensor)
    os.kill(tuned, signal.SIGKILL)
    wait_for(lambda: not suricatas(sensor), "Suricata to end")
    del suricata.arguments[-2:]
    suricata.start()
    result = drift()
    assert result["verdict"] == "fail"
    assert "runmode is autofp instead of workers" in result["found"], result
    assert "cluster-type is cluster_round_robin instead of cluster_flow" in result["found"]


def test_a_script_sets_and_verifies_and_may_run_twice(sensor):
    suricata = sensor.start(
        configuration(["cap0"], {"runmode": "autofp", "capture.disable-offloading": False})
    )
    sensor.run("sh", "-ec", "ethtool -K cap0 gro on; ip link set cap0 arp on")
    only = "nic.offloads,nic.silent,suricata.runmode"
    script = sensor.suritune("plan", "--only", only, "--window", "1", "--format", "script").stdout
    assert re.findall(r"^  step .([a-z]+\.[a-z-]+)", script, re.M) == ["nic.silent", "nic.offloads"], script

    script = f"SAVED={sensor.folder}/saved\n{script}"
    unasked = sensor.run("bash", "-c", script, check=False)
    assert unasked.returncode == 2 and "add link-reset to ALLOW" in unasked.stderr

    script = f"ALLOW=link-reset,${{ALLOW-}}\n{script}"
    first = sensor.run("bash", "-c", script, check=False)
    text = suricata.config_file.read_text()
    assert (first.returncode, first.stderr) == (3, ""), first.stdout
    assert "for you  Restart Suricata" in first.stdout
    assert "generic-receive-offload: off" in sensor.run("ethtool", "-k", "cap0").stdout
    assert "runmode = workers" in sensor.run("suricata", "--dump-config", "-c", suricata.config_file).stdout

    second = sensor.run("bash", "-c", script, check=False)
    assert second.stdout.partition("Verification")[2] == first.stdout.partition("Verification")[2]
    assert suricata.config_file.read_text() == text

    sensor.run("ethtool", "-K", "cap0", "gro", "on")
    refused = sensor.run("bash", "-c", script.replace("ethtool -K", ": -K"), check=False)
    assert refused.returncode == 1
    assert "FAILED   nic.offloads" in refused.stdout

    sensor.run("ip", "address", "add", "192.0.2.1/24", "dev", "cap0")
    addressed = sensor.run("bash", "-c", script, check=False)
    assert (addressed.returncode, addressed.stdout) == (2, "")
    assert "cap0 has an address" in addressed.stderr
    assert sensor.run("env", "ALLOW=addressed-port", "bash", "-c", script, check=False).returncode == 3
