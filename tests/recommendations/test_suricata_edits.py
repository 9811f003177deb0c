from cases import case

ID = "suricata.hidden-edits"


@case(
    ID, "warn", found="af-packet.eth1.threads was edited in /etc/suricata/suricata.yaml", fix="undo your edit"
)
def test_an_edit_that_is_overridden(sensor):
    sensor.suricata.process |= {"own_files": 1, "hidden_edit": ["af-packet.eth1.threads", "runmode"]}


@case(ID, "warn", found="entries by position", fix="suritune apply --only")
def test_keys_by_place(sensor):
    sensor.suricata.process |= {"own_files": 1, "positional_file": "suritune.yaml"}
    sensor.suricata.process["outdated_file"] = "suritune.yaml"


@case(ID, "unknown", found="has no record")
def test_a_file_without_a_record(sensor):
    sensor.suricata.process |= {"own_files": 1, "unrecorded_file": "suritune.yaml"}


@case(ID, "unknown", found="has no comparison")
def test_a_snapshot_without_the_comparison(sensor):
    sensor.suricata.process["own_files"] = []
