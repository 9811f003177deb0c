"""An edit of Suricata's YAML after `apply` takes effect or is named by the audit, and outlasts `revert`."""

import json
import re

import pytest
from apply import fake_suricata
from apply.fake_root import FULL_CONSENT, REVERT, FakeRoot

MAIN, OURS, PORTS = (f"etc/suricata/{name}.yaml" for name in ("suricata", "suritune", "suritune.eth1"))
ID = "suricata.hidden-edits"
FIRST = ("--only", "suricata.ring,suricata.runmode", *FULL_CONSENT)
SECOND = ("--only", "suricata.ring,suricata.hyperscan", *FULL_CONSENT)
NEW_PORT = "af-packet:\n  - interface: eth2\n    cluster-id: 7\n    threads: 3\n"
FLOW_STYLE = "  - {interface: eth1, cluster-id: 99, ring-size: 100}\n"


def edit(root, path, old, new):
    text = root.read(path)
    assert old in text
    (root.path / path).write_text(text.replace(old, new))


def append(root, path, text):
    (root.path / path).write_text(root.read(path) + text)


def entry(root, port):
    config = fake_suricata.read_config(root.path)
    [prefix] = [key.removesuffix("interface") for key, value in config.items() if value == port]
    return {key.removeprefix(prefix): value for key, value in config.items() if key.startswith(prefix)}


def finding(root):
    [result] = root.audit("--only", ID)["results"]
    return result["verdict"], json.dumps(result)


@pytest.fixture(scope="module")
def untuned(tmp_path_factory, scripts):
    root = FakeRoot.stock(tmp_path_factory.mktemp("untuned"), scripts, {"eth1": "i40e", "eth2": "i40e"})
    (root.path / MAIN).write_text(re.sub(r"  - interface: eth2\n(    .*\n)+", "", root.read(MAIN)))
    edit(root, MAIN, "defrag: yes", "defrag: yes\n    ring-size: 100")
    root.configure({"runmode": "autofp", "mpm-algo": "ac"})
    return root


@pytest.fixture(scope="module")
def applied(untuned, tmp_path_factory):
    root = untuned.copy(tmp_path_factory.mktemp("applied") / "root")
    root.succeed("apply", *FIRST)
    return root


@pytest.fixture
def root(applied, tmp_path):
    return applied.copy(tmp_path / "root")


@pytest.fixture
def whole(untuned, tmp_path):
    """Its entry can take no include line, so `apply` has copied af-packet."""
    root = untuned.copy(tmp_path / "whole")
    (root.path / MAIN).write_text(re.sub(r"  - interface: eth1\n(    .*\n)+", FLOW_STYLE, root.read(MAIN)))
    root.succeed("apply", *FIRST)
    assert "\naf-packet:\n" in root.read(OURS)
    return root


def test_a_port_put_at_the_top_has_its_own_settings(root):
    tuned = entry(root, "eth1")
    assert int(tuned["ring-size"]) > 100
    edit(root, MAIN, "af-packet:\n", NEW_PORT)
    assert entry(root, "eth1") == tuned
    assert entry(root, "eth2") == {"interface": "eth2", "cluster-id": "7", "threads": "3"}
    assert finding(root)[0] == "pass"


def test_the_audit_names_the_edits_that_are_overridden_and_no_others(root):
    edit(root, MAIN, "runmode: autofp", "runmode: single")
    edit(root, MAIN, "ring-size: 100", "ring-size: 200")
    edit(root, MAIN, "memcap: 64mb", "memcap: 65mb")
    append(root, PORTS, "defrag: no\n")
    verdict, said = finding(root)
    assert verdict == "warn"
    assert set(re.findall(r"([\w.-]+) was edited", said)) == {"runmode", "af-packet.eth1.ring-size"}
    root.succeed("apply", *SECOND)
    assert "runmode was edited" in finding(root)[1]


def test_a_port_that_a_copied_section_hides_is_named_and_then_taken_up(whole):
    tuned = entry(whole, "eth1")
    edit(whole, MAIN, "af-packet:\n", NEW_PORT)
    edit(whole, MAIN, "cluster-id: 99,", "cluster-id: 99, bpf-filter: host 192.0.2.77,")
    _, said = finding(whole)
    assert set(re.findall(r"([\w.-]+) was edited", said)) == {"af-packet.eth2", "af-packet.eth1.bpf-filter"}
    assert "192.0.2.77" not in said
    whole.succeed("apply", "--only", ID, *FULL_CONSENT)
    assert entry(whole, "eth1") == tuned | {"bpf-filter": "host 192.0.2.77"}
    assert entry(whole, "eth2") == {"interface": "eth2", "cluster-id": "7", "threads": "3"}
    assert finding(whole)[0] == "pass"


def test_a_second_apply_keeps_keys_and_comments(root):
    append(root, OURS, "# for the backups\nbpf-filter: 'not port 873' # ticket 12\nmpm-algo: ac-ks # tried\n")
    append(root, PORTS, "# measured\nring-size: 300 # why not\nblock-timeout: 9\n")
    fake_suricata.stop(root.path)
    fake_suricata.start(root.path)
    root.succeed("apply", *SECOND)
    assert "# for the backups\nbpf-filter: 'not port 873' # ticket 12\n" in root.read(OURS)
    assert "# tried\n" in root.read(OURS)
    assert "# measured\nring-size: " in root.read(PORTS)
    assert "# why not\n" in root.read(PORTS)
    assert entry(root, "eth1")["block-timeout"] == "9"
    assert int(entry(root, "eth1")["ring-size"]) > 300


