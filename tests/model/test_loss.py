"""One model says whether packets are lost, by one set of limits."""

import re

from product import PROJECT, as_json, shell

from model import logs

LOSS_COUNTERS = r"\[(lost_(?!in_reset|card_means|lately)|(traffic|past)_drops\]|softnet_dropped\])"


def test_only_the_facts_and_the_model_read_the_loss_counters():
    readers = {
        path.relative_to(PROJECT / "scripts").parts[0]
        for path in PROJECT.glob("scripts/**/*.sh")
        if re.search(LOSS_COUNTERS, path.read_text())
    }
    assert readers - {"facts"} == {"model"}


def test_the_alert_and_the_playbook_copy_the_limits():
    limits = shell("import model/loss; echo $LOSS_LIMIT $CHECKSUM_LIMIT $FEWEST_EVENTS")
    loss, checksums, fewest = map(int, limits.split())
    rules = (PROJECT / "packaging/monitoring/suritune.rules.yml").read_text()
    copies = re.findall(r"suritune_stage_(?:lost_)?packets >= ([\d.]+)", rules)
    assert list(map(float, copies)) == [loss / 1e6, checksums / 1e6, fewest]
    worse = (PROJECT / "packaging/ansible/roles/suritune/templates/worse.j2").read_text()
    assert re.findall(r"lost_packets >= (\d+)", worse) == [str(fewest)]


def test_the_states_of_a_row():
    script = """import model/loss
    declare -A MACHINE PORT
    for counts; do
      MACHINE=([softnet_processed]=${counts#*/})
      [[ $counts == /* ]] || MACHINE[softnet_dropped]=${counts%/*}
      loss_at backlog
      echo "${LOSS[state]}"
    done"""
    states = {"/900": "unknown", "0/900": "none", "9/100": "minor", "10/100": "doubtful"}
    states |= {"49/100": "doubtful", "50/49950": "losing", "50/49951": "minor"}
    assert shell(script, *states).split() == list(states.values())


def test_a_handful_of_drops_is_not_the_worst_interval():
    log = logs.eve(logs.run([(100_000, 9000), (20, 20), (100_000, 0)]))
    assert as_json("drops", "--from", "-", input=log)["runs"][0]["worst"]["drops"] == 9000


def test_a_port_that_the_statistics_do_not_name_gets_no_name():
    def causes(faults):
        return as_json("drops", "--from", "-", input=logs.eve(logs.run([(100_000, 0, faults)] * 3)))["causes"]

    found = causes({"tcp.reassembly_gap": 900}) + causes({"tcp.pkt_on_wrong_thread": 900})
    found += causes({"tcp.syn": 900_000})
    assert [each["cause"] for each in found] == ["upstream", "wrong-thread", "one-way"]
    assert not any("PORT" in str(each["evidence"]) + each["fix"] for each in found)
