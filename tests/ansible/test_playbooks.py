"""The playbooks, over local connections to sensors that are fake roots."""

import json
import os
import re
import shlex
import shutil
import sys
from pathlib import Path

import pytest
import yaml
from apply.fake_root import CONSENT, FULL_CONSENT, REVERT, TOOLS, FakeRoot
from apply.fake_suricata import CONFIG, UNIT
from live.harness import wait_for
from product import PROJECT, SURITUNE, ids_with, run

pytestmark = pytest.mark.integration

PLAYBOOKS = PROJECT / "packaging" / "ansible"
ROLE = PLAYBOOKS / "roles" / "suritune"
DEFAULTS = yaml.safe_load((ROLE / "defaults/main.yml").read_text())
PROGRAMS = Path(sys.executable).parent
PAUSE = {"suritune_apply_options": "--only nic.pause", "suritune_allow": ["link-reset"]}


@pytest.fixture(scope="module")
def stock(tmp_path_factory):
    return FakeRoot.build(tmp_path_factory.mktemp("stock"), PROJECT / "scripts")


class Fleet:
    """The sensors `one` and `two`. Their suritune cannot reach beyond its fake root."""

    def __init__(self, folder, stock):
        self.folder = folder
        self.sensors = {name: stock.copy(folder / name) for name in ("one", "two")}
        self.one, self.two = self.sensors.values()
        self.hosts = {name: {"suritune_command": str(folder / f"{name}.sh")} for name in self.sensors}
        for name in self.sensors:
            self.after_apply(name, ":")

    def after_apply(self, name, script):
        """Writes the sensor's command, which runs this script in the fake root when an apply has ended."""
        root, command = self.sensors[name], self.folder / f"{name}.sh"
        command.write_text(f"""#!/bin/bash
export {shlex.join(f"{key}={value}" for key, value in root.env.items())}
cd "$SURITUNE_ROOT" || exit
[[ $1 != check || ! -e run/crash ]] || exit 1
suritune() {{ {shlex.quote(str(TOOLS / "suritune"))} "$@"; }}
suritune "$@" || exit
[[ $1 != apply ]] || {{ {script}; }}
""")
        command.chmod(0o755)

    def play(self, playbook, *options, **variables):
        common = {
            "ansible_connection": "local",
            "ansible_become": False,
            "ansible_python_interpreter": sys.executable,
            "suritune_settle_seconds": 0,
            "suritune_check_options": ["--only", "nic.pause,nic.link,nic.offloads,nic.silent", "--window", 1],
            "suritune_report_command": str(SURITUNE),
        }
        inventory = self.folder / "inventory.json"
        inventory.write_text(json.dumps({"sensors": {"hosts": self.hosts, "vars": common}}))
        env = {"ANSIBLE_CONFIG": str(PLAYBOOKS / "ansible.cfg"), "PWD": str(self.folder), "LC_ALL": "C.UTF-8"}
        env |= {"ANSIBLE_HOME": str(self.folder), "ANSIBLE_REMOTE_TEMP": str(self.folder / "tmp")}
        command = (PROGRAMS / "ansible-playbook", "-i", inventory, "-e", json.dumps(variables), *options)
        done = run(*command, PLAYBOOKS / f"{playbook}.yml", env=env, cwd=self.folder, input="")
        print(done.stdout, done.stderr)
        recap = re.findall(r"^(\w+) +: ok=\d+ +changed=(\d+) +unreachable=0 +failed=(\d+)", done.stdout, re.M)
        self.output = done.stdout
        outcomes = {
            name: "failed" if int(bad) else "changed" if int(new) else "ok" for name, new, bad in recap
        }
        assert (done.returncode != 0) == ("failed" in outcomes.values())
        return outcomes


@pytest.fixture
def fleet(tmp_path, stock):
    return Fleet(tmp_path, stock)


