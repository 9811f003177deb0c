"""The man page and the completion, which are both made from the commands' help."""

import re
import shlex

import pytest
from installing import COMMANDS
from product import PROJECT, run, suritune

COMPLETE = r"""
source "$1"; shift
compopt() { echo "<$2>"; }
COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)) word=${COMP_WORDS[-1]}
[[ $word != = ]] || word=
_suritune "$1" "$word" "${COMP_WORDS[-2]}"
printf '%s\n' "${COMPREPLY[@]}"
"""
FILES = ["<default>"]


def code_of(command):
    return (PROJECT / f"scripts/commands/{command}.sh").read_text()


@pytest.fixture
def offers(installed):
    def complete(line, **options):
        """The words are parted as bash parts them, and the cursor is at the end."""
        words = shlex.split(line) + [""] * line.endswith(" ")
        completion = installed / "share/bash-completion/completions/suritune"
        done = run("bash", "-c", COMPLETE, "bash", completion, installed / "bin/suritune", *words, **options)
        assert done.stderr == ""
        return done.stdout.strip().splitlines()

    return complete


def test_the_man_page_is_clean_and_holds_every_word_of_help(installed):
    page = installed / "share/man/man8/suritune.8"
    done = run("man", "--warnings=w", "--local-file", page, env={"MANWIDTH": "80", "LC_ALL": "C.UTF-8"})
    assert (done.returncode, done.stderr) == (0, "")
    text = "".join(done.stdout.split())
    for command in COMMANDS:
        assert "".join(f"suritune {command} {suritune(command, '--help').stdout}".split()) in text


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (" ", COMMANDS),
        ("co", ["compare", "confirm"]),
        ("help pl", ["plan"]),
        ("--v", ["--version"]),
        ("revert ", ["--help", "--dry-run", "--last", "--allow", "--yes", "--forget"]),
        ("apply --re", ["--restore", "--revert-after", "--reserve"]),
        ("apply --yes --dr", ["--dry-run"]),
        ("apply --profile s", ["single-queue", "symmetric-rss"]),
        ("apply --allow link-reset,re", ["link-reset,restart"]),
        ("plan --format = s", ["script", "svg"]),
        ("plan --suricata-version =", ["7", "8"]),
        ("check --only nic.pa", ["nic.pause"]),
        ("check --only bios,nic.pa", ["bios,nic.pause"]),
        ("check --window ", []),
        ("check --from ", FILES),
        ("memory --mtu ", []),
        ("compare before.tar.gz ", FILES),
        ("diagnose stats.log ", FILES),
        ("diagnose --format ", ["text", "json", "html"]),
        ("explain nic.pa", ["nic.pause"]),
        ("trace ", ["drops", "softirq", "preemption", "symmetry"]),
        ("nonsense --x", []),
    ],
)
def test_completion(offers, line, expected):
    assert offers(line) == expected


def test_ports_are_offered_as_text(offers, tmp_path):
    for name in "eth1", "eth$(id)", "lo":
        (tmp_path / "sys/class/net" / name).mkdir(parents=True)
    found = offers("apply --interface e", env={"SURITUNE_ROOT": str(tmp_path)})
    assert sorted(found) == ["eth1", r"eth\$\(id\)"]


def test_each_list_of_choices_is_the_one_that_the_command_takes(offers):
    pairs = [
        (command, name)
        for command in COMMANDS
        for name in re.findall(r"option_choice (\S+)", code_of(command))
    ]
    assert ("plan", "format") in pairs
    for command, name in pairs:
        taken = suritune(command, f"--{name}=?").stderr.split("the choices are ")[1].strip().split(", ")
        assert sorted(offers(f"{command} --{name} ")) == sorted(taken), (command, name)
