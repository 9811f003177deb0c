"""Choose the flows of a seeded mix and interleave their frames."""

import random
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

from .conversations import SERVER_PORTS, conversation
from .wire import Endpoint, addressed, fragments, framed, random_address

JUMBO_MTU, USUAL_MTU = 9000, 1500


@dataclass
class Mix:
    """What to generate; traffic.py's options explain the fields."""

    flows: int = 300
    seed: int = 1
    protocols: tuple[str, ...] = tuple(SERVER_PORTS)
    ipv6: float = 0.25
    body_bytes: int = 200
    concurrent: int = 4
    vlan: int = 0
    reply_vlan: int | None = None
    fragments: float = 0.0
    jumbo: bool = False
    bulk: bool = False
    elephant: int = 0
    loss: float = 0.0


@dataclass(frozen=True)
class Frame:
    to_server: bool
    data: bytes


@dataclass(frozen=True)
class Flow:
    kind: str
    frames: list[Frame]
    lost_segments: int


def plant(mix: Mix) -> list[Flow]:
    """Return the mix's flows. The elephant, if there is one, is the first."""
    rng = random.Random(mix.seed)
    body_bytes = max(mix.body_bytes, JUMBO_MTU) if mix.jumbo else mix.body_bytes
    clients: set[Endpoint] = set()
    flows: list[Flow] = []
    while len(flows) < mix.flows:
        ipv6 = rng.random() < mix.ipv6
        client = Endpoint(random_address(rng, ipv6, server=False), rng.randrange(32768, 61000))
        if client in clients:
            continue
        clients.add(client)
        if mix.elephant and not flows:
            flows.append(_flow(mix, rng, "http", client, mix.elephant))
        else:
            flows.append(_flow(mix, rng, mix.protocols[len(flows) % len(mix.protocols)], client, body_bytes))
    return flows


def _flow(mix: Mix, rng: random.Random, kind: str, client: Endpoint, body_bytes: int) -> Flow:
    ipv6 = len(client.address) == 16
    server = Endpoint(random_address(rng, ipv6, server=True), SERVER_PORTS[kind])
    vlans = {True: mix.vlan, False: mix.vlan if mix.reply_vlan is None else mix.reply_vlan}
    fragmented = rng.random() < mix.fragments
    frames: list[Frame] = []
    lost_segments = 0
    for model in conversation(kind, ipv6, body_bytes, JUMBO_MTU if mix.jumbo else USUAL_MTU, mix.bulk):
        if model.is_tcp_data and rng.random() < mix.loss:
            lost_segments += 1
            continue
        packet = addressed(model.data, *((client, server) if model.to_server else (server, client)))
        split = fragmented and (model.is_tcp_data or kind == "dns")
        for part in fragments(packet, len(frames) + 1) if split else [packet]:
            frames.append(Frame(model.to_server, framed(part, model.to_server, vlans[model.to_server])))
    return Flow(kind, frames, lost_segments)


def interleave(mix: Mix, flows: list[Flow]) -> Iterator[Frame]:
    """Yield every frame, each flow's in order. An elephant is spread over the whole run."""
    rng = random.Random(mix.seed)
    elephant = deque(flows[0].frames if mix.elephant else [])
    waiting = deque(deque(flow.frames) for flow in flows[bool(mix.elephant) :])
    others_left = sum(map(len, waiting))
    active: list[deque[Frame]] = []
    while elephant or others_left:
        if rng.randrange(len(elephant) + others_left) < len(elephant):
            yield elephant.popleft()
            continue
        while waiting and len(active) < mix.concurrent:
            active.append(waiting.popleft())
        chosen = rng.randrange(len(active))
        yield active[chosen].popleft()
        others_left -= 1
        if not active[chosen]:
            del active[chosen]
