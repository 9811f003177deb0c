"""A saved result of `tune`, and the YAML that is made of it."""

import json

import pytest
from product import PROJECT, as_json, assert_refused, run, suritune
from tune.quiet_machine import needs_suricata

FROZEN = PROJECT / "tests/frozen/tune-1.json"
RESULT = json.loads(FROZEN.read_text())
TRADE_OFF = next(each for each in RESULT["candidates"] if each["trade_off"] and each["positional"])


def test_a_result_of_format_1_opens():
    assert as_json("tune", "--from", FROZEN) == RESULT


@needs_suricata
def test_suricata_reads_the_yaml_which_has_a_trade_off_only_by_name(tmp_path):
    def settings(*options):
        (tmp_path / "tuned.yaml").write_text(
            suritune("tune", "--from", FROZEN, "--format=yaml", *options).stdout
        )
        return set(run("suricata", "--dump-config", "-c", tmp_path / "tuned.yaml").stdout.splitlines())

    recommended, traded = (
        {f"{key} = {value}" for key, value in each["positional"].items()}
        for each in (RESULT["together"], TRADE_OFF)
    )
    assert settings() & (recommended | traded) == recommended
    assert settings("--with", TRADE_OFF["name"]) >= recommended | traded


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (json.dumps(RESULT)[:200], [], "not a result"),
        ('{"format": 1, "results": []}', [], "not a result"),
        (json.dumps(RESULT | {"format": 2}), [], "a later suritune"),
        (json.dumps(RESULT), ["--format=yaml", "--with=tcmalloc"], TRADE_OFF["name"]),
        (json.dumps(RESULT), ["--budget=60"], "exclude each other"),
    ],
    ids=["cut off", "an audit", "later", "no trade-off", "budget"],
)
def test_what_cannot_be_shown_is_refused(tmp_path, text, options, cause):
    (tmp_path / "saved").write_text(text)
    assert_refused(suritune("tune", "--from", tmp_path / "saved", *options), cause)
