"""One port's state, and the side effects that its description gives to each event."""

import marshal
import posix

from . import interrupts
from .files import listing, mask, read, remove, write


def draw_key(seed):
    return pow(seed + 3, 65537, 2**521 - 1).to_bytes(66, "little")[:52]


class Port:
    """Its attributes are its state. `facts` is its description."""

    __slots__ = ("__dict__", "root")

    def __init__(self, root, **state):
        self.root = root
        vars(self).update(state)

    @classmethod
    def load(cls, root, name):
        with open(f"{root}/fake/cards/{name}", "rb") as file:
            return cls(root, **marshal.loads(file.read()))

    def save(self):
        path = f"{self.root}/fake/cards/{self.name}"
        with open(f"{path}.{posix.getpid()}", "wb") as file:
            file.write(marshal.dumps(vars(self)))
        posix.rename(file.name, path)
        remove(self.answers)

    @property
    def answers(self):
        return f"{self.root}/fake/cards/{self.name}.answers"

    def path(self, name):
        return f"{self.root}/sys/class/net/{self.name}/{name}"

    def does(self, habit):
        return habit in self.facts["habits"]

    @property
    def up(self):
        return bool(int(read(self.path("flags")), 16) & 1)

    @property
    def mtu(self):
        return int(read(self.path("mtu")))

    @property
    def queues(self):
        return self.channels["combined"] + self.channels["rx"]

    @property
    def max_queues(self):
        return (
            min(self.facts["max_queues"], self.cpus) if self.does("max-is-cpus") else self.facts["max_queues"]
        )

    @property
    def hashed_queues(self):
        return min(self.queues, self.facts["hashed_queues"])

    def even_table(self):
        slots, queues = self.facts["slots"], self.hashed_queues
        if self.does("table-in-blocks"):
            return [slot * queues // slots for slot in range(slots)]
        return [slot % queues for slot in range(slots)]

    def first_key(self):
        # netdev_rss_key_fill draws once for each boot, and gives every driver the same bytes.
        return self.facts["first_key"] or draw_key(100 * self.boots)[: self.facts["key_size"]]

    def probe(self):
        """Starts as the driver does when it is loaded."""
        facts = self.facts
        count = min(facts["first_queues"], self.max_queues, self.cpus)
        kinds = ("rx", "tx") if facts["channels"] == "split" else ("combined",)
        self.channels = dict.fromkeys(("rx", "tx", "combined"), 0) | dict.fromkeys(kinds, count)
        self.rings = {name: size for name, (size, _) in facts["rings"].items()}
        self.coalesce, self.pause, self.flags = (dict(facts[name]) for name in ("coalesce", "pause", "flags"))
        self.wanted = set(facts["features_on"])
        self.features = self.wanted | set(facts["features_fixed"])
        self.key, self.table, self.hfunc = self.first_key(), self.even_table(), "toeplitz"
        self.xfrm = facts["first_transform"]
        self.by_hand, self.stored_key, self.stored_table, self.hashing = False, None, None, True
        self.fields, self.fields_set = dict(facts["fields"]), set()
        self.rules, self.counters = {}, {}
        remove(self.path("queues"))
        self.write_queues()
        interrupts.release(self)
        interrupts.request(self)
        self.undergo("up")

    def write_queues(self):
        folder = self.path("queues")
        wanted = {f"rx-{queue}" for queue in range(self.queues)}
        present = set(listing(folder))
        for name in present - wanted:
            remove(f"{folder}/{name}")
        for name in wanted - present:
            write(f"{folder}/{name}/rps_cpus", mask((), self.cpus))
            write(f"{folder}/{name}/rps_flow_cnt", 0)

    def write_link(self, up):
        write(self.path("flags"), hex(int(read(self.path("flags")), 16) & ~1 | up))
        for name, value in ("carrier", 1), ("speed", self.facts["speed"] or -1):
            if up:
                write(self.path(name), value)
            else:
                remove(self.path(name))

    def undergo(self, *events):
        """Events that come together, as in one `-K`, have each effect once."""
        effects = " ".join(self.facts["effects"].get(event, "") for event in events)
        for effect in dict.fromkeys(effects.split()):
            self._take(effect)

    def _take(self, effect):
        match effect:
            case "reset":
                self.resets += self.up
            case "request-irqs":
                interrupts.request(self)
            case "new-irqs":
                interrupts.release(self)
                interrupts.request(self)
            case "even-table":
                self.table = self.even_table()
            case "even-table-unless-set":
                self.table = self.table if self.by_hand else self.even_table()
            case "zero-table":
                self.table = [0] * len(self.table)
            case "stored-table":
                self.table = self.stored_table or self.even_table()
            case "stored-key":
                self.key = self.stored_key or self.first_key()
            case "forget":
                self.stored_key = self.stored_table = None
            case "first-key":
                self.key, self.hfunc = self.first_key(), "toeplitz"
            case "first-key-unless-table-set":
                self.key = self.key if self.by_hand else self.first_key()
            case "new-key":
                self.key = draw_key(int.from_bytes(self.key, "little"))[: len(self.key)]
            case "first-fields":
                self.fields = dict(self.facts["fields"])
            case "no-transform":
                self.xfrm = "none"
            case "stop-hashing" | "start-hashing":
                self.hashing = effect == "start-hashing"
            case "drop-rules":
                self.rules = {}
            case _:
                raise ValueError(f"no such effect: {effect}")
