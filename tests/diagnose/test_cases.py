"""Small inputs that are modelled on public reports get the right answer first."""

import json
import re

import pytest
from product import PROJECT, suritune

CASES = PROJECT.parent / "shared" / "cases"
pytestmark = pytest.mark.skipif(not CASES.is_dir(), reason="../shared/cases is absent")

# None is a healthy input, which has no cause.
FIRST_CAUSE = {
    "af-xdp-socket-drops": "overflow",
    "frame-bigger-than-block": "frame-size",
    "gaps-without-drops": "upstream",
    "healthy-closed-port-scan": None,
    "healthy-log-alone": None,
    "inline-send-no-buffer": "send-failed",
    "ips-blocks-after-upgrade": "blocked-midstream",
    "log-disk-full": "log-unwritten",
    "merged-packets-idle-box": "overflow",
    "netmap-poll-errors": "netmap-poll",
    "no-rules-loaded": "no-rules",
    "one-packet-in-seven-minutes": "no-feed",
    "pfring-zero-copy-drops": "unread-queues",
    "replay-paste-cut-short": "overflow",
    "rules-exceed-container-limit": "oom-killed",
    "size-unit-from-newer-version": "bad-size",
    "small-ring-idle-workers": "bursts",
    "stream-pool-log-only": "stream-pool",
    "stream-pool-many-cores": "stream-pool",
    "two-instances-one-log": "shared-log",
    "vlan-split-handshakes": "vlan",
    "yaml-inline-defrag": "config-inline",
}


@pytest.mark.parametrize(
    "name", sorted(path.parent.name for path in CASES.glob("*/case.json")) or FIRST_CAUSE
)
def test_a_report_gets_its_right_answer_first(name):
    case = json.loads((CASES / name / "case.json").read_text())
    text, data = (
        suritune("diagnose", *case["files"], "--format", form, cwd=CASES / name) for form in ("text", "json")
    )
    assert (text.stderr, text.returncode, data.returncode) == ("", case["status"], case["status"]), (
        text.stdout
    )
    causes = [cause["id"] for cause in json.loads(data.stdout)["causes"]]
    assert (causes or [None])[0] == FIRST_CAUSE[name], text.stdout
    for output in (" ".join(text.stdout.split()), data.stdout):
        assert [each for each in case["must"] if not re.search(each, output, re.I)] == [], text.stdout
        assert [each for each in case["must_not"] if re.search(each, output, re.I)] == [], text.stdout
