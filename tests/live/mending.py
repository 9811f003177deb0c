"""An operator who does what a finding's fix prints, and nothing else."""

import json
import re
import shlex

from live.harness import set_key

EDIT = re.compile(r"In (/\S+), ([^,]+), set ((?:'[^']+'(?:, )?)+)\.")


def printed_findings(output):
    """The findings that `make check` prints beside its tests: {id: (verdict, fix lines)}."""
    findings = {}
    opening = r"^(?:# (WARN)|not ok \d+) ([a-z]+\.[a-z0-9-]+)\n"
    for warning, name, text in re.findall(opening + r"((?:# [ (].*\n)+)", output, re.MULTILINE):
        fix = text.partition("#   fix ")[2]
        findings[name] = "warn" if warning else "fail", [line.lstrip("# ") for line in fix.splitlines()]
    return findings


def acts_only_on(port, command):
    """Commands for the machine itself are never run: its kernel is not the test's to tune."""
    words = shlex.split(command)
    if re.search(r"[;&|<>$`]", command):
        return False
    if words[0] == "sysctl":
        return all(word == "-w" or re.match(rf"net.ipv[46].conf.{port}[./]", word) for word in words[1:])
    return words[0] in ("ethtool", "ip") and port in words


def section(config, place):
    if place == "at the top level":
        return config
    if port := re.fullmatch(r"in the af-packet entry for (\S+)", place):
        return next(entry for entry in config["af-packet"] if entry["interface"] == port[1])
    if cpus := re.fullmatch(r"in (\S+-cpu-set) under threading\.cpu-affinity", place):
        return next(each[cpus[1]] for each in config["threading"]["cpu-affinity"] if cpus[1] in each)
    for name in place.removeprefix("under ").split("."):
        config = config.setdefault(name, {})
    return config


def follow(bench, suricata, port, fix):
    """Runs the commands and makes the edits. Returns the rest, which is advice."""
    for command in (line[2:] for line in fix if line.startswith("$ ")):
        assert acts_only_on(port, command), command
        bench.run("sh", "-c", command)
    prose = " ".join(line for line in fix if not line.startswith("$ "))
    for file, place, values in EDIT.findall(prose):
        assert file == str(suricata.config_file)
        for key, value in re.findall(r"'([^':]+): ([^']+)'", values):
            set_key(section(suricata.config, place), key, json.loads(value) if value[0] == "[" else value)
    return EDIT.sub("", prose)
