"""The extension: blocks and their declarations, samples of output, and evidence labels."""

import json
import re
import sys
from html import unescape

import blocks
import pytest
from counter_table import listing
from evidence import Evidence, read_evidence
from product import PROJECT, run
from sample_output import excerpt, printed_by

SECTION = ".. recommendation:: nic.pause\n\n"


def code(language, *options):
    return f".. code-block:: {language}\n" + "".join(f"   {each}\n" for each in options) + "\n   text\n"


@pytest.mark.parametrize(
    ("page", "fault"),
    [
        (code("sh", ":run: lab"), None),
        (code("yaml"), None),
        (code("ini", ":file: /etc/x.conf"), None),
        (SECTION + code("yaml", ":run: fix", ":suricata: 8"), None),
        (code("sh"), "does not say"),
        (code("text"), "does not say"),
        ("Like so::\n\n   text\n", "bare"),
        (".. code:: sh\n\n   text\n", "bare"),
        ("* - .. code-block:: sh\n\n       text\n", "does not say"),
        (code("sh", ":not-run:"), "needs a reason"),
        (code("sh", ":run: lab", ":not-run: why"), "one test"),
        (code("sh", ":run: often"), "can be lab, fix, host"),
        (code("ini", ":run: lab"), "can be nothing"),
        (code("ini", ":file: x.conf"), "absolute"),
        (code("yaml", ":suricata: 6"), "7 or 8"),
        (
            SECTION + "Another title\n-------------\n\n" + code("sh", ":run: fix"),
            "belongs in a recommendation",
        ),
    ],
)
def test_what_a_block_must_declare(page, fault):
    (found,) = map(blocks.fault, blocks.parse("page", page))
    assert fault in found if fault else found is None


def test_a_block_is_read_with_its_lines_and_section():
    page = (
        SECTION
        + "- Item.\n\n  .. code-block:: sh\n     :not-run: a long\n        reason\n\n"
        + "     a::\n\n       b\n\n  End.\n"
    )
    (block,) = blocks.parse("page", page)
    assert (block.line, block.first_line, block.section) == (5, 9, "nic.pause")
    assert (block.options, block.text) == ({"not-run": "a long reason"}, "a::\n\n  b\n")


def test_a_block_with_no_test_fails_the_build_and_the_rest_is_shown(tmp_path):
    page = "Title\n=====\n\n" + SECTION + "\n".join([code("sh"), code("sh", ":not-run: the lab has no BMC")])
    (tmp_path / "index.rst").write_text(
        page + "\n.. output:: suritune --version\n\n.. output:: suritune chek\n"
    )
    options = ["-qW", "-c", PROJECT]
    done = run(sys.executable, "-m", "sphinx", *options, tmp_path, tmp_path / "html")
    assert done.returncode == 1
    assert f"index.rst:6: WARNING: {blocks.UNDECLARED}" in done.stderr
    assert "unknown command 'chek'" in done.stderr
    html = (tmp_path / "html" / "index.html").read_text()
    assert 'id="nic-pause"' in html
    shown, folded = (unescape(re.sub("<.*?>", "", part)) for part in html.split("<details>"))
    assert "Not run by our tests: the lab has no BMC." in shown
    assert f"suritune {(PROJECT / 'scripts/VERSION').read_text()}" in shown
    assert "judge()" in folded and '@test "nic.pause"' in folded


def test_a_sample_must_end_as_it_is_expected_to():
    assert printed_by("echo FAIL; false", PROJECT, None) == ["FAIL"]
    assert printed_by("echo refused >&2; exit 2", PROJECT, 2) == ["refused"]
    for command, status in ("cat absent", None), ("true", None), ("echo fine", 2):
        with pytest.raises(ValueError):
            printed_by(command, PROJECT, status)


def test_an_excerpt_shows_where_it_cuts():
    assert excerpt(list("abcde"), "2,4-") == ["[...]", "b", "[...]", "d", "e"]


@pytest.mark.parametrize(
    ("in_vm", "recorded", "on_hardware", "words"),
    [
        ({}, {}, {}, "tested on a model only"),
        ({"pass": ["a"], "warn_or_fail": []}, {}, {}, "tested on a model only; the VM has only seen it pass"),
        ({"pass": ["a"], "warn_or_fail": ["b"]}, {}, {}, "tested in the VM"),
        ({}, {"pass": ["a", "b"], "warn": ["b"]}, {}, "tested on recorded output (2 samples)"),
        ({}, {}, {"start": "pass", "broken": "pass"}, "tested on a model only"),
        ({}, {}, {"start": "pass", "broken": "fail"}, "tested on hardware (1 machine)"),
    ],
)
def test_a_label_claims_what_the_results_show(in_vm, recorded, on_hardware, words):
    assert Evidence({}, {"x": in_vm}, {"x": recorded}, [{"x": on_hardware}]).tests("x") == words


@pytest.mark.parametrize(("virtual", "failed", "counts"), [(False, 0, 1), (True, 0, 0), (False, 1, 0)])
def test_only_a_real_machine_that_passed_is_hardware(tmp_path, virtual, failed, counts):
    result = json.loads((PROJECT / "tests/apply/frozen/acceptance-1.json").read_text())
    result |= {"virtual": virtual, "failed": failed, "card": result["card"] | {"virtual": False}}
    (tmp_path / "result.json").write_text(json.dumps(result))
    evidence = read_evidence(PROJECT / "lab", str(PROJECT / "lab"), tmp_path)
    assert len(evidence.on_hardware) == counts
    assert ":ref:`ring-size <experiment-ring-size>`" in evidence.label("suricata.ring")
    assert "not measured" in evidence.label("bios.ddio")


def test_every_counter_of_suricata_that_is_read_is_explained():
    page = (PROJECT / "docs/counters.rst").read_text()
    scripts = "".join(path.read_text() for path in PROJECT.glob("scripts/**/*.sh"))
    read = set(re.findall(r"COUNTER\['(?:now/)?([\w.]+)'\]", scripts))
    assert len(read) > 15
    # The page is made from the table.
    assert ".. suricata-counters::" in page
    assert {name for name in read if not listing(name)} == set()
