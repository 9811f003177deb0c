# YAML gives [ and ! meanings of their own, so an address group that starts with one needs quotes.
# The stock EXTERNAL_NET is all that is not in HOME_NET. Where HOME_NET is any, set EXTERNAL_NET to any too.

cause 'An address group keeps Suricata from starting' certain answers-start per-suricata order=3070
signs=('probably has a sequence(something in brackets) value set without any quotes' 'has the complete IP space negated')
explains=(bad-variables)
needs=(SURICATA.config_keys)

detect() {
  local place="In ${SURICATA[edit_in]-suricata.yaml}, under vars.address-groups," group=${SURICATA[unquoted_group]-}
  if [[ -n ${SURICATA[external_empty]-} ]]; then
    title='HOME_NET is any, so nothing is left for EXTERNAL_NET'
    unmet 'HOME_NET is any and EXTERNAL_NET is its opposite, with which Suricata does not start'
    advise "$place list your networks in HOME_NET, or set EXTERNAL_NET to any. Then restart Suricata."
  fi
  if [[ -n $group ]]; then
    [[ -n $verdict ]] || title='An address variable lacks its quotes'
    unmet "$group has no value that Suricata can read, so it does not start"
    advise "$place put the value of $group in double quotes. Then start Suricata again."
  fi
}
