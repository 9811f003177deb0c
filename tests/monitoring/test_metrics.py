"""`check --format prometheus`, and the file that `suritune metrics` makes of it."""

import re
import shutil
from collections import Counter

import pytest
from model.files import Tree
from model.sensor import Sensor
from model.suricata import Suricata
from product import PROJECT, as_json, assert_refused, run, shell, suritune

SAMPLE = re.compile(r"(suritune_\w+)(?:\{(.*)\})? (\S+)")
QUICK = ("--from", PROJECT / "examples" / "lab-sensor.tar.gz", "--only", "nic.pause")


def samples(text):
    """Every line but the comments, as name, labels and value."""
    found = [SAMPLE.fullmatch(line).groups("") for line in text.splitlines() if not line.startswith("#")]
    assert max(Counter(sample[:2] for sample in found).values()) == 1, "a series stands twice"
    return [
        (name, dict(re.findall(r'(\w+)="((?:[^"\\]|\\.)*)"', labels)), float(n)) for name, labels, n in found
    ]


def metrics(snapshot, *options):
    done = suritune("check", "--from", snapshot, "--format", "prometheus", *options)
    assert done.stderr == ""
    if shutil.which("promtool"):
        checked = run("promtool", "check", "metrics", input=done.stdout)
        assert (checked.returncode, checked.stderr) == (0, "")
    return samples(done.stdout)


def series(found, metric, *labels):
    return {tuple(has[key] for key in labels): n for name, has, n in found if name == f"suritune_{metric}"}


def test_the_metrics_agree_with_check_and_drops(tmp_path):
    sensor = Sensor.tuned()
    sensor.traffic.loss, sensor.traffic.nic = 0.005, {"rx_missed_errors": 9000}
    snapshot = sensor.write(tmp_path)
    found, audit, drops = (
        metrics(snapshot),
        *(as_json(each, "--from", snapshot) for each in ("check", "drops")),
    )
    verdicts = {(each["id"], each["subject"], each["verdict"]): 1 for each in audit["results"]}
    assert series(found, "verdict", "id", "subject", "verdict") == verdicts
    lost = series(found, "stage_lost_packets", "stage")
    assert lost == {(each["stage"],): each["lost"] for each in drops["funnel"] if each["lost"] is not None}
    assert (lost["receive-ring",], lost["capture-ring",]) == (9000, 24_000)
    assert series(found, "stage_packets", "stage", "subject")["capture-ring", "eth1"] == 4_800_000
    assert series(found, "loss_ratio")[()] == pytest.approx(drops["loss_percent"] / 100)
    assert (audit["loss_percent"], audit["lost_packets"]) == (drops["loss_percent"], 33_000)
    assert series(found, "audit_timestamp_seconds") == {(): 1_767_268_800}
    assert series(found, "audit_failed") == {(): 1}


def test_what_was_not_seen_has_no_sample(tmp_path):
    (tmp_path / "proc").mkdir()
    found = metrics(tmp_path, "--only", "drops.capture")
    audit = as_json("check", "--from", tmp_path, "--only", "drops.capture")
    assert (audit["loss_percent"], audit["lost_packets"]) == (None, None)
    names = {name.removeprefix("suritune_") for name, _, _ in found}
    assert names == {"audit_info", "audit_failed", "audit_success", "verdict", "waivers"}
    assert series(found, "verdict", "verdict") == {("unknown",): 1}


def test_no_label_holds_a_process_id(tmp_path):
    sensor = Sensor.tuned()
    for pid in 5000, 6000:
        sensor.engine.instances.append(Suricata(dict(sensor.suricata.config), pid=pid))
    sensor.engine.instances[-1].config["af-packet.0.cluster-type"] = "cluster_round_robin"
    found = metrics(sensor.write(tmp_path), "--only", "suricata.cluster-type")
    assert set(series(found, "verdict", "subject", "verdict")) == {("eth1", "pass"), ("eth1@other", "fail")}
    packets = series(found, "stage_packets", "stage", "subject")
    assert packets["capture-ring", "eth1@other"] == 2 * packets["capture-ring", "eth1"]
    assert not re.search("[56]000", str([labels for _, labels, _ in found]))


def test_a_snapshots_text_stays_in_its_label(tmp_path):
    snapshot = Sensor.tuned().write(tmp_path)
    (snapshot / "manifest").write_text("format=1\ntime=last week\n")
    (snapshot / "proc/sys/kernel/osrelease").write_bytes(b'6"}\\n$(x)`y`\xff\n')
    found = metrics(snapshot, "--only", "nic.pause")
    assert series(found, "audit_info", "kernel") == {('6\\"}\\\\n$(x)`y`\ufffd',): 1}
    assert series(found, "audit_timestamp_seconds") == {}


def test_a_waived_failure_is_no_failure(tmp_path):
    site = tmp_path / "site.conf"
    site.write_text("format = 1\nwaive = nic.pause: the tap ignores them\n")
    site.chmod(0o644)
    found = metrics(*QUICK[1:], "--site", site)
    assert series(found, "verdict", "verdict") == {("waived",): 1}
    assert series(found, "waivers", "state") == {("used",): 1, ("unused",): 0, ("expired",): 0}
    assert series(found, "audit_failed") == {(): 0}


