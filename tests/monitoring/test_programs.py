"""The units, the alert rules and the dashboard, as systemd and a real Prometheus read them."""

import json
import re
import sys
from pathlib import Path
from urllib.parse import urlencode

import pytest
from live.harness import Bench, configuration, wait_for, why_not_live, write_traffic
from product import PROJECT, SURITUNE, run

pytestmark = pytest.mark.integration

MONITORING = PROJECT / "packaging" / "monitoring"
# Both listen in the test's own network namespace.
EXPORTER, SERVER = "127.0.0.1:9100", "127.0.0.1:9090"
FETCH = """import http.client, sys
server = http.client.HTTPConnection(sys.argv[1])
server.request("GET", sys.argv[2])
print(server.getresponse().read().decode())"""


def test_the_alert_rules():
    done = run("promtool", "test", "rules", Path(__file__).parent / "rules.test.yml")
    assert done.returncode == 0, done.stdout + done.stderr


def test_systemd_accepts_the_units_and_finds_the_service_confined(tmp_path):
    for unit in (PROJECT / "packaging" / "systemd").iterdir():
        (tmp_path / unit.name).write_text(unit.read_text().replace("/usr/bin/suritune", str(SURITUNE)))
    verified = run("systemd-analyze", "verify", "--man=no", *tmp_path.iterdir())
    assert (verified.returncode, verified.stderr) == (0, "")
    # systemd calls an exposure under 5.0 OK; an unconfined service has 9.6.
    rated = run("systemd-analyze", "security", "--offline=yes", "--threshold=50", *tmp_path.glob("*.service"))
    assert rated.returncode == 0, rated.stdout


class Watched:
    """A namespace in which node_exporter serves the metrics file, and Prometheus scrapes it."""

    def __init__(self, bench):
        self.bench, self.file = bench, bench.folder / "suritune.prom"
        config = {
            "global": {"scrape_interval": "200ms", "evaluation_interval": "200ms"},
            "rule_files": [str(MONITORING / "suritune.rules.yml")],
            "scrape_configs": [{"job_name": "node", "static_configs": [{"targets": [EXPORTER]}]}],
        }
        (bench.folder / "prometheus.yml").write_text(json.dumps(config))
        textfile = (
            "--collector.disable-defaults",
            "--collector.textfile",
            "--collector.textfile.directory=.",
        )
        bench.spawn("prometheus-node-exporter", f"--web.listen-address={EXPORTER}", *textfile)
        files = ("--config.file=prometheus.yml", f"--storage.tsdb.path={bench.folder}/data")
        bench.spawn("prometheus", f"--web.listen-address={SERVER}", *files)

    def ask(self, path, **parameters):
        url = f"/api/v1/{path}?{urlencode(parameters)}"
        done = self.bench.run(sys.executable, "-IS", "-c", FETCH, SERVER, url, check=False)
        if not done.stdout.startswith("{"):
            return None
        answer = json.loads(done.stdout)
        assert answer["status"] == "success", answer
        return answer["data"]

    def query(self, expression):
        return (self.ask("query", query=expression) or {}).get("result")

    def await_series(self, expression):
        return wait_for(lambda: self.query(expression), expression)

    def audit(self, *options):
        # With no --window, as on the timer, it waits until the workers have published their counters.
        return self.bench.suritune("metrics", *options, self.file).returncode


@pytest.fixture
def watched():
    if why := why_not_live():
        pytest.skip(why)
    with Bench() as bench:
        yield Watched(bench)


def test_a_planted_fault_raises_an_alert_and_shows_on_the_dashboard(watched):
    bench, pcap = watched.bench, watched.bench.folder / "flows.pcap"
    alert = 'ALERTS{alertname="SurituneNewFailure", alertstate="firing", id="nic.offloads", subject="cap0"}'
    write_traffic(pcap, "--flows", "150")
    bench.add_port("cap0")
    suricata = bench.start(configuration(["cap0"]))
    with bench.replaying(pcap, "cap0", pps=200):
        wait_for(suricata.counters, "Suricata's first statistics")
        assert watched.audit() == 0
        watched.await_series('suritune_verdict{id="nic.offloads", verdict=~"pass|warn"}')
        assert watched.query(alert) == []

        bench.run("ethtool", "-K", "cap0", "gro", "on")
        assert watched.audit() == 0
    watched.await_series(alert)
    watched.await_series("node_textfile_scrape_error == 0")

    dashboard = json.loads((MONITORING / "suritune.dashboard.json").read_text())
    sensors = dashboard["templating"]["list"][-1]
    metric, label = re.fullmatch(r"label_values\((\w+), (\w+)\)", sensors["query"]).groups()
    assert watched.ask(f"label/{label}/values", **{"match[]": metric}) == [EXPORTER]
    for panel in dashboard["panels"]:
        for target in panel["targets"]:
            # A scrape that outlasts its short interval leaves no samples until the next.
            watched.await_series(target["expr"].replace("$sensor", sensors["allValue"]))
            assert watched.query(target["expr"].replace("$sensor", "another")) == [], panel["title"]

    assert watched.audit("--interface", "absent0") == 2
    watched.await_series('ALERTS{alertname="SurituneAuditBroken", alertstate="firing"}')
    assert watched.query("suritune_verdict") == []
