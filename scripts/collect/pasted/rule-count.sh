# The last count of loaded rules in pasted statistics. Their reader skips it, as it stands in a list.
import core/input

place_rule_count() {
  local file
  for file in "${STATISTICS_FILES[@]}"; do
    ! is_plain text "$file" || tail -c 1M -- "$file"
  done | grep -aoE '"rules_loaded": ?[0-9]+' | tail -n 1 >"$SNAPSHOT/pasted/rule-count"
}
