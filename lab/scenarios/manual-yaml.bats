#!/usr/bin/env bats
# Each version of Suricata loads the manual's blocks of YAML, and reads every key in them.
#
# images: suricata8 suricata7
# pages: yaml
# ci: no
# deadline: 600

load ../manual

@test "every block of YAML loads, with no key that is ignored" {
  sensor cat "$SURICATA_YAML" | manual_steps yaml "${LAB_IMAGE#suricata}" "$BATS_TEST_TMPDIR"
  tar -C "$BATS_TEST_TMPDIR" -c . | sensor bash -c 'mkdir /tmp/yaml && tar -C /tmp/yaml -xm && lab/manual-yaml /tmp/yaml'
}
