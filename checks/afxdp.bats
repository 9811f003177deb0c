#!/usr/bin/env bats

load verdict

@test "afxdp.threads" { report_verdict; }
@test "afxdp.mode" { report_verdict; }
@test "afxdp.busy-poll" { report_verdict; }
@test "afxdp.mtu" { report_verdict; }
