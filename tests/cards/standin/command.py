"""ethtool's command line and exit statuses, the log of changes, and the faults that a test asks for."""

import posix
import sys

from . import answers, coalescing, features, flows, link, queues, rss
from .errors import EBUSY, EINVAL, ENODEV, EOPNOTSUPP, Failed, Refused, bad_arguments
from .files import exists, read, remove
from .port import Port

NETLINK = "netlink error"
# The option's other names, what handles it, and how ethtool reports the kernel's refusal.
READING = {
    "": ("", link.show_link, NETLINK, 75),
    "-i": ("--driver", link.show_driver, "Cannot get driver information", 71),
    "-l": ("--show-channels", queues.show_channels, NETLINK, 1),
    "-g": ("--show-ring", queues.show_rings, NETLINK, 1),
    "-c": ("--show-coalesce", coalescing.show, NETLINK, 1),
    "-a": ("--show-pause", link.show_pause, NETLINK, 1),
    "-k": ("--show-features --show-offload", features.show, NETLINK, 1),
    "-x": ("--show-rxfh --show-rxfh-indir", rss.show, "Cannot get RX ring count", 1),
    "-n": ("-u --show-nfc --show-ntuple", flows.show, "Cannot get RX network flow hashing options", 1),
    "-S": ("--statistics", link.show_counters, "Cannot get stats strings information", 96),
    "--show-priv-flags": ("", link.show_flags, NETLINK, 1),
}
CHANGING = {
    "-L": ("--set-channels", queues.set_channels, NETLINK, 1),
    "-G": ("--set-ring", queues.set_rings, NETLINK, 81),
    "-C": ("--coalesce", coalescing.change, NETLINK, 1),
    "-A": ("--pause", link.set_pause, NETLINK, 76),
    "-K": ("--features --offload", features.change, NETLINK, 92),
    "-X": ("--set-rxfh --set-rxfh-indir", rss.change, "Cannot set RX flow hash configuration", 1),
    "-N": (
        "-U --config-nfc --config-ntuple",
        flows.change,
        "Cannot change RX network flow hashing options",
        1,
    ),
    "-r": ("--negotiate", link.renegotiate, "Cannot restart autonegotiation", 255),
    "--set-priv-flags": ("", link.set_flags, NETLINK, 1),
}
OPTIONS = READING | CHANGING
SHORT = {name: option for option, (names, *_) in OPTIONS.items() for name in (option, *names.split())}
# A driver that describes none of these has neither option.
NEEDS = {"-a": "pause", "-A": "pause", "-c": "coalesce", "-C": "coalesce"}
NEEDS |= {"--show-priv-flags": "flags", "--set-priv-flags": "flags"}


def ethtool(root, words, watched=False):
    """Returns the status, the output and the errors. Only a watched command is logged, or meets faults."""
    return _outcome(_ethtool, root, words, watched)


def fake_card(root, words):
    return _outcome(_fake_card, root, words)


def _outcome(action, *arguments):
    try:
        status, lines, error = 0, action(*arguments) or (), ""
    except Failed as failure:
        status, lines, error = failure.status, failure.output, failure.message + "\n"
    return status, "".join(line + "\n" for line in lines), error


def _ethtool(root, words, watched):
    option, *rest = words if words and words[0].startswith("-") else ("", *words)
    if option not in SHORT or not rest:
        raise bad_arguments()
    option, name = SHORT[option], rest.pop(0)
    _, handle, prefix, status = OPTIONS[option]
    try:
        if watched and option in CHANGING and not _passes_faults(root, " ".join(("ethtool", *words))):
            return None
        if not exists(f"{root}/fake/cards/{name}"):
            if exists(f"{root}/sys/class/net/{name}"):
                raise Refused(EOPNOTSUPP)
            raise Refused(ENODEV, "no device matches name (offset 24)" * (prefix == NETLINK))
        port = Port.load(root, name)
        if option == "-x" and min(port.facts["kernel"], port.facts["ethtool"]) > (6, 1):
            prefix = NETLINK  # nl_grss asks first
        if option == "-X" and "-x" in port.facts["lacks"]:
            raise Failed(f"Cannot get RX ring count: {EOPNOTSUPP}")
        if option in port.facts["lacks"] or not port.facts[NEEDS.get(option, "driver")]:
            raise Refused(EOPNOTSUPP)
        if option in READING:
            if rest and option != "-n":
                raise Failed(f"ethtool: unexpected parameter '{rest[0]}'")
            return handle(port, rest)
        try:
            return handle(port, rest)
        finally:
            port.save()
    except Refused as refusal:
        reason = f"{NETLINK}: {refusal.reason}\n" * bool(refusal.reason)
        raise Failed(f"{reason}{prefix}: {refusal.error}", status) from None


def _fake_card(root, words):
    port = Port.load(root, words[0])
    link.set_link(port, list(words[1:]))
    port.save()


def _passes_faults(root, command):
    with open(f"{root}/fake/log", "ab") as log:
        log.write(f"{command}\n".encode())
    for line in read(f"{root}/fake/faults", "").splitlines():
        action, _, pattern = line.partition(" ")
        if not pattern or not _matches(command, pattern):
            continue
        if action == "refuse":
            raise Refused(EINVAL)
        if action == "ignore":
            return False
        if action == "busy" and exists(f"{root}/fake/active/busy"):
            remove(f"{root}/fake/active/busy")
            raise Refused(EBUSY)
        if action == "wait":
            with open(f"{root}/fake/gate", "rb") as gate:
                gate.readline()
    return True


def _matches(command, pattern):
    """The other fake tools read the same patterns, so they are bash's."""
    import os

    return os.spawnlp(os.P_WAIT, "bash", "bash", "-c", "[[ $1 == $2 ]]", "-", command, pattern) == 0


def main():
    root, (tool, *words) = posix.environ[b"SURITUNE_ROOT"].decode(), sys.argv[1:]
    posix.umask(0o022)
    as_ethtool = tool.endswith("ethtool")
    status, output, errors = ethtool(root, words, watched=True) if as_ethtool else fake_card(root, words)
    if as_ethtool and words[1:] and exists(f"{root}/fake/cards/{words[1]}") and words[1].isalnum():
        port = Port.load(root, words[1])
        if not exists(port.answers) and exists(port.path("flags")):
            answers.keep(port, ethtool)
    sys.stdout.write(output)
    sys.stdout.flush()
    posix.write(2, errors.encode())
    posix._exit(status)
