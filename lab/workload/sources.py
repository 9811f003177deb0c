"""Find the rules and the flow templates in a folder, or fall back to the project's own small set."""

import lzma
import os
import re
import socket
from dataclasses import dataclass
from pathlib import Path

import yaml  # type: ignore[import-untyped]
from flows.conversations import SERVER_PORTS, conversation
from flows.mix import USUAL_MTU
from scapy.error import Scapy_Exception
from scapy.utils import RawPcapReader

from .sessions import PLACEHOLDER_PORT, ROUND_TRIP_SECONDS, Session, Step

DEFAULT_FOLDER = Path(__file__).resolve().parents[3] / "shared" / "workload"
SMALL_RULES = Path(__file__).with_name("small.rules")
PROFILE = "sfr_delay_10_1g.yaml"
SMALL = "small"
# Each is a protocol, the bytes of its answer, and its flows per second.
SMALL_TEMPLATES = (("http", 2_000, 8), ("http", 40_000, 4), ("tls", 30_000, 3), ("dns", 0, 20))


class SourceError(Exception):
    pass


@dataclass(frozen=True)
class Template:
    session: Session
    flows_per_second: float


@dataclass(frozen=True)
class Sources:
    rules_name: str
    rules: str
    templates_name: str
    templates: list[Template]
    notices: list[str]

    def sids(self) -> set[int]:
        return {int(sid) for sid in re.findall(r"^[a-z].*\bsid: *(\d+)", self.rules, re.MULTILINE)}


def named_folder() -> Path | None:
    return Path(os.environ["WORKLOAD"]) if os.environ.get("WORKLOAD") else None


def read_sources(named: Path | None) -> Sources:
    if named and not named.is_dir():
        raise SourceError(f"{named} is not a folder")
    folder = named or DEFAULT_FOLDER
    rule_files = sorted([*folder.glob("*.rules"), *folder.glob("*.rules.xz")])
    profile = next(iter(sorted(folder.rglob(PROFILE))), None)
    absent = {"*.rules": "rules"} if not rule_files else {}
    absent |= {PROFILE: "flow templates"} if not profile else {}
    return Sources(
        "et-open" if rule_files else SMALL,
        "\n".join(map(_text, rule_files or [SMALL_RULES])),
        "sfr" if profile else SMALL,
        _trex_templates(profile) if profile else [_small_template(*each) for each in SMALL_TEMPLATES],
        [
            f"{folder} has no {name}, so the project's own small set of {what} is used."
            for name, what in absent.items()
        ],
    )


def _text(path: Path) -> str:
    try:
        data = lzma.decompress(path.read_bytes()) if path.suffix == ".xz" else path.read_bytes()
    except lzma.LZMAError as error:
        raise SourceError(f"{path}: {error}") from error
    return data.decode(errors="replace")


def _small_template(kind: str, body_bytes: int, flows_per_second: float) -> Template:
    session = []
    for place, model in enumerate(conversation(kind, False, body_bytes, USUAL_MTU)):
        ports = (PLACEHOLDER_PORT, SERVER_PORTS[kind])[:: 1 if model.to_server else -1]
        packet = model.data[:20] + b"".join(port.to_bytes(2, "big") for port in ports) + model.data[24:]
        session.append(Step(place * ROUND_TRIP_SECONDS / 2, model.to_server, packet))
    return Template(session, flows_per_second)


def _trex_templates(profile: Path) -> list[Template]:
    """TRex keeps the captures beside the profile that lists them."""
    try:
        listed = [
            (Path(each["name"]).name, float(each["cps"]))
            for each in yaml.safe_load(profile.read_text())[0]["cap_info"]
        ]
    except (yaml.YAMLError, LookupError, TypeError, ValueError) as error:
        raise SourceError(f"{profile} is not a TRex profile with a cap_info list") from error
    return [Template(_captured(profile.with_name(name)), rate) for name, rate in listed]


def _captured(path: Path) -> Session:
    """The server is whoever the first packet goes to. Some frames carry bytes past their IP length."""
    try:
        with RawPcapReader(str(path)) as reader:
            frames = [(meta.sec + meta.usec / 1e6, data) for data, meta in reader]
    except Scapy_Exception as error:
        raise SourceError(f"{path}: {error}") from error
    session: Session = []
    for seconds, frame in frames:
        packet = frame[14 : 14 + int.from_bytes(frame[16:18], "big")]
        plain = frame[12:15] == b"\x08\0\x45" and 28 <= len(packet) <= USUAL_MTU
        if not plain or packet[9] not in (socket.IPPROTO_TCP, socket.IPPROTO_UDP):
            raise SourceError(
                f"{path} has a frame that is not TCP or UDP over plain IPv4, within an MTU of 1500"
            )
        elapsed = max(seconds - frames[0][0], session[-1].seconds if session else 0)
        session.append(Step(elapsed, packet[16:20] == frames[0][1][30:34], packet))
    if not session:
        raise SourceError(f"{path} has no packets")
    return session
