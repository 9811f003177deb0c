"""From a stock sensor to a tuned one and back, on each card. The stand-in judges, not suritune's own word.

Each profile has a test file of its own, so that they can run side by side.
"""

import re
from dataclasses import dataclass

import cards
from apply.fake_root import FULL_CONSENT, REVERT, FakeRoot
from apply.fake_traffic import readers, readers_by_queue, splits_flows

PROFILE_BY_FANOUT = {"cluster_qm": "symmetric-rss", "cluster_cpu": "per-cpu"}
INVENTED = "acme"
# A variant of a driver runs with no --profile, and with these, in which its difference shows too.
MORE_PROFILES = {
    INVENTED: ("basic",),
    "bnxt_en-old": ("basic", "symmetric-rss"),
    "ena-fixed-key": ("symmetric-rss",),
    "gve-rss": ("per-cpu",),
    "ice-irdma": ("single-queue", "per-cpu"),
    "mlx5_core-transform": ("single-queue",),
    "virtio_net-hash-only": ("symmetric-rss",),
    "virtio_net-no-rss": ("symmetric-rss",),
}
# Every driver runs with no --profile in CI, and so in its best one. These run there in the others.
USUAL = {
    "basic": ("bnxt_en-old", "gve"),
    "single-queue": ("ice-irdma",),
    "symmetric-rss": ("igb", "vmxnet3", "ena-fixed-key", "virtio_net-hash-only"),
    "per-cpu": ("mlx5_core", "hv_netvsc"),
}


def descriptions_for(profile):
    def is_driver(name):
        return name == cards.describe(name)["driver"] != INVENTED

    every = [name for name in cards.names() if is_driver(name) or profile in MORE_PROFILES.get(name, ())]
    return cards.cases(USUAL[profile], every)


@dataclass
class Abilities:
    """What a card turned out to allow when it was tried."""

    profiles: set[str]
    hides_refusal: bool  # it shows a key like any other, and refuses a new one

    @classmethod
    def of(cls, card):
        shown = re.search(r"RSS hash key:\n([0-9a-f:]+)\n", card.ethtool("-x").stdout)
        key = bytes.fromhex(shown[1].replace(":", "")) if shown else b""
        request = ("-X", "hkey", (b"\x6d\x5a" * 64)[: len(key)].hex(":"))
        # Some drivers take "no change" of the transform for a request that they cannot meet.
        taken = key and any(card.ethtool(*request, *more).status == 0 for more in ((), ("xfrm", "none")))
        if not card.symmetric():
            card.ethtool("-X", "xfrm", "symmetric-xor")
        profiles = {"basic", "single-queue"}
        if card.symmetric() and len(card.receiving()) > 1:
            profiles |= {"symmetric-rss", "per-cpu"} if card.irqs() else {"symmetric-rss"}
        return cls(profiles, any(key) and not taken)


def go_there_and_back(root: FakeRoot, profile=None):
    spare = root.copy(root.path.with_name("spare"))
    abilities = [Abilities.of(card) for card in spare.cards.values()]
    allowed = set.intersection(*(each.profiles for each in abilities))
    command = ("apply", *FULL_CONSENT, *(["--profile", profile] if profile else []))
    # Without loss, a plan has no reason to leave the basic profile.
    if profile != "basic":
        root.lose()
    start = root.state()

    done = root.suritune(*command)
    print(done.stdout, done.stderr)
    assert not any(card.hung for card in root.cards.values())
    if profile and profile not in allowed:
        if not any(each.hides_refusal for each in abilities):
            assert (done.returncode, root.changes()) == (2, []), f"{profile} was not refused: {done.stderr}"
        assert done.returncode in (1, 2), f"{profile} was not refused"
        assert_as_it_was(root, start)
        return
    assert done.returncode == 0, f"apply failed: {done.stderr}"

    known = all(f"driver: {INVENTED}\n" not in card.ethtool("-i").stdout for card in root.cards.values())
    best = "symmetric-rss" if "symmetric-rss" in allowed and known else "single-queue"
    for port, card in root.cards.items():
        assert_tuned(root.suricata, port, card, profile or best)

    said_beforehand = done.stdout.partition("Stopping Suricata.")[0]
    failures = [each for each in root.audit()["results"] if each["verdict"] == "fail"]
    unforeseen = [f"{each['id']}: {each['found']}" for each in failures if each["id"] not in said_beforehand]
    assert not unforeseen, f"check fails: {unforeseen}"

    root.changes()
    again = root.suritune(*command)
    assert again.returncode == 0, f"the second apply failed: {again.stderr}"
    assert "Nothing to change." in again.stdout, f"the second apply has work: {again.stdout}"
    assert root.changes() == []

    back = root.suritune(*REVERT)
    print(back.stdout)
    assert (back.returncode, back.stderr) == (0, ""), f"revert failed: {back.stderr}"
    assert_as_it_was(root, start)


def assert_tuned(suricata, port, card, profile):
    workers, by_queue = readers(suricata, port), readers_by_queue(suricata, port, card)
    pinned = all(len(worker["cpus"]) == 1 for worker in workers)
    running = PROFILE_BY_FANOUT.get(suricata["fanout"][port], "single-queue" if pinned else "basic")
    assert running == profile
    assert not splits_flows(suricata, port, card), "a flow's two directions reach two workers"
    assert card.symmetric(), "a flow's two directions reach two queues"
    idle = [worker["name"] for worker in workers if not any(worker in each for each in by_queue.values())]
    assert not idle, f"no queue feeds {idle}"
    assert not card.merges(), "the card merges packets"
    if profile == "basic":
        return

    assert pinned, "the workers are not pinned"
    assert (len(by_queue) == 1) == (profile == "single-queue"), f"{len(by_queue)} queues receive"
    irq_cpus = card.irq_cpus()
    for queue, fed in by_queue.items() if irq_cpus else ():
        where = f"the interrupt of queue {queue} is on CPUs {irq_cpus[queue]}"
        assert irq_cpus[queue].isdigit(), where
        on_its_worker = any([int(irq_cpus[queue])] == worker["cpus"] for worker in fed)
        assert on_its_worker == (profile != "single-queue"), where


def assert_as_it_was(root, start):
    assert not any(card.hung for card in root.cards.values())
    assert not (root.path / "var/lib/suritune/journal").exists(), "a journal is left"
    end = root.state()
    changed = {key: (start.get(key), end.get(key)) for key in start | end if start.get(key) != end.get(key)}
    assert not changed, f"not as it was: {str(changed)[:600]}"