def test_ansible_lint_accepts_them_for_production(tmp_path):
    copy = shutil.copytree(PLAYBOOKS, tmp_path / "ansible")
    env = {"PATH": f"{PROGRAMS}:{os.environ['PATH']}", "ANSIBLE_HOME": str(tmp_path), "LC_ALL": "C.UTF-8"}
    done = run(
        "ansible-lint", "--offline", "--strict", "--profile", "production", cwd=copy, env=env, input=""
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert re.search(r"in \d\d files processed", done.stdout + done.stderr)


def test_a_fleet_is_planned_tuned_once_and_reverted(fleet, stock):
    start = stock.state()
    assert fleet.play("apply", "--check", "--limit", "one", **PAUSE) == {"one": "changed"}
    assert "pause eth1: rx,tx: on -> off" in fleet.output
    assert fleet.one.state() == start

    assert fleet.play("apply", **PAUSE) == {"one": "changed", "two": "changed"}
    for root in fleet.one, fleet.two:
        assert not root.card.pause()["rx"]
        assert not (root.path / "var/lib/suritune/unconfirmed").exists()
    assert fleet.play("apply", "--limit", "two", **PAUSE) == {"two": "ok"}

    fleet.two.succeed(*REVERT)
    assert fleet.play("revert", "--check") == {"one": "changed", "two": "ok"}
    assert not fleet.one.card.pause()["rx"]
    assert fleet.play("revert", **PAUSE) == {"one": "changed", "two": "ok"}
    assert fleet.one.state() == start


def test_tuning_that_a_template_took_away_is_put_back_where_it_cannot_again(fleet):
    root, template = fleet.one, fleet.one.read(CONFIG)
    chosen = {"suritune_apply_options": "--only suricata.memcaps --window 1", "suritune_allow": "restart"}
    root.succeed("apply", "--only", "suricata.memcaps", "--flows", "5000000", "--window", "1", *FULL_CONSENT)
    tuned = root.suricata["config"]
    (root.path / CONFIG).write_text(template)
    assert fleet.play("apply", "--limit", "one", **chosen, suritune_managed=True) == {"one": "changed"}
    assert (root.read(CONFIG), root.suricata["config"]) == (template, tuned)
    assert "--include" in root.read(f"proc/{root.suricata['pid']}/cmdline")


def test_a_sensor_whose_suricata_cannot_be_tuned_stops_the_play(fleet):
    fleet.one.write(UNIT, "[Service]\nExecStart=/etc/init.d/suricata start")
    options = "--only suricata.memcaps,nic.pause --flows 5000000 --window 1"
    chosen = PAUSE | {"suritune_apply_options": options, "suritune_managed": True}
    assert fleet.play("apply", **chosen) == {"one": "failed"}
    assert "were held back" in fleet.output
    assert not fleet.one.card.pause()["rx"] and not (fleet.one.path / "var/lib/suritune/unconfirmed").exists()


@pytest.mark.skipif(os.geteuid() != 0, reason="a site file must be root's")
def test_the_site_file_is_filled_from_variables(fleet):
    path = fleet.one.path / "etc/suritune.conf"
    pause = {"id": "nic.pause", "port": "eth*", "until": "2099-01-01", "reason": "the broker\nneeds them"}
    site = {"rate": "1G", "ports": ["eth*"], "waive": [pause]}
    site["hosts"] = {
        "*": {"flows": 900000},
        "dmz-1, dmz-2": {"rate": "40G", "waive": [{"id": "bios", "reason": "leased"}]},
    }
    assert fleet.play("install", "--limit", "one", suritune_site=site, suritune_site_path=str(path)) == {
        "one": "changed"
    }
    audit = fleet.one.audit("--site", path, "--only", "nic.pause", "--window", "1")
    assert audit["site_settings"].items() >= {"rate": "1 Gbit/s", "flows": "900000"}.items()
    assert [(each["state"], each["reason"]) for each in audit["waivers"]] == [
        ("used", "the broker needs them")
    ]
    assert path.read_text().endswith("\n[host dmz-1, dmz-2]\nrate = 40G\nwaive bios: leased\n")


def test_no_consent_is_given_by_default(fleet):
    assert fleet.play("apply", suritune_apply_options=["--only", "nic.pause"]) == {"one": "failed"}
    assert "need --allow link-reset" in fleet.output
    assert fleet.one.changes() == fleet.two.changes() == []


@pytest.mark.parametrize(
    ("mishap", "told"),
    [
        ("ethtool -K eth1 gro on", "nic.offloads on eth1 went from pass to fail"),
        ("touch run/crash", "the audit broke"),
        # As when the audit outlasts --revert-after: the run is undone already.
        ("suritune revert --last --allow link-reset; touch run/crash", "no apply is waiting to be confirmed"),
    ],
    ids=["worse", "broken", "late"],
)
def test_the_first_sensor_that_gets_worse_loses_that_run_alone_and_is_the_last(fleet, mishap, told):
    fleet.one.succeed("apply", "--only", "nic.offloads", *CONSENT)
    journal = fleet.one.read("var/lib/suritune/journal")
    fleet.after_apply("one", mishap)
    assert fleet.play("apply", **PAUSE) == {"one": "failed"}
    assert told in fleet.output
    assert (fleet.one.card.pause()["rx"], fleet.one.read("var/lib/suritune/journal")) == (True, journal)
    assert fleet.two.changes() == []


def test_a_sensor_that_hears_no_more_undoes_the_run_itself(fleet):
    fleet.after_apply("one", "exit 255")
    assert fleet.play("apply", **PAUSE, suritune_revert_after=1) == {"one": "failed"}
    wait_for(lambda: not (fleet.one.path / "var/lib/suritune").exists(), "the sensor's own revert")
    assert re.findall(r"ethtool -A.* rx (\w+)", "\n".join(fleet.one.changes())) == ["off", "on"]
    assert fleet.two.changes() == []


def worse(folder, hosts):
    """The template's lines for each host, from its audits `before` and `after` and its other variables."""
    for name, variables in hosts.items():
        for side, variable in ("before", "suritune_before"), ("after", "suritune_after"):
            path = folder / f"{name}-{side}.json"
            path.write_text(json.dumps(variables.pop(side), indent=2))
            variables[variable] = {"rc": 1, "stdout": f"{{{{ lookup('file', '{path}') }}}}"}
    (folder / "hosts.yml").write_text(json.dumps({"all": {"hosts": hosts, "vars": DEFAULTS}}))
    lookup = f"{{{{ lookup('template', '{ROLE}/templates/worse.j2') }}}}"
    show = ("-m", "debug", "-a", json.dumps({"msg": lookup}))
    env = {"ANSIBLE_HOME": str(folder), "LC_ALL": "C.UTF-8"}
    done = run(PROGRAMS / "ansible", "all", "-oi", folder / "hosts.yml", *show, env=env, input="")
    assert done.returncode == 0, done.stdout + done.stderr
    answers = (line.split(" | SUCCESS => ") for line in done.stdout.splitlines())
    return {name: (json.loads(answer)["msg"] or "").splitlines() for name, answer in answers}


def test_which_verdicts_count_as_worse(tmp_path):
    changes = {
        "new-failure": ("n/a", "fail"),
        "new-warning": ("pass", "warn"),
        "unseen": ("pass", "unknown"),
        "better": ("fail", "warn"),
        "as-bad": ("fail", "fail"),
        "never-seen": ("unknown", "unknown"),
        "waived": ("pass", "waived"),
    }

    def audit(side):
        same = {"subject": f"eth1@{100 + side}", "level": "required", "found": "{{ 6 * 7 }}"}
        return {"results": [same | {"id": name, "verdict": pair[side]} for name, pair in changes.items()]}

    audits = {"before": audit(0), "after": audit(1)}
    lines = worse(tmp_path, {"usual": dict(audits), "strict": audits | {"suritune_stop_on_warnings": True}})
    assert [line.split()[0] for line in lines["usual"]] == ["new-failure", "unseen"]
    assert [line.split()[0] for line in lines["strict"]] == ["new-failure", "new-warning", "unseen"]
    assert lines["usual"][0].endswith("{{ 6 * 7 }}")


def test_which_losses_count_as_worse(tmp_path):
    def losing(before, after, packets=1000):
        return {
            "before": {"results": [], "loss_percent": before, "lost_packets": 1000},
            "after": {"results": [], "loss_percent": after, "lost_packets": packets},
        }

    hosts = {
        "more": losing(4, 6.104),
        "begins": losing(0, 1.5, packets=50),
        "narrow": losing(0.2, 0.5) | {"suritune_loss_margin": "0.1"},
        "noise": losing(4, 6),
        "few": losing(0, 50, packets=49),
        "less": losing(30, 2),
        "unseen": losing(4, None, packets=None),
        "was_unseen": losing(None, 30),
        "older_release": {"before": {"results": []}, "after": {"results": []}},
    }
    assert {name: lines for name, lines in worse(tmp_path, hosts).items() if lines} == {
        "more": ["the loss went from 4% to 6.1% of packets"],
        "begins": ["the loss went from 0% to 1.5% of packets"],
        "narrow": ["the loss went from 0.2% to 0.5% of packets"],
    }


def test_results_are_fetched_and_an_old_one_does_not_hide_a_sensor_that_gave_none(fleet):
    results = fleet.folder / "suritune-results"
    results.mkdir()
    (results / "two.json").write_text(
        fleet.two.suritune("check", "--only", "nic.link", "--format", "json").stdout
    )
    fleet.two.write("run/crash", "")
    assert fleet.play("audit") == {"one": "ok", "two": "failed"}
    assert "nic.pause" in ids_with(json.loads((results / "one.json").read_text()), "fail")
    assert re.search(r"Missing \(1\)\s+two\s.*nic.pause +fail", fleet.output, re.S)


@pytest.mark.skipif(os.geteuid() != 0, reason="a site file must be root's")
def test_the_tarball_and_the_site_file_are_installed_once(fleet):
    """Under a prefix in the test's folder; lab/scenarios/ansible.bats installs the deb and the timer."""
    folder, site = fleet.folder, fleet.folder / "one/etc/suritune.conf"
    packed = run(
        "git", "archive", "--prefix=suritune-1/", "-o", folder / "release.tar.gz", "HEAD", cwd=PROJECT
    )
    assert packed.returncode == 0, packed.stderr
    (folder / "site.conf").write_text("format = 1\nprofile = basic\n")
    places = {
        "suritune_cache": folder / "cache",
        "suritune_prefix": folder / "prefix",
        "suritune_site_path": site,
    }
    chosen = {name: str(path) for name, path in places.items()}
    chosen |= {"suritune_package": "release.tar.gz", "suritune_site_file": "site.conf"}

    def install(*options):
        return fleet.play("install", "--limit", "one", *options, **chosen)["one"]

    assert install("--check") == "changed"
    assert not any(path.exists() for path in places.values())
    assert install() == "changed"
    assert run(folder / "prefix/bin/suritune", "--version").stdout == run(SURITUNE, "--version").stdout
    assert install() == "ok"

    (folder / "site.conf").write_text("format = 1\nprofil = basic\n")
    (folder / "prefix/share/suritune/scripts/VERSION").unlink()
    assert install() == "failed"
    assert "the nearest is 'profile'" in fleet.output.replace("''", "'")
    assert site.read_text() == "format = 1\nprofile = basic\n"
    assert (folder / "prefix/share/suritune/scripts/VERSION").exists()
