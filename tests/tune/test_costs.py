"""Where the time goes. The search also runs on made-up timings, as many rules take long to load."""

import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest
from live.harness import write_traffic
from product import PROJECT, SURITUNE, run, shell
from tune.quiet_machine import SURICATAS, needs_suricata, quiet_machine

CONFIG = """%YAML 1.1
---
stats: {enabled: no}
default-rule-path: FOLDER
rule-files: [planted.rules, local.rules]
outputs: [eve-log: {enabled: yes, filename: eve.json, types: [alert, http, tls, dns, flow]}]
"""
# The costly rule has a long content, and runs only where a rule of the other file has set a flowbit.
LOCAL_RULES = r"""# Saved on Windows.
alert tcp any any -> any any (msg:"cheap"; content:"nothing like this"; sid:11;)
alert udp any any -> any any (msg:"no content"; dsize:1400; sid:12;)
alert tcp any any -> any 25 (msg:"pcre on a quiet port"; pcre:"/foo.*bar/"; sid:13;)
alert http any any -> any any (msg:"marks"; http.uri; content:"/planted"; flowbits:set,web; noalert; sid:14;)
alert tcp any any -> any any (msg:"costly\; \"planted\""; flowbits:isset,web; content:"Content-Length: "; \
  pcre:"/(?:.{1,8}){2}.{0,2}[^\x00-\xff]/s"; sid:15;)
"""


@needs_suricata
def test_a_planted_costly_rule_is_found_with_its_stage_and_protocol():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_traffic(folder / "pcap", "--flows", "1500", "--body-bytes", "2000", "--vlan", "7")
        shutil.copy(PROJECT / "lab/flows/planted.rules", folder)
        (folder / "local.rules").write_text(LOCAL_RULES, encoding="utf-8-sig", newline="\r\n")
        (folder / "yaml").write_text(CONFIG.replace("FOLDER", name))
        options = [f"--pcap={folder}/pcap", f"--config={folder}/yaml", "--only=costs", "--format=json"]
        # It keeps to its own budget, which a busy machine may need.
        done = subprocess.run(
            [SURITUNE, "tune", *options],
            env=os.environ | quiet_machine(folder),
            capture_output=True,
            text=True,
        )
    assert done.returncode == 0, done.stderr
    result = json.loads(done.stdout)
    assert result["costs"]["rules"], result
    costs, rule = result["costs"], result["costs"]["rules"][0]
    assert (rule["sid"], rule["message"]) == (15, 'costly; "planted"')
    assert rule["share"] > 0.4
    offered = next(each for each in result["candidates"] if each["name"] == "no-rule-15")
    assert (offered["trade_off"], offered["alerts_lost"], result["speedup"]) == (True, 0, 1)

    assert len(costs["stages"]) == 5
    assert sum(stage["share"] for stage in costs["stages"]) == pytest.approx(1, abs=0.001)
    assert max(costs["stages"], key=lambda stage: stage["share"])["name"] == "detection"

    assert costs["protocols"][0]["name"] == "http"
    assert {each["name"] for each in costs["protocols"]} == {"http", "tls", "dns"}
    assert sum(each["packets"] for each in costs["protocols"]) == result["baseline"]["packets"]


# A rule's time is in its `cost`. Where it reads a flowbit that no loaded rule sets, it has none.
SEARCH = r"""
import tune/costs
TUNE=$1 RULES=$1/all.rules NOISE=0.01 SLOTS=$2 SAMPLE=sample SAMPLE_WALL=0 LOADS=0 MOST_LOADS=$3
BASELINE[load_wall]=0 BASELINE[run_wall]=0 PCAP[path]=whole VARIANT[analysis/folder]=$1/none
start_clock 1000
tune_progress() { :; }
analyse_rules() { false; }
race_baseline() {
  local name part
  ((++LOADS <= MOST_LOADS)) || return
  for name in "${@:3}"; do
    cat "${VARIANT[$name/rules]}" >>"$TUNE/loaded"
    part=$(awk -F 'cost ' '/flowbits:set,/ { set = 1 } /isset/ { waiting += $2; next } { sum += $2 }
      END { print 300 + sum + set * waiting }' "${VARIANT[$name/rules]}")
    PARTS[$name]=$part
    (($2 == 1)) || PARTS[$name]+=" $part $part"
  done
}
find_costly_rules
jq_with_modules -Rs -f tune/costs.jq --argjson flows '[{}]' --argjson noise "$NOISE" <"$TUNE/costs"
"""


