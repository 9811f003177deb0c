---
# For `promtool test rules`. Samples are five minutes apart, so 288 of them are a day.
rule_files: [../../packaging/monitoring/suritune.rules.yml]
evaluation_interval: 5m
tests:
  - name: a failure is new for a day
    interval: 5m
    input_series:
      - {series: 'suritune_verdict{instance="a",id="nic.pause",subject="eth1",verdict="pass"}', values: 1x11 stale}
      - {series: 'suritune_verdict{instance="a",id="nic.pause",subject="eth1",verdict="fail"}', values: _x12 1x400}
      - {series: 'suritune_verdict{instance="a",id="nic.pause",subject="eth2",verdict="pass"}', values: 1x412}
      - {series: 'suritune_verdict{instance="a",id="nic.silent",subject="eth1",verdict="warn"}', values: 1x412}
      - {series: 'suritune_verdict{instance="a",id="nic.mtu",subject="eth1",verdict="waived"}', values: 1x412}
    alert_rule_test:
      - {alertname: SurituneNewFailure, eval_time: 55m}
      - alertname: SurituneNewFailure
        eval_time: 1h
        exp_alerts: &pause
          - exp_labels: {instance: a, id: nic.pause, subject: eth1, verdict: fail, severity: warning}
            exp_annotations:
              summary: nic.pause now fails for eth1 on a
              description: "'suritune check --only nic.pause' on the sensor shows the finding and its fix."
      - {alertname: SurituneNewFailure, eval_time: 24h, exp_alerts: *pause}
      - {alertname: SurituneNewFailure, eval_time: 26h}

  - name: an old failure is not new after an outage, but is when it was mended and came back
    interval: 5m
    input_series:
      - series: 'suritune_verdict{instance="a",id="nic.pause",subject="eth1",verdict="fail"}'
        values: 1x299 stale _x11 1x299 stale _x11 1x11
      - {series: 'suritune_verdict{instance="a",id="nic.pause",subject="eth1",verdict="pass"}', values: _x612 1x11 stale}
    alert_rule_test:
      - {alertname: SurituneNewFailure, eval_time: 26h}
      - {alertname: SurituneNewFailure, eval_time: 49h30m}
      - {alertname: SurituneNewFailure, eval_time: 52h, exp_alerts: *pause}

  - name: loss must last, be a thousandth, and be more than a handful
    interval: 5m
    input_series:
      - {series: 'suritune_stage_packets{instance="a",stage="capture-ring",subject="eth1"}', values: 100000x12}
      - {series: 'suritune_stage_lost_packets{instance="a",stage="capture-ring",subject="eth1"}', values: 500x12}
      - {series: 'suritune_stage_packets{instance="once",stage="card"}', values: 100000x12}
      - {series: 'suritune_stage_lost_packets{instance="once",stage="card"}', values: 0x2 500x3 0x5}
      - {series: 'suritune_stage_packets{instance="little",stage="card"}', values: 100000x12}
      - {series: 'suritune_stage_lost_packets{instance="little",stage="card"}', values: 99x12}
      - {series: 'suritune_stage_packets{instance="handful",stage="card"}', values: 300x12}
      - {series: 'suritune_stage_lost_packets{instance="handful",stage="card"}', values: 49x12}
      - {series: 'suritune_stage_packets{instance="idle",stage="card"}', values: 0x12}
      - {series: 'suritune_stage_lost_packets{instance="idle",stage="card"}', values: 0x12}
      - {series: 'suritune_stage_packets{instance="checksums",stage="reassembly"}', values: 100000x12}
      - {series: 'suritune_stage_lost_packets{instance="checksums",stage="reassembly"}', values: 500x12}
      - {series: 'suritune_stage_packets{instance="a",stage="reassembly",subject="suricata"}', values: 100000x12}
      - {series: 'suritune_stage_lost_packets{instance="a",stage="reassembly",subject="suricata"}', values: 2000x12}
    alert_rule_test:
      - {alertname: SuritunePacketLoss, eval_time: 20m}
      - alertname: SuritunePacketLoss
        eval_time: 30m
        exp_alerts:
          - exp_labels: {instance: a, stage: capture-ring, subject: eth1, severity: critical}
            exp_annotations:
              summary: a loses 0.5% of the packets of eth1 at the stage capture-ring
              description: "'suritune drops' on the sensor says why."
          - exp_labels: {instance: a, stage: reassembly, subject: suricata, severity: critical}
            exp_annotations:
              summary: a loses 2% of the packets of suricata at the stage reassembly
              description: "'suritune drops' on the sensor says why."

  - name: an audit that stops, breaks or vanishes is never taken for a healthy one
    interval: 5m
    input_series:
      - {series: 'suritune_audit_timestamp_seconds{instance="healthy"}', values: 0+300x24}
      - {series: 'suritune_audit_success{instance="healthy"}', values: 1x24}
      - {series: 'suritune_audit_timestamp_seconds{instance="stopped"}', values: 0x24}
      - {series: 'suritune_audit_success{instance="stopped"}', values: 1x24}
      - {series: 'suritune_audit_success{instance="broken"}', values: 1x11 0x12}
      - {series: 'suritune_audit_success{instance="vanished"}', values: 1x11 stale}
    alert_rule_test:
      - {alertname: SurituneAuditStale, eval_time: 1h10m}
      - {alertname: SurituneAuditBroken, eval_time: 55m}
      - {alertname: SurituneAuditMissing, eval_time: 1h10m}
      - alertname: SurituneAuditStale
        eval_time: 1h30m
        exp_alerts:
          - exp_labels: {instance: stopped, severity: warning}
            exp_annotations:
              summary: The last audit of stopped is 1h 30m 0s old
              description: Read 'systemctl status suritune-audit.timer suritune-audit.service' on the sensor.
      - alertname: SurituneAuditBroken
        eval_time: 1h
        exp_alerts:
          - exp_labels: {instance: broken, severity: warning}
            exp_annotations:
              summary: The last audit of broken ended with an error, and gave no results
              description: "'journalctl --unit suritune-audit' on the sensor has the cause."
      - alertname: SurituneAuditMissing
        eval_time: 1h30m
        exp_alerts:
          - exp_labels: {instance: vanished, severity: warning}
            exp_annotations:
              summary: vanished no longer has suritune's metrics
              description: Check that node_exporter runs there, and that suritune.prom is in its textfile directory.

  - name: rules that go or begin to fail raise an alert, and an ordinary update does not
    interval: 5m
    input_series:
      - {series: 'suritune_rules{instance="cut",state="loaded"}', values: 45000x11 9000x400}
      - {series: 'suritune_rules{instance="cut",state="failed"}', values: 2x11 40x400}
      - {series: 'suritune_rules{instance="updated",state="loaded"}', values: 45000x11 43000x400}
      - {series: 'suritune_rules{instance="updated",state="failed"}', values: 7x412}
      - {series: 'suritune_rules{instance="restarted",state="loaded"}', values: 45000x11 0x2 45000x400}
    alert_rule_test:
      - alertname: SurituneRulesLost
        eval_time: 90m
        exp_alerts:
          - exp_labels: {instance: cut, state: loaded, severity: critical}
            exp_annotations:
              summary: cut has only 9000 rules left, a quarter or more fewer than in the last day
              description: "See that 'suricata-update' on the sensor fetches every source."
      - alertname: SurituneRulesFailing
        eval_time: 90m
        exp_alerts:
          - exp_labels: {instance: cut, state: failed, severity: warning}
            exp_annotations:
              summary: 40 rules failed to load on cut, which is more than in the last day
              description: "'suricata -T' on the sensor names them."
      - {alertname: SurituneRulesLost, eval_time: 26h}

  - name: outdated rules raise an alert unless they are waived
    interval: 5m
    input_series:
      - {series: 'suritune_rules_too_old{instance="a",subject="suricata"}', values: 0x12}
      - {series: 'suritune_rules_reload_overdue{instance="a",subject="suricata"}', values: 1x12}
      - {series: 'suritune_rules_too_old{instance="b",subject="suricata"}', values: 1x12}
      - series: 'suritune_verdict{instance="b",subject="suricata",id="suricata.rules",level="required",verdict="waived"}'
        values: 1x12
      - {series: 'suritune_rules_too_old{instance="c",subject="suricata"}', values: 0x12}
    alert_rule_test:
      - alertname: SurituneRulesOld
        eval_time: 1h
        exp_alerts:
          - exp_labels: {instance: a, subject: suricata, severity: warning}
            exp_annotations:
              summary: a runs outdated rules
              description: "'suritune check --only suricata.rules' on the sensor says whether the update or the reload is missing."
