#!/usr/bin/env bats
# A reader with the manual alone, and no suritune, takes the stock sensor through three chapters and a reboot.
#
# images: suricata8
# pages: nic suricata isolation
# ci: no
# deadline: 2400

load ../manual

@test "the card's chapter" { "$LAB/manual-page" nic; }
@test "Suricata's chapter" { "$LAB/manual-page" suricata; }
@test "the chapter on isolation" { "$LAB/manual-page" isolation; }

@test "make check then has no failure, and every alert fires" {
  start_suricata
  expect_every_alert feed0
  PPS=40 start_traffic feed0
  run sensor make check
  stop_traffic
  echo "$output" >"$LAB_RESULTS/make-check.txt"
  expect "$status" -eq 0
}
