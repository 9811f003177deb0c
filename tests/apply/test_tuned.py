"""`apply --tuned`: keys go through our file, and the allocator through a drop-in."""

from pathlib import Path

import pytest
import tuned
from apply import fake_suricata
from apply.fake_root import FULL_CONSENT, REVERT, FakeRoot
from apply.fake_suricata import UNIT
from examples.inside import inside
from live.harness import suricata_version
from product import assert_refused
from tuned import CACHES, TCMALLOC

APPLY = ("apply", "--window", "1", *FULL_CONSENT)
LIBRARY = TCMALLOC.lstrip("/")


@pytest.fixture(scope="module")
def untuned(tmp_path_factory, scripts):
    root = FakeRoot.stock(tmp_path_factory.mktemp("untuned"), scripts, {"eth1": "i40e"}, small=True)
    root.write(LIBRARY, "a library")
    return root


@pytest.fixture
def root(untuned, tmp_path):
    return untuned.copy(tmp_path / "root")


def only_tuned(folder, *names):
    return "--only", "tune", "--tuned", tuned.save(folder, tuned.result(*names, version=suricata_version()))


def environment(root):
    return fake_suricata.launch(root.path)[1]


def test_a_saved_plan_is_applied_once_stays_and_is_reverted(root, tmp_path):
    root.write(UNIT, root.read(UNIT) + "\nEnvironment=GLIBC_TUNABLES=glibc.pthread.rseq=0")
    root.configure({})
    before = root.state()
    options = only_tuned(tmp_path, "tcmalloc", "heap", "boyer-moore", "threaded-logs")
    (tmp_path / "plan.json").write_text(root.succeed("plan", *options, "--window", "1", "--format", "json"))
    assert "The file names change." in root.succeed(*APPLY, "--plan", tmp_path / "plan.json")
    assert environment(root) == {"LD_PRELOAD": TCMALLOC, "GLIBC_TUNABLES": f"{CACHES}:glibc.pthread.rseq=0"}
    assert {"spm-algo": "bm", "outputs.0.eve-log.threaded": "yes"}.items() <= root.suricata["config"].items()

    assert root.succeed(*APPLY, *options).endswith("\nNothing to change.\n")
    audit = root.audit("--only", "suricata.hyperscan,suricata.drift,suricata.hidden-edits", "--window", "1")
    assert {result["verdict"] for result in audit["results"]} <= {"pass", "unknown"}
    root.succeed(*APPLY, "--only", "suricata", "--rate", "2G")
    assert (root.suricata["config"]["spm-algo"], environment(root)["LD_PRELOAD"]) == ("bm", TCMALLOC)

    root.succeed(*REVERT)
    assert root.state() == before
    assert "LD_PRELOAD" not in environment(root)


def test_a_library_that_is_not_loaded_undoes_the_run(root, tmp_path):
    (root.path / LIBRARY).write_text("")
    before = root.state()
    done = root.suritune(*APPLY, *only_tuned(tmp_path, "tcmalloc"))
    assert done.returncode == 1 and f"started without {TCMALLOC}" in done.stderr
    assert root.state() == before


def test_a_library_that_others_can_replace_or_that_is_absent_is_refused(root, tmp_path):
    options = only_tuned(tmp_path, "tcmalloc")
    (root.path / LIBRARY).parent.chmod(0o777)
    assert_refused(root.suritune(*APPLY, *options), "a user other than root can replace")
    (root.path / LIBRARY).unlink()
    assert_refused(root.suritune(*APPLY, *options), "not installed here")


@pytest.mark.skipif(not Path("/etc/systemd").is_dir(), reason="no place to mount the fake root's units")
def test_a_script_writes_the_drop_in_and_takes_it_back(root, tmp_path):
    script = root.succeed("plan", *only_tuned(tmp_path, "heap"), "--window", "1", "--format", "script")
    done = inside(root.path, "bash", "-c", script)
    assert (done.returncode, done.stderr) == (3, ""), done.stdout
    assert "is set   Set Suricata's environment" in done.stdout
    assert environment(root) == {"GLIBC_TUNABLES": CACHES}
    assert inside(root.path, "bash", "-c", script, UNDO="yes").returncode == 0
    assert environment(root) == {}
    assert not list(root.path.glob(f"{UNIT}.d/*"))
