"""Runs suritune as a user does."""

import json
import os
import subprocess
from pathlib import Path

import pytest

PROJECT = Path(__file__).resolve().parent.parent
SURITUNE = PROJECT / "scripts" / "suritune"
RECORDED = PROJECT.parent / "shared" / "recorded"
WORST_FIRST = ["fail", "warn", "unknown", "pass", "waived", "n/a"]

needs_recorded = pytest.mark.skipif(not RECORDED.is_dir(), reason="../shared/recorded is absent")


def run(*command, env=None, **options):
    command = [str(word) for word in command]
    environment = os.environ | (env or {})
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=240, **options)


def suritune(*arguments, **options):
    return run(SURITUNE, *arguments, **options)


def as_json(*arguments, **options):
    """The output of a sound run, which prints nothing on standard error."""
    done = suritune(*arguments, "--format", "json", **options)
    assert done.stderr == ""
    assert done.returncode in (0, 1)
    return json.loads(done.stdout)


def assert_refused(done, cause):
    assert done.returncode == 2, done
    assert done.stdout == ""
    assert 1 <= len(done.stderr.splitlines()) <= 3, done.stderr
    assert cause in done.stderr


def worst(audit, identifier):
    """The result that decides an id's verdict."""
    results = [result for result in audit["results"] if result["id"] == identifier]
    return min(results, key=lambda result: WORST_FIRST.index(result["verdict"]))


def ids_with(audit, *verdicts):
    return {result["id"] for result in audit["results"] if result["verdict"] in verdicts}


def shell(script, *arguments, **options):
    """What a few lines of bash print, with suritune's libraries at hand through `import`."""
    start = f"source '{PROJECT}/scripts/core/base.sh'; import core/cli\n"
    done = run("bash", "-c", start + script, "bash", *arguments, **options)
    assert done.stderr == ""
    return done.stdout.removesuffix("\n")


_DUMP_FACTS = r"""
import collect/snapshot model/profile
[[ -z $2 ]] || OPTION[interface]=$2
open_snapshot "$1"
read_facts "${@:3}"
dump() {
  local -n table=$2
  for key in "${!table[@]}"; do printf '%s\0' "$1" "$key" "${table[$key]}"; done
}
for name in $(declare -A | sed -n 's/^declare -Ar\? \([A-Z][A-Z0-9_]*\)=.*/\1/p'); do
  [[ $name == @(BASH*|TABLE*) ]] || dump "$name" "$name"
done
for name in "${!TABLES[@]}"; do dump "${name%/-}" "${TABLES[$name]}"; done
"""


def facts(snapshot, *stages, interface="", **options):
    """The facts of a snapshot: facts["MACHINE"]["kernel"], facts["PORT/eth1"]["mtu"]."""
    fields = shell(_DUMP_FACTS, snapshot, interface, *stages, **options).split("\0")[:-1]
    tables = {}
    for table, key, value in zip(fields[::3], fields[1::3], fields[2::3], strict=True):
        tables.setdefault(table, {})[key] = value
    return tables
