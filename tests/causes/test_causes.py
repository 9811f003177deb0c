"""Every cause stands in its file, in this table and on its page, and is found on a sensor that has it."""

import re
from functools import cache

import pytest
from golden.sensors import LOGS, blocked, counters, in_a_cloud, spoilt, traffic
from product import PROJECT, as_json, shell


def ring_of_512(sensor):
    sensor.suricata.config["af-packet.0.ring-size"] = 512


# By cause, the faults of a tuned sensor, as in golden/sensors.py, or the name of a log there.
FAULTS = {
    "alert-queue": ["the_alert_queue_overflows"],
    "asymmetric-hash": ["leblond_with_the_default_key"],
    "backlog": ["backlog_drops_across_a_wrap"],
    "blocked-app-layer": [blocked("applayer_error")],
    "blocked-error": [blocked("nfq_error")],
    "blocked-flows": [blocked("exception_policy_flow_drop")],
    "blocked-invalid": [blocked("stream_error")],
    "blocked-memcap": [blocked("applayer_memcap")],
    "blocked-midstream": ["flows_blocked_for_a_missing_handshake"],
    "bond": ["bond_discards_on_its_backup"],
    "bursts": [ring_of_512, traffic(loss=0.03)],
    "card-overflow": ["card_overflows"],
    "checksums": ["offloaded_checksums"],
    "cloud-quota": [in_a_cloud],
    "crowded": ["the_tasks_that_took_a_workers_cpu_are_named"],
    "damaged-frames": ["crc_errors"],
    "elephant": ["one_worker_saturated"],
    "fanout": ["round_robin"],
    "file-store": ["extracted_files_that_cannot_be_written"],
    "flow-memcap": [counters({"flow.memcap": 9000})],
    "fragment-pool": ["version_7_shows_a_full_fragment_pool_only_as_an_event"],
    "inline-pair": ["passive_settings_on_a_pair"],
    "link": ["port_not_promiscuous"],
    "log-deleted": ["a_log_that_was_rotated_away"],
    "log-disk-filling": ["no_inodes"],
    "log-disk-full": ["a_full_disk"],
    "memcap": [counters({"http.memcap": 9000})],
    "no-suricata": ["no_suricata"],
    "no-traffic": ["no_traffic"],
    "not-reading": ["one_worker_hangs"],
    "one-way": ["one_way_mirror"],
    "overflow": "losing.json",
    "oversize": ["oversize_frames"],
    "parser-errors": ["a_parser_that_gives_up_on_many_flows"],
    "past-overflow": ["worse_interval_in_the_last_day"],
    "periodic": "periodic.log",
    "quota": ["cpu_quota"],
    "reassembly-limit": ["reassembly_that_fails_far_below_its_memcap_is_not_blamed_on_it"],
    "reassembly-memcap": ["reassembly_that_cannot_store_data_at_its_memcap"],
    "receive-ring": ["interrupt_cpu_saturated"],
    "restarted": [traffic(outcome="restarted")],
    "rule-scripts": ["a_rule_whose_script_fails"],
    "saturated": ["every_worker_saturated"],
    "softirq-budget": ["budget_keeps_running_out"],
    "split-feed": ["each_direction_on_a_capture_of_its_own"],
    "stall": ["loss_despite_time_and_a_long_ring"],
    "steal": ["steal_time"],
    "stream-memcap": ["stream_memcap"],
    "swap": ["swapping"],
    "truncation": ["merged_packets_are_cut"],
    "undecoded": ["packets_that_the_decoder_gives_up_on"],
    "unsent": ["packets_that_the_other_port_refuses"],
    "upstream": ["gaps_without_local_loss"],
    "vlan": ["one_direction_is_tagged"],
    "wrong-thread": ["flows_change_queue"],
}
FILES = {path.stem: path.read_text() for path in PROJECT.glob("scripts/causes/*.sh")}
# Those that no check reports are tested through `diagnose`.
ALONE = {name for name, text in FILES.items() if not re.search("(?m)^(reported|shown)_by=", text)}
MESSAGES = (PROJECT / "scripts/data/log-messages.tsv").read_text()
STAGES = re.findall(r'{stage: "([a-z-]+)", title', (PROJECT / "scripts/model/funnel.jq").read_text())


def causes(folder, faults):
    if isinstance(faults, str):
        return as_json("drops", "--from", "-", input=LOGS[faults])["causes"]
    return as_json("drops", "--from", spoilt("symmetric-rss", *faults).write(folder))["causes"]


@cache
def fields():
    """Those of the causes that the runner lists; of two with one `order`, it lists only one."""
    script = """import facts/store causes/shared/run
    show() {
      echo "$cause|$question|$title|$certainty|$stage|$reported_by|$shown_by|$about|" \
        "${explains[*]} ${confirmed_by[*]}"
    }
    for name in "${ALL_CAUSES[@]}"; do with_cause "$name" show; done"""
    return {name: rest for name, *rest in (line.split("|") for line in shell(script).split("\n"))}


def script_of(identifier):
    return PROJECT / "scripts" / f"{identifier.replace('.', '/')}.sh"


def test_every_cause_has_its_file_its_test_and_its_table():
    assert set(FILES) == set(fields())
    tests = "".join(
        path.read_text() for path in PROJECT.glob("tests/*/test_*.py") if "cases" not in path.name
    )
    assert {name for name in FILES if f'"{name}"' not in tests} == set()
    tables = re.findall(r"(?m)^\.\. causes:: (.*)", (PROJECT / "docs/symptoms.rst").read_text())
    assert sorted(tables) == sorted({question for question, *_ in fields().values()})


def test_the_fields_of_each_cause_name_things_that_exist():
    for name, (_, title, certainty, stage, reported_by, shown_by, about, others) in fields().items():
        assert title and certainty in ("certain", "likely", "possible") and stage in ("", *STAGES), name
        if name in ALONE:
            assert about in ("machine", "suricata", "capture", "port"), name
        else:
            assert script_of(shown_by or reported_by).exists(), name
        has_detect = "\ndetect() {" in FILES[name] or name in ALONE and f"\n{name}\t" in MESSAGES
        assert (bool(reported_by) or name in ALONE) == has_detect, name
        assert not reported_by or "find_causes" in script_of(reported_by).read_text(), name
        assert all(other in FILES or script_of(other).exists() for other in others.split()), name


@pytest.mark.parametrize("name", FAULTS)
def test_a_cause_is_found_with_evidence_and_a_remedy(name, tmp_path):
    found = {each["cause"]: each for each in causes(tmp_path, FAULTS[name])}
    assert name in found, found
    assert all(found[name]["evidence"]) and found[name]["fix"]


def test_two_causes_of_one_check_each_get_their_own_evidence_and_remedy(tmp_path):
    errors = {"port.rx_crc_errors": 900, "port.rx_oversize": 900}
    damaged, oversize = causes(tmp_path, [traffic(nic=errors)])
    assert (damaged["cause"], oversize["cause"]) == ("damaged-frames", "oversize")
    assert "MTU" not in damaged["evidence"][0] + damaged["fix"]
    assert "MTU" in oversize["evidence"][0]


def test_workers_that_run_or_wait_all_the_time_are_saturated(tmp_path):
    (cause,) = causes(tmp_path, [traffic(loss=0.2, busy=70, waiting=20)])
    assert cause["cause"] == "saturated"
    assert "counting the wait for a CPU" in cause["evidence"][0]
