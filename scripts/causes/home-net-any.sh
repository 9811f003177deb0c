# The stock EXTERNAL_NET is all that is not in HOME_NET. Where HOME_NET is any, set EXTERNAL_NET to any too.

cause 'HOME_NET is any, so nothing is left for EXTERNAL_NET' certain answers-start per-suricata order=3070
needs=(SURICATA.external_empty)
signs=('has the complete IP space negated')
explains=(bad-variables)

detect() { unmet 'HOME_NET is any and EXTERNAL_NET is its opposite, with which Suricata does not start'; }

remedy() {
  advise "In ${SURICATA[edit_in]-suricata.yaml}, under vars.address-groups, list your networks in HOME_NET, or set EXTERNAL_NET to any. Then restart Suricata."
}
