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
          summary: "The last audit of {{ $labels.instance }} broke, and gave no verdicts"
          description: "'journalctl --unit suritune-audit' on the sensor has the cause."

      # A file that is deleted, or an exporter that stops, leaves no time to grow old.
      - alert: SurituneAuditMissing
        expr: last_over_time(suritune_audit_success[7d]) unless suritune_audit_success
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.instance }} no longer has suritune's metrics"
          description: "See that node_exporter runs there, and that suritune.prom is in its textfile folder."
