"""The text and the page of a stored tune result."""

import html
import json
import re

import pytest
from product import PROJECT, suritune

FROZEN = PROJECT / "tests/frozen/tune-1.json"
HOSTILE = "<img src=x>\"'&\x1b[2J\u202e"


@pytest.fixture
def result():
    return json.loads(FROZEN.read_text())


@pytest.fixture
def show(tmp_path):
    def show(result, form="text", name="tuned.json"):
        (tmp_path / name).write_text(json.dumps(result))
        done = suritune("tune", "--from", name, "--format", form, cwd=tmp_path)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    return show


def words(report):
    """What a reader sees of either form, on one line."""
    return " ".join(html.unescape(re.sub(r"(?s)<style>.*</style>|<[a-z/][^>]*>", " ", report)).split())


def test_the_text_starts_with_the_answer_and_keeps_the_trade_offs_apart(show, result):
    text = show(result)
    assert text.startswith(
        "With 2 changes, Suricata is 1.12 times as fast (+/- 0.02).\nIt needs 11% less CPU"
    )
    in_order = [
        "\nRecommended\n",
        "detect.prefilter.default: auto",
        "$ sudo suritune apply --tuned tuned.json --only tune\n",
        "\nTrade-offs",
        "No rule sees a TLS or SSH flow after its handshake.",
        "--only tune --with bypass-encrypted\n",
        "\nCPU time by stage\n",
        "83%  sid 16: A pcre on every port",
        "\nTried, and not recommended\n",
        "\nNot tried\n",
        "1.2% between two runs",
    ]
    places = [text.index(part) for part in in_order]
    assert places == sorted(places)


@pytest.mark.parametrize("form", ["text", "html"])
def test_what_loses_an_alert_names_the_signature_and_gets_no_command(show, result, form):
    result["candidates"][2] |= {
        "alerts_lost": 3,
        "lost_signatures": [{"gid": 1, "sid": 7, "signature": "late attack", "alerts": 3}],
    }
    seen = words(show(result, form))
    assert "1 of sid 1000001: lab HTTP flow" in seen
    assert "3 of sid 7: late attack" in seen
    assert "null" not in seen
    assert re.findall(r"--with (\S+)", seen) == ["bypass-encrypted"]


@pytest.mark.parametrize("form", ["text", "html"])
def test_a_run_that_measured_nothing_says_why_and_offers_nothing(show, result, form):
    result |= {"judged": False, "together": None, "speedup": 1, "noise": None, "candidates": []}
    result |= {"notes": ["Too short."], "costs": {"stages": [], "protocols": [], "flows": [], "rules": []}}
    result["baseline"] |= {"cpu_per_packet": None, "cpu_seconds": None, "alerts": None}
    seen = words(show(result, form))
    assert "No result" in seen and "Too short." in seen
    assert not re.search("apply|null|Costly", seen)


@pytest.mark.parametrize("form", ["text", "html"])
def test_an_unfinished_search_does_not_clear_the_other_rules(show, result, form):
    assert "No other rule of the 12" in words(show(result, form))
    result["costs"]["search"]["complete"] = False
    seen = words(show(result, form))
    assert "may have missed a rule" in seen and "No other rule" not in seen


def test_the_command_quotes_the_name_of_the_file(show, result):
    assert "--tuned 'my $result.json' --only" in show(result, name="my $result.json")


def with_hostile_texts(value):
    if isinstance(value, dict):
        return {key: inner if key == "kind" else with_hostile_texts(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [with_hostile_texts(inner) for inner in value]
    return value + HOSTILE if isinstance(value, str) else value


def test_every_text_of_a_result_stays_text(show, result):
    text, page = (show(with_hostile_texts(result), form, f"{HOSTILE}.json") for form in ("text", "html"))
    assert not re.search("[\x1b\u202e]", text + page)
    assert "A pcre on every port<img src=x>" in text
    assert "<img" not in page and "A pcre on every port&lt;img src=x&gt;" in page


def test_the_page_draws_each_share_to_scale(show, result):
    page = show(result, "html")
    for stage in result["costs"]["stages"]:
        width = re.search(rf"<span>{stage['name']}</span>.*?width:([\d.]+)%", page)[1]
        assert float(width) == pytest.approx(100 * stage["share"], abs=0.06)
