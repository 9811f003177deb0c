# `suritune plan --format pillar`.
import plan/pillar plan/tuned

print_plan_pillar() {
  local captures
  read -ra captures <<<"${MACHINE[captures]-}"
  ((${#captures[@]} < 2)) || die "Security Onion captures on one interface, and this plan has ${captures[*]}; choose one with --interface"
  print_pillar "$1" && render reports/plan/yaml-notes --args -- "${TUNED_NOTES[@]}" <"$1"
}