@pytest.fixture
def file(tmp_path):
    """The metrics of an earlier, healthy audit."""
    path = tmp_path / "textfile" / "suritune.prom"
    path.parent.mkdir()
    path.write_text("suritune_audit_failed 0\nsuritune_audit_success 1\n")
    return path


def test_the_file_is_replaced_whole_and_a_finding_is_no_error(file):
    before = file.read_text()
    with file.open() as scrape_under_way:
        done = suritune("metrics", *QUICK, file)
        assert scrape_under_way.read() == before
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
    assert series(samples(file.read_text()), "verdict", "id", "verdict") == {("nic.pause", "fail"): 1}
    assert (list(file.parent.iterdir()), file.stat().st_mode & 0o777) == ([file], 0o644)


def test_an_audit_that_is_refused_leaves_no_verdicts(file):
    assert_refused(
        suritune("metrics", "--only", "no.such", file), "unknown chapter or recommendation 'no.such'"
    )
    assert samples(file.read_text()) == [("suritune_audit_success", {}, 0)]


def test_a_crash_with_the_status_of_a_finding_is_no_success(file, tmp_path):
    scripts = shutil.copytree(PROJECT / "scripts", tmp_path / "scripts")
    (scripts / "reports/check/prometheus.sh").write_text("echo suritune_audit_failed 0; exit 1")
    assert_refused(run(scripts / "suritune", "metrics", *QUICK, file), "the audit could not finish")
    assert samples(file.read_text()) == [("suritune_audit_success", {}, 0)]


@pytest.mark.parametrize(
    ("name", "cause"),
    [("", "name the file"), ("m.txt", "end in .prom"), ("absent/m.prom", "no such directory")],
)
def test_a_file_that_would_not_be_scraped_is_refused(tmp_path, name, cause):
    assert_refused(suritune("metrics", name, cwd=tmp_path), cause)


# taskset is stood in for, as this machine may have one CPU; lab/scenarios/timer.bats shows the real one.
CHOOSE = """import collect/housekeeping
awk() { if [[ ${2-} == /proc/* ]]; then echo 0-255; else command awk "$@"; fi; }
taskset() { echo "$3" >&3; }
move_to_housekeeping 3>&1"""


@pytest.mark.parametrize(
    ("isolated", "workers", "chosen"),
    [("", ["2", "3"], "0,1,4,5"), ("4-5", ["0-3"], "0,1,2,3"), ("3", ["0-5", "1-2"], "0,4,5")],
)
def test_the_audit_keeps_off_isolated_cpus_and_pinned_workers(tmp_path, isolated, workers, chosen):
    files = {"sys/devices/system/cpu/online": "0-5", "sys/devices/system/cpu/isolated": isolated}
    files |= {"proc/7/comm": "Suricata-Main", "proc/7/cmdline": "suricata\0--af-packet\0"}
    files["proc/7/status"] = "PPid:\t1\nUid:\t0\nGid:\t0\nCapPrm:\t3000"
    for tid, (name, cpus) in enumerate([("FM#01", "0"), *(("W#01-eth1", each) for each in workers)], 8):
        files[f"proc/7/task/{tid}/status"] = f"Name:\t{name}\nCpus_allowed_list:\t{cpus}"
    for name, text in files.items():
        Tree(tmp_path).write(name, text)
    assert shell(CHOOSE, env={"SURITUNE_ROOT": str(tmp_path)}) == chosen


def test_rules_and_load_are_in_the_json_and_the_metrics_and_follow_the_sites_age(tmp_path):
    sensor = Sensor.tuned()
    sensor.traffic.busy, sensor.suricata.rules_failed = 61, 2
    sensor.suricata.rule_ages = {"written": 60 * 86400, "changed": 60 * 86400, "loaded": 100}
    given = (sensor.write(tmp_path), "--only", "suricata.rules")
    found = metrics(*given)
    assert series(found, "rules", "subject", "state") == {
        ("suricata", "loaded"): 45000,
        ("suricata", "failed"): 2,
    }
    now = series(found, "audit_timestamp_seconds")[()]
    assert series(found, "rules_written_timestamp_seconds") == {(): now - 60 * 86400}
    assert series(found, "rules_loaded_timestamp_seconds") == {(): now - 100}
    assert (series(found, "rules_too_old"), series(found, "rules_reload_overdue")) == ({(): 1}, {(): 0})
    assert 0.61 <= series(found, "worker_load_ratio")[()] < 0.8

    site = tmp_path / "site.conf"
    site.write_text("format = 1\nrule-age = 90 days\n")
    site.chmod(0o644)
    audit = as_json("check", "--from", *given, "--site", site)
    assert audit["instances"][0]["rules"]["too_old"] is False
    assert audit["results"][0]["found"] == "45000 rules loaded, and 2 failed to load"
