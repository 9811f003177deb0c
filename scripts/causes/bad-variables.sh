# A variable under vars does not parse, or matches nothing. EXTERNAL_NET cannot be !$HOME_NET where HOME_NET is any.
import causes/shared/log

cause 'An address or port variable is not valid' certain answers-start order=2060
signs=('basic address vars test failed' 'failed to parse address var' 'has the complete IP space negated')

detect() { logged variables; }

remedy() {
  advise "Fix that variable under 'vars' in suricata.yaml. A list needs brackets and quotes, as in \"[10.0.0.0/8,192.168.0.0/16]\". Where HOME_NET is any, EXTERNAL_NET must be any too. $START_AGAIN"
}