def search(folder, count, special, slots=6, most_loads=1000, **options):
    (folder / "all.rules").write_text(
        "".join(
            f'alert ip any any -> any any (msg:"rule {sid}"; {special.get(sid, "")} sid:{sid};)\n'
            for sid in range(1, count + 1)
        )
    )
    costs = json.loads(shell(SEARCH, folder, slots, most_loads, **options))
    return {rule["sid"]: rule["share"] for rule in costs["rules"]}, costs["search"]


def test_two_costly_rules_among_27000_are_found_in_under_two_loads_of_all_the_rules(tmp_path):
    special = {20011: "metadata:cost 250;", 77: "metadata:cost 40;", 9000: "metadata:cost 10;"}
    found, about = search(tmp_path, 27000, special)
    assert found == {20011: 0.25, 77: 0.04}
    assert about == {"rules": 27000, "suspects": 0, "least_share": 0.03, "complete": True}
    assert len((tmp_path / "loaded").read_text().splitlines()) < 2 * 27000


@pytest.mark.parametrize("slots", [1, 6], ids=["little-memory", "much-memory"])
def test_a_rule_is_timed_with_the_flowbit_that_it_needs_and_not_blamed_for_the_setter(tmp_path, awk, slots):
    special = {
        3: "flowbits:set,a; metadata:cost 200;",
        20: "flowbits:isset,a;",
        38: "flowbits: isset, b|a; metadata:cost 100;",
    }
    assert search(tmp_path, 40, special, slots, env=awk)[0] == {3: 0.2, 38: 0.1}


def test_a_search_that_stops_at_its_limit_says_how_costly_a_missed_rule_may_be(tmp_path):
    special = {sid: f"metadata:cost {200 - sid // 10};" for sid in range(100, 1200, 200)}
    found, about = search(tmp_path, 1200, special)
    assert found == {100: 0.19, 300: 0.17, 500: 0.15}
    assert about["least_share"] == 0.13


def test_a_search_that_runs_out_of_time_blames_no_rule_and_says_so(tmp_path):
    found, about = search(tmp_path, 500, {400: "metadata:cost 250;"}, most_loads=1)
    assert (found, about["complete"]) == ({}, False)


HINTS = {
    'tcp any any -> any 80 (content:"a rare pattern";': None,
    "ip 192.0.2.1 any -> any any (": None,
    "udp any any -> any 53 (dsize:100;": "1 no-pattern",
    'tcp any any -> any any (pcre:"/a.*b/";': "1 pcre-alone any-port",
    'tcp any any -> any 80 (content:!"a rare pattern";': "1 negated-pattern",
    'tcp any any -> any 80 (content:"ab"; fast_pattern; content:"a rare pattern";': "1 short-pattern",
    'http any any -> any any (http.header; content:"|0d 0a|User-Agent|3a 20|";': "1 common-pattern",
    'tcp any any -> any 80 (content:"|00 00 00 00 00 00|";': "1 common-pattern",
    'tcp any any -> any 80 (content:"|00 00 de ad be ef|";': None,
    'http any any -> any any (http.uri; content:"a rare pattern"; pcre:"/a.*b/";': "0 pcre",
}


@pytest.mark.parametrize("version", SURICATAS)
def test_suricatas_analysis_marks_the_suspects(tmp_path, version):
    if not shutil.which(SURICATAS[version] or "suricata"):
        pytest.skip(f"Suricata {version} is not installed")
    (tmp_path / "rules").write_text("".join(f"alert {rule} sid:{at};)\n" for at, rule in enumerate(HINTS, 1)))
    (tmp_path / "yaml").write_text("%YAML 1.1\n---\nengine-analysis: {rules: yes, rules-fast-pattern: yes}\n")
    run(SURICATAS[version], "-c", "yaml", "-S", "rules", "-l", ".", "--engine-analysis", cwd=tmp_path)
    hints = run("jq", "-r", "-f", PROJECT / "scripts/tune/costs-hints.jq", tmp_path / "rules.json").stdout
    assert dict(line.split(" ", 1) for line in hints.splitlines()) == {
        str(at): hint for at, hint in enumerate(HINTS.values(), 1) if hint
    }
