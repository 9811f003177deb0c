"""Recommendations share a process, and none may learn anything from another."""

import json
import shutil

import pytest
from golden.sensors import build
from product import PROJECT, run, shell

TOGETHER_AND_ALONE = """import audit/audit
COMMAND=check OPTION[from]=$1
obtain_snapshot_and_site && read_facts && lay_out && select_ids ids
judge_all "${ids[@]}"
echo ALONE
for each in "${ids[@]}"; do judge_all "$each"; done
echo ALONE"""


@pytest.mark.parametrize("name", ["tuned", "stock", "overloaded", "two-ports", "inline"])
def test_each_says_beside_the_others_what_it_says_alone(name, tmp_path):
    together, alone, _ = shell(TOGETHER_AND_ALONE, build(name).write(tmp_path)).split("ALONE")
    assert together.count("result\x1f") > 80
    assert together.strip().split("\n") == alone.strip().split("\n")


def test_what_one_leaves_behind_or_breaks_does_not_reach_the_next(tmp_path):
    scripts = shutil.copytree(PROJECT / "scripts", tmp_path / "scripts")
    bodies = [
        "judge() { left=over; use_port eth9; met done; }",
        'judge() { met "${left-nothing} ${PORT[driver]+on a port}"; }',
        "",
        "judge() { unmet wrong; }; fix() { SIZING[rate]=7; }",
        'judge() { met "${SIZING[rate]-no rate}"; }',
        'judge() { met "$left"; }',
        "judge() { met last; }",
    ]
    for at, body in enumerate(bodies):
        header = "import model/memory/sizing\nrecommend Title advised by-hand"
        (scripts / f"nic/made-{at}.sh").write_text(f"{header}\n{body}\n")
    only = ",".join(f"nic.made-{at}" for at in range(len(bodies)))
    snapshot = build("tuned").write(tmp_path)
    done = run(scripts / "suritune", "check", "--from", snapshot, "--only", only, "--format", "json")
    assert [result["found"] for result in json.loads(done.stdout)["results"]] == [
        "done",
        "nothing on a port",
        "the check gave no result, which is a bug in suritune",
        "wrong",
        "no rate",
        "the check crashed, which is a bug in suritune",
        "last",
    ]
