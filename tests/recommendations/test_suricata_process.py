from cases import case
from model.suricata import Suricata
from model.suricata_config import stock_config


@case("suricata.running", "fail", found="no Suricata is running", fix="Start Suricata")
def test_no_suricata(sensor):
    sensor.engine.instances = []


@case("suricata.running", "unknown", found="still starting")
def test_still_loading_rules(sensor):
    sensor.suricata.started, sensor.suricata.uptime = False, 40


@case("suricata.running", "fail", found="without starting a worker")
def test_never_started(sensor):
    sensor.suricata.started = False


@case("suricata.running", "fail", found="no socket open on eth1")
def test_port_cannot_be_opened(sensor):
    sensor.suricata.sockets_open = False


@case("suricata.running", "warn", found="Suricata@eth7 is version 6.0.4", fix="Upgrade")
def test_second_instance_is_unsupported(sensor):
    sensor.engine.instances.append(Suricata(stock_config(), pid=5000, version="6.0.4", interfaces=["eth7"]))


@case("suricata.running", "warn", found="/etc/a.yaml, /etc/b.yaml changed after", fix="restart")
def test_edited_since_the_start(sensor):
    sensor.suricata.process["newer"] = ["/etc/a.yaml", "/etc/b.yaml"]


@case("suricata.running", "pass", found="captures with NFQUEUE")
def test_other_method_is_named(sensor):
    sensor.suricata.method = "NFQUEUE"


@case("suricata.rules", "fail", found="no rule is loaded", fix="suricata-update")
def test_no_rules(sensor):
    sensor.suricata.rules_loaded = 0


@case("suricata.rules", "warn", found="12 failed", fix="suricata -T -c /etc/suricata/suricata.yaml")
def test_some_rules_failed(sensor):
    sensor.suricata.rules_failed = 12


@case("suricata.rules", "unknown", found="number of rules")
def test_rules_not_seen(sensor):
    sensor.suricata.rules_loaded = None


@case("suricata.rules", "n/a")
def test_logging_only(sensor):
    sensor.suricata.rules_loaded, sensor.suricata.process["detection"] = 0, "no"


@case("suricata.capture-filter", "warn", found="in the af-packet entry for eth1")
def test_filter_in_the_entry(sensor):
    sensor.suricata.config["af-packet.0.bpf-filter"] = "not host 192.0.2.1"


@case("suricata.capture-filter", "warn", found="in the af-packet entry named default")
def test_filter_in_the_default_entry(sensor):
    sensor.suricata.config["af-packet.1.bpf-filter"] = "not host 192.0.2.1"


@case("suricata.capture-filter", "warn", found="on the command line")
def test_filter_on_the_command_line(sensor):
    sensor.suricata.process["filter"] = "yes"


@case("suricata.capture-filter", "unknown", found="run the audit with sudo")
def test_filter_not_seen(sensor):
    sensor.suricata.config_error = "a file cannot be read; run the audit with sudo"


@case("suricata.hyperscan", "warn", found="neither Hyperscan", fix="Hyperscan support: yes")
def test_built_without_hyperscan(sensor):
    sensor.suricata.build.remove("hyperscan")


@case("suricata.hyperscan", "warn", found="mpm-algo is ac-ks", fix="'mpm-algo: auto'")
def test_hyperscan_not_chosen(sensor):
    sensor.suricata.config["mpm-algo"] = "ac-ks"


@case("suricata.hyperscan", "warn", found="no SSSE3")
def test_cpu_cannot_run_hyperscan(sensor):
    sensor.machine.cpu_flags = "fpu sse2"


@case("suricata.runmode", "fail", found="autofp", fix="'runmode: workers'")
def test_autofp(sensor):
    sensor.suricata.config["runmode"] = "autofp"


@case("suricata.runmode", "fail", found="autofp", fix="--set runmode")
def test_autofp_by_set(sensor):
    sensor.suricata.config["runmode"], sensor.suricata.process["override"] = "autofp", "runmode"


@case("suricata.runmode", "fail", found="single", fix="Remove '--runmode single'")
def test_single_on_the_command_line(sensor):
    sensor.suricata.process["runmode"] = "single"


@case("suricata.runmode", "n/a", found="NFQUEUE")
def test_autofp_suits_nfqueue(sensor):
    sensor.suricata.method, sensor.suricata.config["runmode"] = "NFQUEUE", "autofp"
