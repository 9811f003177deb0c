---
# Alerts on the metrics of suritune-audit.timer. The times suit its quarter of an hour, and are judged.
groups:
  - name: suritune
    rules:
      # A failure is old once it was there a day ago, and has had no other verdict since.
      - alert: SurituneNewFailure
        expr: |
          suritune_verdict{verdict="fail"}
          unless (
            last_over_time(suritune_verdict{verdict="fail"}[1d] offset 1d)
            unless ignoring (verdict) last_over_time(suritune_verdict{verdict!="fail"}[1d])
          )
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.id }} now fails for {{ $labels.subject }} on {{ $labels.instance }}"
          description: "'suritune check --only {{ $labels.id }}' on the sensor shows the finding and its fix."

      # The audit's own limits: one packet in a thousand, and more than a handful. Reassembly also counts bad
      # checksums, of which real links carry a few. It takes two audits in a row.
      - alert: SuritunePacketLoss
        expr: |
          (
            suritune_stage_lost_packets{stage!="reassembly"} / suritune_stage_packets >= 0.001
            or suritune_stage_lost_packets / suritune_stage_packets >= 0.01
          )
          and suritune_stage_lost_packets >= 50
        for: 25m
        labels:
          severity: critical
        annotations:
          summary: >-
            {{ $labels.instance }} loses {{ $value | humanizePercentage }} of the packets of {{ $labels.subject }}
            at the stage {{ $labels.stage }}
          description: "'suritune drops' on the sensor says why."

      # A published set changes by a few percent between updates. A source that was not fetched takes far more away.
      - alert: SurituneRulesLost
        expr: suritune_rules{state="loaded"} < 0.75 * max_over_time(suritune_rules{state="loaded"}[1d])
        for: 25m
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.instance }} has only {{ $value }} rules left, a quarter or more fewer than in the last day"
          description: "See that 'suricata-update' on the sensor fetches every source."

      # Many sites live with a few rules that never load, so only a rise counts.
      - alert: SurituneRulesFailing
        expr: suritune_rules{state="failed"} > min_over_time(suritune_rules{state="failed"}[1d])
        for: 25m
        labels:
          severity: warning
        annotations:
          summary: "{{ $value }} rules failed to load on {{ $labels.instance }}, which is more than in the last day"
          description: "'suricata -T' on the sensor names them."

      - alert: SurituneRulesOld
        expr: |
          (suritune_rules_too_old == 1 or suritune_rules_reload_overdue == 1)
          unless ignoring (id, level, verdict) suritune_verdict{id="suricata.rules", verdict="waived"}
        for: 25m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.instance }} runs outdated rules"
          description: "'suritune check --only suricata.rules' on the sensor says whether the update or the reload is missing."

      - alert: SurituneAuditStale
        expr: time() - suritune_audit_timestamp_seconds > 3600
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: "The last audit of {{ $labels.instance }} is {{ $value | humanizeDuration }} old"
          description: "Read 'systemctl status suritune-audit.timer suritune-audit.service' on the sensor."

      - alert: SurituneAuditBroken
        expr: suritune_audit_success == 0
        labels:
          severity: warning
        annotations:
          summary: "The last audit of {{ $labels.instance }} ended with an error, and gave no results"
          description: "'journalctl --unit suritune-audit' on the sensor has the cause."

      # A file that is deleted, or an exporter that stops, leaves no time to grow old.
      - alert: SurituneAuditMissing
        expr: last_over_time(suritune_audit_success[7d]) unless suritune_audit_success
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.instance }} no longer has suritune's metrics"
          description: "Check that node_exporter runs there, and that suritune.prom is in its textfile directory."
