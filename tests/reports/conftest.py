import gzip
import json
import time

import pytest
from model.sensor import Sensor
from product import PROJECT

STORED = gzip.decompress((PROJECT / "tests/reports/frozen/result-1.json.gz").read_bytes())


@pytest.fixture(autouse=True)
def own_site_file(monkeypatch):
    """Nothing here audits this machine, so a snapshot's site file can be left in force."""
    monkeypatch.setenv("SURITUNE_SITE", "")


@pytest.fixture
def audit():
    """Makes a sound sensor's result, of some age in hours, with these verdicts and fields changed."""

    def make(host, verdicts=None, age=1, **fields):
        document = json.loads(STORED)
        for result in document["results"]:
            result["verdict"] = (verdicts or {}).get(result["id"], "pass")
        failed = any(result["verdict"] == "fail" for result in document["results"])
        moment = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(time.time() - age * 3600))
        return document | {"host": host, "time": moment, "failed": failed} | fields

    return make


@pytest.fixture
def fleet(tmp_path):
    folder = tmp_path / "fleet"
    folder.mkdir()
    return folder


@pytest.fixture
def save(fleet, audit):
    """Puts such a result in the folder `fleet`."""

    def write(host, *changes, file=None, **fields):
        path = fleet / (file or f"{host}.json")
        path.parent.mkdir(exist_ok=True)
        path.write_text(json.dumps(audit(host, *changes, **fields)))
        return path

    return write


@pytest.fixture(scope="session")
def awkward(tmp_path_factory):
    """A snapshot with a failure, a warning and waivers, whose texts look like markup."""
    sensor = Sensor.tuned()
    sensor.port.pause_tx = sensor.port.arp = True
    sensor.suricata.config["mpm-algo"] = '<img src="x">]]>&amp;'
    snapshot = sensor.write(tmp_path_factory.mktemp("awkward"))
    manifest = (snapshot / "manifest").read_bytes()
    (snapshot / "manifest").write_bytes(
        manifest.replace(b"host=sensor", b"host=<script>\"'&\x1b\xff\xef\xbf\xbf\xe2\x80\xae</title>")
    )
    (snapshot / "etc").mkdir(exist_ok=True)
    (snapshot / "etc/suritune.conf").write_text(
        "format = 1\nwaive suricata.hyperscan: <b>ours</b> & 'theirs'\n"
        "waive nic.pause until 2020-01-01: <i>old\n"
    )
    return snapshot