def test_keys_that_name_an_entry_by_its_place_are_moved_to_the_port(untuned, tmp_path):
    root = untuned.copy(tmp_path / "root")
    heading = "# Written by suritune. Suricata must include this file last: a later definition wins."
    root.write(OURS, f"%YAML 1.1\n---\n{heading}\n\naf-packet.0.threads: 5 # five\nrunmode: workers")
    append(root, MAIN, "include: suritune.yaml # suritune revert removes this line\n")
    assert "by position" in finding(root)[1]
    root.succeed("apply", "--only", ID, *FULL_CONSENT)
    edit(root, MAIN, "af-packet:\n", NEW_PORT)
    assert (entry(root, "eth1")["threads"], entry(root, "eth2")["threads"]) == ("5", "3")
    assert "# five" in root.read(OURS)
    assert finding(root)[0] == "pass"


def revert(root, *options):
    done = root.suritune(*REVERT, *options)
    assert done.returncode == 0, done
    return done.stdout


def files(root):
    return {path.name: path.read_text() for path in (root.path / "etc/suricata").iterdir()}


def test_two_runs_go_without_trace(root, untuned):
    first = files(root)
    root.succeed("apply", *SECOND)
    revert(root, "--last")
    assert files(root) == first
    revert(root)
    assert files(root) == files(untuned)


@pytest.mark.parametrize("second_apply", [False, True])
def test_the_operators_keys_stay_in_force(root, second_apply):
    append(root, OURS, "# for the backups\nbpf-filter: not port 873\n")
    append(root, PORTS, "block-timeout: 9\n")
    edited = root.read(OURS)
    if second_apply:
        root.succeed("apply", *SECOND)
    said = revert(root)
    config = fake_suricata.read_config(root.path)
    assert (config["bpf-filter"], config["runmode"], config["mpm-algo"]) == ("not port 873", "autofp", "ac")
    assert (entry(root, "eth1")["block-timeout"], entry(root, "eth1")["ring-size"]) == ("9", "100")
    assert "# for the backups\n" in root.read(OURS)
    assert root.read(f"{OURS}.suritune-edited") == edited
    assert "stay active: bpf-filter" in said
    assert "suritune.yaml.suritune-edited" in said


def test_an_edit_of_a_copied_section_is_saved_and_named(whole):
    edit(whole, OURS, "  - interface: eth1\n", "  - interface: eth1\n    bpf-filter: tcp\n")
    assert "edits under af-packet are no longer active" in revert(whole)
    assert "bpf-filter: tcp" in whole.read(f"{OURS}.suritune-edited")
    assert entry(whole, "eth1")["ring-size"] == "100"


def test_lines_without_their_comments_are_removed(root, untuned):
    (root.path / MAIN).write_text(re.sub(r" # suritune .*", "", root.read(MAIN)))
    revert(root)
    assert files(root) == files(untuned)
    assert root.suricata


def test_a_file_that_another_includes_is_emptied_and_not_removed(root):
    root.write("etc/suricata/local.yaml", "%YAML 1.1\n---\ninclude: suritune.yaml")
    edit(root, MAIN, "\ninclude: suritune.yaml", "\ninclude: local.yaml #")
    assert "something else includes it" in revert(root)
    assert fake_suricata.read_config(root.path)["runmode"] == "autofp"


@pytest.mark.parametrize("running", [True, False])
def test_a_configuration_that_would_not_load_is_refused(root, running):
    root.succeed("apply", *SECOND)
    edit(root, MAIN, "mpm-algo: ac", "mpm-algo: misspelt")
    if not running:
        fake_suricata.stop(root.path)
    before = root.state()
    done = root.suritune(*REVERT)
    assert done.returncode == 2, done
    assert "'suricata -T' rejects the configuration that would remain" in done.stderr
    assert root.state() == before


def test_a_port_file_that_revert_has_left_does_not_hide_an_edit_unnamed(sensor_with):
    root = sensor_with("i40e", small=True)
    root.succeed("apply", "--profile", "symmetric-rss", *FULL_CONSENT)
    append(root, PORTS, "buffer-size: 9000\n")
    assert root.suritune(*REVERT).returncode == 0
    assert finding(root)[0] == "pass"
    edit(root, MAIN, "    defrag: yes\n", "    defrag: yes\n    buffer-size: 7000\n")
    verdict, text = finding(root)
    assert verdict == "warn" and "af-packet.eth1.buffer-size" in text


def test_a_main_file_whose_path_ends_anothers_is_reverted_too(root, untuned):
    other = f"was\tinclude-line\t/srv/{MAIN}\tinclude\tnone\t.\n"
    journal = root.path / "var/lib/suritune/journal"
    journal.write_text(journal.read_text().replace("\nwas\t", f"\n{other}was\t", 1))
    revert(root)
    assert files(root) == files(untuned)


def test_after_a_failed_revert_a_later_runs_keys_are_not_taken_for_the_operators(root, untuned):
    root.succeed("apply", *SECOND)
    stuck = "import apply/step settings/include-file; include_file_write() { fail 'Read-only file system'; }"
    assert root.suritune(*REVERT, hook=stuck).returncode == 1
    revert(root)
    assert files(root) == files(untuned)
