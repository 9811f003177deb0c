# Print the manual's section about a recommendation.
#
# Examples:
#   suritune explain nic.rss-key    why it matters, how to check and fix it by hand, and the exceptions
#   suritune explain nic            list the recommendations of one chapter
#   suritune explain                list all recommendations
import audit/judge

main() {
  local ids=() id
  parse_options '' 1 "$@"
  select_ids ids "${ARGUMENTS[@]}"
  if [[ ${ARGUMENTS[0]-} == *.* ]]; then
    explain "${ids[0]}"
  else
    for id in "${ids[@]}"; do
      load_recommendation "$id"
      printf '%-29s %-9s %s\n' "$id" "$level" "$title"
    done
  fi || answer_lost
}

explain() {
  local page=${1%%.*}
  load_recommendation "$1"
  printf '%s: %s\nLevel: %s. Fix: %s.\n' "$id" "$title" "$level" "$fixed_by"
  awk -v id="$id" -f "$SCRIPTS/reports/section.awk" "$SCRIPTS/../docs/$page.rst"
  printf '\nIn the manual: %s.html#%s\n' "$page" "${id/./-}"
}
