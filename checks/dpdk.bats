#!/usr/bin/env bats

load verdict

@test "dpdk.driver" { report_verdict; }
@test "dpdk.hugepages" { report_verdict; }
@test "dpdk.threads" { report_verdict; }
@test "dpdk.mempool" { report_verdict; }
@test "dpdk.rss" { report_verdict; }
@test "dpdk.promisc" { report_verdict; }
@test "dpdk.mtu" { report_verdict; }
@test "dpdk.inline" { report_verdict; }
