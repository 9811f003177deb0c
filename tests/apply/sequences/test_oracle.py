"""The sequences can fail: a command that does harm is caught, and the harm is named."""

import shutil

import pytest
from apply.sequences.draw import Family
from apply.sequences.walk import walk

MAIN = '"$ROOT/etc/suricata/suricata.yaml"'
JOURNAL = '"$ROOT/var/lib/suritune/journal"'
OPEN_A_RUN = f'mkdir -p "$ROOT/var/lib/suritune"; printf "run\\tnow\\tboot\\thost\\t.\\n" >{JOURNAL}'
CLOSE_THE_RUN = 'rm -r "$ROOT/var/lib/suritune"'
NEW_RING = f"{OPEN_A_RUN}; ethtool -G eth1 rx 2048"
SHOWN_RING = f"{NEW_RING}; echo '  link reset  ring eth1: rx: 256 -> 2048'"
# The steps, what apply and revert do, and the fault.
CASES = [
    ("stock: edit ring 256; apply", NEW_RING, ":", "gone: eth1 rings rx: 256 -> 2048"),
    ("stock: edit ring 256; apply; revert", SHOWN_RING, CLOSE_THE_RUN, "gone: eth1 rings rx: 256 -> 2048"),
    ("stock: apply; revert", NEW_RING, CLOSE_THE_RUN, "not as at the start: eth1 rings rx: 512 -> 2048"),
    ("tuned: apply", "ethtool --set-priv-flags eth1 flow-director-atr on", ":", "flows are split on eth1"),
    ("stock: revert", ":", f"echo 'include: gone.yaml' >>{MAIN}", "does not load"),
    ("stock: revert", ":", f"sed -i 's/memcap: 128mb/memcap: much/' {MAIN}", "suricata -T refuses"),
    ("stock: edit yaml-comment top; apply", f"sed -i /Reviewed/d {MAIN}", ":", "written by hand"),
]


@pytest.mark.parametrize(("steps", "apply", "revert", "fault"), CASES, ids=[case[-1] for case in CASES])
def test_a_harmful_command_is_caught(steps, apply, revert, fault, scripts, tmp_path, tmp_path_factory):
    harmful = shutil.copytree(scripts, tmp_path / "scripts")
    for name, body in ("apply", apply), ("revert", revert):
        (harmful / f"commands/{name}.sh").write_text(f"main() {{ {body}; }}\n")
    family = Family.parse(f"i40e {steps}")
    outcome = walk(family, tmp_path, harmful, tmp_path_factory.getbasetemp() / "suricata-answers")
    ((failed_at, found, _),) = outcome.failures
    assert failed_at == family.sequences[0]
    assert fault in found
