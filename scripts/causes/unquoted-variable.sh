# YAML gives [ and ! meanings of their own. An address group that starts with one needs quotes, or Suricata does not start.

cause 'An address variable lacks its quotes' certain answers-start per-suricata order=3075
needs=(SURICATA.unquoted_group)
signs=('probably has a sequence(something in brackets) value set without any quotes')
explains=(bad-variables)

detect() { unmet "${SURICATA[unquoted_group]} has no value that Suricata can read, so it does not start"; }

remedy() {
  advise "In ${SURICATA[edit_in]-suricata.yaml}, under vars.address-groups, put the value of ${SURICATA[unquoted_group]} in double quotes. Then start Suricata again."
}
