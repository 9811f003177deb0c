#!/usr/bin/env bats

load verdict

@test "suricata.running" { report_verdict; }
@test "suricata.rules" { report_verdict; }
@test "suricata.capture-filter" { report_verdict; }
@test "suricata.hyperscan" { report_verdict; }
@test "suricata.runmode" { report_verdict; }
@test "suricata.cluster-type" { report_verdict; }
@test "suricata.cluster-id" { report_verdict; }
@test "suricata.duplicate-interface" { report_verdict; }
@test "suricata.threads" { report_verdict; }
@test "suricata.affinity" { report_verdict; }
@test "suricata.management-cpus" { report_verdict; }
@test "suricata.ring" { report_verdict; }
@test "suricata.packet-size" { report_verdict; }
@test "suricata.pending-packets" { report_verdict; }
@test "suricata.defrag" { report_verdict; }
@test "suricata.inline" { report_verdict; }
@test "suricata.vlan" { report_verdict; }
@test "suricata.memcaps" { report_verdict; }
@test "suricata.memory" { report_verdict; }
@test "suricata.flow-table" { report_verdict; }
@test "suricata.bypass" { report_verdict; }
@test "suricata.encrypted-bypass" { report_verdict; }
@test "suricata.xdp" { report_verdict; }
@test "suricata.detect" { report_verdict; }
@test "suricata.outputs" { report_verdict; }
@test "suricata.ignored-keys" { report_verdict; }
@test "suricata.hidden-edits" { report_verdict; }
@test "suricata.drift" { report_verdict; }
