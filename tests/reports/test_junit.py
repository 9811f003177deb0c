from junitparser import Failure, JUnitXml, Skipped
from model.sensor import Sensor
from product import as_json, suritune


def junit(snapshot, *options):
    done = suritune("check", "--from", snapshot, "--format", "junit", *options)
    assert done.stderr == ""
    return done.returncode, JUnitXml.fromstring(done.stdout.encode())


def names_with(document, kind):
    return {
        case.name
        for suite in document
        for case in suite
        if any(isinstance(each, kind) for each in case.result)
    }


def test_each_result_is_a_case_in_its_chapter(awkward):
    some = "--only=hardware,bios.smt,nic.pause,nic.silent,isolation.trade-offs,suricata.hyperscan,drops.gaps"
    results = as_json("check", "--from", awkward, some)["results"]
    status, document = junit(awkward, some)
    assert [suite.name for suite in document] == ["hardware", "bios", "nic", "isolation", "suricata", "drops"]
    cases = {case.name: case for suite in document for case in suite if case.name.startswith(suite.name)}
    assert [name.split()[0] for name in cases] == [result["id"] for result in results]
    assert status == 1
    assert (
        document.failures
        == len(names_with(document, Failure))
        == sum(r["verdict"] == "fail" for r in results)
    )
    assert document.skipped == len(names_with(document, Skipped)) > 0
    assert "$ ethtool -A eth1" in cases["nic.pause on eth1"].result[0].text
    assert cases["nic.silent on eth1"].is_passed and cases["nic.silent on eth1"].system_out.startswith(
        "warn:"
    )
    assert next(iter(document)).hostname == "<script>\"'&?\ufffd??</title>"
    waived = cases["suricata.hyperscan"].result[0].message
    assert waived.startswith("waived: <b>ours</b> & 'theirs'") and '<img src="x">]]>&amp;' in waived
    properties = {each.name: each.value for suite in document for each in suite.properties()}
    assert properties["expired waiver of nic.pause"] == "<i>old"


def test_it_agrees_with_the_exit_status_under_strict(tmp_path):
    snapshot = Sensor.tuned().write(tmp_path)
    for file in (snapshot / "commands").rglob("*pause*"):
        file.unlink()
    status, document = junit(snapshot, "--only", "nic.pause")
    assert (status, document.failures, names_with(document, Skipped)) == (0, 0, {"nic.pause on eth1"})
    status, document = junit(snapshot, "--only", "nic.pause", "--strict")
    assert (status, document.failures, names_with(document, Failure)) == (1, 1, {"nic.pause on eth1"})
