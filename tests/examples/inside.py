"""Runs a script in namespaces where a fake root's /sys and /proc are the only ones."""

import os
from functools import cache
from pathlib import Path

import cards
import pytest
from product import run

TOOLS = Path(__file__).parent / "tools"
UNSHARE = ("unshare", "--mount", "--net", "--pid", "--fork", "--kill-child")
# For a fake root's suritune, whose traffic never fills a ring.
OVERFLOWING = """import model/profile; FACT_STAGES+=(test/overflow) IMPORTED[test/overflow]=yes
facts_overflow() { for port in ${MACHINE[ports]-}; do set_fact PORT "$port" lost_host 1000000; done; }"""
SYMMETRIC_KEY = b"\x6d\x5a" * 26
# Of the real /proc only `self` is left, read-only: bash needs its file descriptors.
ENTER = """root=$SURITUNE_ROOT
mount -n -t proc -o ro proc "$root/run/proc"
mount -n --bind "$root/sys" /sys
[[ ! -d $root/etc/suricata ]] || mount -n --bind "$root/etc/suricata" /etc/suricata
[[ ! -d $root/etc/systemd || ! -d /etc/systemd ]] || mount -n --bind "$root/etc/systemd" /etc/systemd
mount -n -t tmpfs tmpfs /proc
ln -s "$root"/proc/* "$root/run/proc/self" /proc/
exec "$@"
"""


@cache
def _can_unshare():
    return os.geteuid() == 0 and run(*UNSHARE, "--mount-proc", "true").returncode == 0


def inside(root, *command, **variables):
    if not _can_unshare():
        pytest.skip("namespaces cannot be made here")
    (root / "run/proc").mkdir(parents=True, exist_ok=True)
    env = {
        "SURITUNE_ROOT": str(root),
        "SAVED": str(root / "run/saved"),
        "PATH": f"{TOOLS}:{root}/usr/sbin:/usr/bin:/bin",
    }
    done = run(*UNSHARE, "bash", "-ec", ENTER, "-", *command, env=env | variables, cwd=root)
    print(done.stdout, done.stderr)
    return done


def path_with(root, tool, body):
    """A PATH on which that tool is this shell text. `real` runs the one that it hides."""
    rest, wrapper = f"{TOOLS}:{root}/usr/sbin:/usr/bin:/bin", root / "run/first" / tool
    wrapper.parent.mkdir(parents=True, exist_ok=True)
    wrapper.write_text(f'#!/bin/sh\nreal() {{ PATH={rest} {tool} "$@"; }}\n{body}\n')
    wrapper.chmod(0o755)
    return f"{wrapper.parent}:{rest}"


def run_killed(root, option, *command, **variables):
    """Kills the script just after its first `ethtool OPTION`; as process 1 it could not be killed."""
    path = path_with(root, "ethtool", f'real "$@" || exit\n[ "$1" != {option} ] || kill -9 $PPID')
    assert inside(root, "bash", "-c", '"$@"; exit', "-", *command, PATH=path, **variables).returncode == 137


def give_symmetric_key(card, *words):
    size = len(card.configuration()["key"]) // 3 + 1
    set_rss(card, "hkey", SYMMETRIC_KEY[:size].hex(":"), *words)


def set_rss(card, *words):
    card.set("-X", *words, *["xfrm", "none"] * ("symmetric-xor" in card.ethtool("-x").stdout))


def narrow_table(card):
    """Leaves a card right, in a way that a reset can undo."""
    if card.configuration()["key"]:
        give_symmetric_key(card, "equal", 4)
    else:
        set_rss(card, "equal", 1)


def _four_symmetric_queues(card):
    card.set("-L", "combined", 4)
    give_symmetric_key(card)


def _transform(card):
    card.set("-X", "xfrm", "symmetric-xor")
    card.set("-N", "rx-flow-hash", "udp4", "sd")


# States in which someone may have left a card.
STARTS = {
    "stock": lambda card: None,
    "four symmetric queues": _four_symmetric_queues,
    "table of one queue": lambda card: set_rss(card, "equal", 1),
    "uneven table": lambda card: set_rss(card, "weight", 1, 5, 0, 2),
    "rxhash off": lambda card: card.set("-K", "rxhash", "off"),
    "transform": _transform,
}
WITH_TABLES = [name for name in cards.names() if cards.describe(name)["slots"]]
AWKWARD = [
    *(
        (name, start)
        for name in WITH_TABLES
        for start in ("table of one queue", "uneven table")
        if name != "mlx5_core-transform"
    ),
    *((name, "four symmetric queues") for name in ("i40e", "ice", "iavf", "ixgbe", "ena", "bnxt_en")),
    *((name, "rxhash off") for name in ("i40e", "ice", "ice-irdma")),
    *((name, "transform") for name in ("ice", "iavf")),
]
STOCK = [(name, "stock") for name in cards.names()]
