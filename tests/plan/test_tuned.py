"""`plan --tuned`: a result of `suritune tune` becomes steps, and nothing else in the file does."""

import json

import pytest
import tuned
from product import PROJECT, as_json, assert_refused, suritune
from tuned import TCMALLOC, save

PLAN = ("plan", "--from", PROJECT / "examples/lab-sensor.tar.gz")


def result(*names):
    return tuned.result(*names, version="8.0.6")


def values(plan):
    return {key: value for step in reversed(plan["steps"]) for key, value in step["values"].items()}


def test_a_trade_off_is_taken_only_by_name_and_lost_alerts_only_when_accepted(tmp_path):
    options = (*PLAN, "--only", "tune", "--tuned", save(tmp_path, result("tcmalloc", "threaded-logs")))
    free = {"LD_PRELOAD": TCMALLOC, "outputs.1.eve-log.threaded": "yes"}
    assert values(as_json(*options)) == free
    assert_refused(
        suritune(*options, "--with", "bypass-depth"), "2 of the alerts on the capture (sid 2000001)"
    )
    assert_refused(suritune(*options, "--with", "tcmalloc"), "trade-offs are: bypass-encrypted, ")
    plan = as_json(*options, "--with", "bypass-depth,no-rule-2000002", "--accept-lost-alerts")
    assert values(plan) == free | {"stream.bypass": "yes"}
    assert any("2000002 to suricata-update's disable.conf" in note for note in plan["notes"])


def test_the_rule_of_a_trade_off_is_our_own_and_not_the_files(tmp_path):
    plan = as_json(*PLAN, "--only", "tune", "--tuned", save(tmp_path, result()), "--with", "bypass-quic")
    file, key = plan["steps"]
    assert key["values"] == {"rule-files.suritune-quic": file["target"]}
    assert "app-layer-protocol:quic" in file["values"]["content"]
    assert "drop ip" not in json.dumps(plan)


def test_larger_tables_fit_every_worker_and_never_shrink_what_the_load_needs(tmp_path):
    options = (*PLAN, "--tuned", save(tmp_path, result("larger-tables")))
    # Twelve workers preallocate over half of the stock 64 MiB.
    assert values(as_json(*options, "--only", "tune")) == tuned.TABLES | {"stream.memcap": "128mb"}
    load = ("--flows", "2000000", "--memory", "64G")
    alone, both = values(as_json(*PLAN, *load)), values(as_json(*options, *load))
    for key in "flow.hash-size", "flow.prealloc", "flow.memcap", "stream.memcap":
        assert both[key] == alone[key] != tuned.TABLES.get(key)


def test_the_yaml_of_tune_and_a_copy_from_windows_read_as_the_result(tmp_path):
    file = save(tmp_path, result("tcmalloc", "threaded-logs"))
    options = (*PLAN, "--only", "tune", "--format", "yaml", "--tuned")
    expected = suritune(*options, file, "--with", "no-flow-log").stdout
    assert "flow.enabled: no" in expected and f"# Start Suricata with LD_PRELOAD={TCMALLOC}" in expected
    text = suritune("tune", "--from", file, "--with", "no-flow-log", "--format", "yaml").stdout
    file.write_text("\ufeff" + text.replace("\n", "\r\n"))
    assert suritune(*options, file).stdout == expected
    file.write_text(text.replace('threaded: "yes"', 'threaded: "no"'))
    assert_refused(suritune(*options, file), "were edited")
    file.write_text(text[: text.index("#= ")])
    assert_refused(suritune(*options, file), "truncated")


def candidate(document, name):
    return next(each for each in document["candidates"] if each["name"] == name)


@pytest.mark.parametrize(
    ("name", "change", "cause"),
    [
        ("profile-high", {"settings": {"plugins.0": "/tmp/x.so"}}, "'plugins.0"),
        ("profile-high", {"settings": {"detect.profile": "high\nplugins: [x]"}}, "'detect.profile"),
        ("profile-high", {"settings": {"stream.bypass": "yes"}}, "'stream.bypass"),
        ("profile-high", {"alerts_lost": 1}, "which lost alerts"),
        ("tcmalloc", {"environment": {"LD_PRELOAD": "/usr/lib/libother.so.4"}}, "not a known allocator"),
        ("tcmalloc", {"environment": {"LD_PRELOAD": "/tmp/libtcmalloc_minimal.so.4"}}, "system directory"),
        ("tcmalloc", {"environment": {"LD_PRELOAD": f"/usr/lib/../..{TCMALLOC}"}}, "system directory"),
        ("tcmalloc", {"environment": {"LD_AUDIT": TCMALLOC}}, "the variable LD_AUDIT"),
        ("tcmalloc", {"settings": 3}, "not a whole result"),
        ("bypass-encrypted", {"trade_off": False}, "can recommend"),
        ("no-flow-log", {"settings": {"outputs.eve-log.types.alert.enabled": "no"}}, "tries for no-flow-log"),
    ],
)
def test_what_tune_cannot_have_produced_is_refused(tmp_path, name, change, cause):
    document = result("tcmalloc", "profile-high")
    candidate(document, name).update(change)
    assert_refused(suritune(*PLAN, "--tuned", save(tmp_path, document), "--with", "no-flow-log"), cause)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        (json.dumps(result(), indent=2)[:900], "truncated"),
        (json.dumps(result() | {"format": 2}), "its format is 2"),
        (json.dumps({"format": 1, "results": []}), "not a result of 'suritune tune'"),
        (json.dumps(tuned.result()), "measured Suricata 7, and this plan is for Suricata 8"),
    ],
    ids=["empty", "truncated", "later format", "an audit", "other version"],
)
def test_another_file_is_refused_with_the_cause(tmp_path, text, cause):
    (tmp_path / "file").write_text(text)
    assert_refused(suritune(*PLAN, "--tuned", tmp_path / "file"), cause)


def test_its_options_need_a_result():
    assert_refused(suritune(*PLAN, "--with", "no-flow-log"), "go with --tuned")
