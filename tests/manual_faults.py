"""What can be found wrong with the manual's blocks without a sensor.

Each *_faults takes a folder of pages and a scratch folder, and gives lines "docs/PAGE.rst:LINE: ...".
"""

import difflib
import functools
import json
import os
import re
import shutil
import sys
from pathlib import Path

import manual_steps
from blocks import read_manual
from product import PROJECT, run, suritune

STOCK = Path("/etc/suricata/suricata.yaml")
# What a block runs, it runs with no right to change this machine.
UNPRIVILEGED = [] if os.getuid() else ["setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups"]


def shell_blocks(docs):
    return [block for block in read_manual(docs) if block.language == "sh"]


## shellcheck

NO_FAULT_IN_A_BLOCK = {
    "SC1091": "it may read a file that only the sensor has",
    "SC2009": "it shows ps's columns to a reader",
    "SC2024": "what sudo prints is meant for a file of the user's",
    "SC2164": "it runs under -e, so a failed cd ends it",
}


def shellcheck_faults(docs, scratch):
    blocks = {f"{block.page}.{block.line}": block for block in shell_blocks(docs)}
    for name, block in blocks.items():
        (scratch / name).write_text(block.text)
    options = ["--norc", "--shell=bash", f"--exclude={','.join(NO_FAULT_IN_A_BLOCK)}", "--format=json"]
    for note in json.loads(run("shellcheck", *options, *blocks, cwd=scratch).stdout):
        block = blocks[note["file"]]
        line = block.first_line + note["line"] - 1
        yield f"docs/{block.page}.rst:{line}: SC{note['code']} {note['message']}"


## The commands in blocks


def literal(word):
    """A word of shfmt's syntax tree as text, or None if the shell would expand it."""
    parts = [inner for part in word["Parts"] for inner in part.get("Parts", [part])]
    if all(part["Type"] in ("Lit", "SglQuoted") for part in parts):
        return "".join(part.get("Value", "") for part in parts)
    return None


@functools.cache
def commands_in(docs):
    """The place and the words of every simple command. One shfmt parses all blocks."""
    script, places, calls = "", [], []
    for block in shell_blocks(docs):
        script += block.text
        places += [f"docs/{block.page}.rst:{block.first_line + at}" for at in range(block.text.count("\n"))]

    def note_call(node):
        if node.get("Type") == "CallExpr" and node.get("Args"):
            calls.append((places[node["Pos"]["Line"] - 1], [literal(word) for word in node["Args"]]))
        return node

    parsed = run("shfmt", "--language-dialect", "bats", "--to-json", input=script)
    assert parsed.returncode == 0, f"a block is no shell, as the test with shellcheck shows: {parsed.stderr}"
    json.loads(parsed.stdout, object_hook=note_call)
    return [(place, words[1:] if words[0] == "sudo" and words[1:] else words) for place, words in calls]


def inline_literals(docs):
    for page in sorted(docs.glob("*.rst")):
        text = page.read_text()
        for found in re.finditer(r"``(\S.*?)``", text, re.DOTALL):
            yield f"docs/{page.name}:{text.count(chr(10), 0, found.start()) + 1}", found[1].split()


## Names of the project's own


@functools.cache
def help_of(command):
    done = suritune(command, "--help")
    return done.stdout if done.returncode == 0 else None


def suritune_fault(words):
    if not words or not re.fullmatch("[a-z]+", words[0] or "") or words[0] == "help":
        return None
    if not (said := help_of(words[0])):
        return f"suritune has no command '{words[0]}'"
    known = set(re.findall(r"[\w-]+", said)) | {"--help"}
    pieces = [piece for word in words if word for piece in word.split("=")]
    for option, value in zip(pieces, [*pieces[1:], ""], strict=True):
        if re.fullmatch("--[a-z-]+", option) and option not in known:
            return f"suritune {words[0]} has no option {option}"
        choices = {"--format": known, "--profile": re.findall(r"[\w-]+", help_of("plan"))}
        if option in choices and re.fullmatch("[a-z][a-z-]*", value) and value not in choices[option]:
            return f"suritune {words[0]} has no {option} {value}"
    return None


@functools.cache
def make_targets():
    rules = run("make", "--print-data-base", "--question", "--no-builtin-rules", "help", cwd=PROJECT).stdout
    return set(re.findall(r"^([a-z][\w-]*):(?!=)", rules, re.MULTILINE))


def make_fault(words):
    unknown = [
        word for word in words if re.fullmatch("[a-z][a-z-]*", word or "") and word not in make_targets()
    ]
    return f"make has no target '{unknown[0]}'" if unknown and "-C" not in words else None


