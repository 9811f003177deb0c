"""Count the planted alerts among EVE's records."""

import json
from collections import Counter
from collections.abc import Iterable
from datetime import datetime

from rig.suricata import Tree

from .results import Run

ALERT_MARK = '"event_type":"alert"'


def flow_of(event: Tree) -> frozenset[tuple[str, int]]:
    return frozenset((event[f"{end}_ip"], event[f"{end}_port"]) for end in ("src", "dest"))


def count_alerts(alerts: list[Tree]) -> Run:
    """A rule that fires twice on one flow has found one alert."""
    found = {(alert["alert"]["signature_id"], flow_of(alert)) for alert in alerts}
    by_rule = Counter(str(sid) for sid, _ in found)
    return {
        "alerts_found": len(found),
        "alerts_raised": len(alerts),
        "alerts_by_rule": dict(sorted(by_rule.items())),
    }


def alerts_since(lines: Iterable[str], started: float) -> list[Tree]:
    """A flow that an earlier run left damaged can still alert as it times out, and is not this run's."""
    alerts = (json.loads(line) for line in lines if ALERT_MARK in line and line.endswith("\n"))
    return [each for each in alerts if datetime.fromisoformat(each["flow"]["start"]).timestamp() >= started]