def name_faults(docs, _scratch):
    """suritune's commands, options and ids, and make's targets, in a block or between backquotes."""
    chapters = [path.stem for path in PROJECT.glob("checks/*.bats")]
    ids = {f"{name}.{path.stem}" for name in chapters for path in PROJECT.glob(f"scripts/{name}/*.sh")}
    like_an_id = re.compile(rf"(?<![\w/.@-])(?:{'|'.join(chapters)})\.[a-z][a-z0-9-]*(?![\w.*{{/-])")
    like_a_file = re.compile(r"\.(yaml|log|rules|service|socket|pid|html|json|bats|rst|sh|txt|conf|prom)$")
    for place, words in [*commands_in(docs), *inline_literals(docs)]:
        words = words[1:] if words[0] == "sudo" and words[1:] else words
        judge = {"suritune": suritune_fault, "scripts/suritune": suritune_fault, "make": make_fault}.get(
            words[0]
        )
        if judge and (fault := judge(words[1:])):
            yield f"{place}: {fault}"
        for name in like_an_id.findall(" ".join(filter(None, words))):
            if name not in ids and not like_a_file.search(name):
                yield f"{place}: there is no recommendation {name}"


## Other programs' arguments

BAD_ARGUMENTS = re.compile(
    "bad command line|unknown parameter|unexpected parameter|invalid value|no value for|duplicate parameter"
    "|is a garbage|is unknown|is wrong|Command line is not complete|unknown command|Usage:"
)
SHORT_FEATURES = {"rx", "tx", "sg", "tso", "ufo", "gso", "gro", "lro", "rxvlan", "txvlan", "ntuple", "rxhash"}
PORT = re.compile(r"\b(eth|bond)[0-9]\b")


def powerless(*words):
    """In a network of its own and with no capability, the kernel refuses whatever gets past the parser."""
    return run("timeout", "5", "unshare", "--user", "--net", *(PORT.sub("lo", word) for word in words))


@functools.cache
def parser_fault(*words):
    # Debian 12's ethtool is older than the transforms; and these of ip's objects are more than netlink.
    if {"xfrm", "netns", "vrf", "monitor"} & set(words):
        return None
    said = powerless(*words).stderr
    if BAD_ARGUMENTS.search(said):
        return f"{words[0]} refuses it: {said.splitlines()[0]}"
    if words[:2] == ("ethtool", "-K"):
        features = SHORT_FEATURES | set(re.findall(r"([\w-]+):", powerless("ethtool", "-k", "lo").stdout))
        return next((f"ethtool has no feature {name}" for name in words[3::2] if name not in features), None)
    return None


def sysctl_fault(words):
    """Nothing is run. Only the network's keys are looked for: others depend on how a kernel was built."""
    for key in (word.partition("=")[0] for word in words if re.match(r"net[./][\w./-]+(=|$)", word)):
        if not Path("/proc/sys", PORT.sub("lo", key).replace(".", "/")).exists():
            return f"the kernel has no sysctl {key}"
    return None


def argument_faults(docs, _scratch):
    for place, words in commands_in(docs):
        fault = None
        if words[0] in ("ethtool", "ip") and None not in words:
            fault = parser_fault(*words)
        elif words[0] == "sysctl":
            fault = sysctl_fault(filter(None, words))
        elif words[0] and "/" not in words[0] and not shutil.which(words[0]):
            meant = difflib.get_close_matches(
                words[0], ["ethtool", "sysctl", "systemctl", "suritune"], cutoff=0.85
            )
            if meant and meant[0] != words[0]:
                fault = f"'{words[0]}' is a slip for {meant[0]}"
        if fault:
            yield f"{place}: {fault}"


## Suricata's configuration


def yaml_faults(docs, scratch):
    """The installed Suricata loads its blocks. Those for the other version have only their keys looked up."""
    table = (PROJECT / "scripts/data/suricata-keys.tsv").read_text()
    installed = run("suricata", "-V").stdout.split()[4]
    for release in re.search(r"^releases\t(.*)", table, re.MULTILINE)[1].split():
        folder = scratch / release
        folder.mkdir()
        manual_steps.write_yaml(read_manual(docs), release[0], STOCK.read_text(), folder)
        other = [] if release[0] == installed[0] else [release]
        done = run(PROJECT / "lab/manual-yaml", folder, *other)
        assert (done.stderr, done.returncode) == ("", int(bool(done.stdout))), done
        yield from done.stdout.splitlines()


## Blocks that need no sensor


def not_checked_out(folder, _names):
    return [".git", ".venv", ".mypy_cache", ".ruff_cache", "build"] if Path(folder) == PROJECT else []


def host_faults(docs, scratch):
    """Each page's blocks run in order, in one copy of the checkout."""
    blocks = [block for block in shell_blocks(docs) if block.run == "host"]
    for page in sorted({block.page for block in blocks}):
        copy = shutil.copytree(PROJECT, scratch / page, ignore=not_checked_out, symlinks=True)
        (copy / ".venv").symlink_to(sys.prefix)
        if UNPRIVILEGED:
            run("chown", "-hR", "nobody", copy, check=True)
        environment = [f"PATH={copy}/scripts:{os.environ['PATH']}", f"HOME={copy}", "LC_ALL=C.UTF-8"]
        shell = [*UNPRIVILEGED, "env", "-i", *environment, "bash", "-e", "-o", "pipefail", "-c"]
        for block in (block for block in blocks if block.page == page):
            done = run(*shell, block.text, cwd=copy, input="")
            if done.returncode:
                yield f"{block.place}: ended with {done.returncode}: {done.stderr.strip()[-300:]}"
