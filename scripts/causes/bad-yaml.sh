# The file is missing, unreadable or not valid YAML. Suricata counts lines from 0, so look one line further down.
import causes/shared/log

cause 'Suricata cannot read its configuration file' certain answers-start order=2040
signs=(
  'Failed to parse configuration file at line'
  'The configuration file must begin with the following two lines'
  'Failed to open configuration include file'
  'failed to open file'
)

detect() { logged yaml no-config; }

remedy() {
  if [[ -z ${LOG[said_yaml]-} ]]; then
    advise "Check that this file exists, and that Suricata's user can read it and enter its directory. -c names the main file, and 'include' the others."
  elif [[ $SAID =~ at\ line\ ([1-9][0-9]{0,8}) ]]; then
    advise "Fix suricata.yaml, or the file that it includes, at line $((BASH_REMATCH[1] + 1)) or just above it; the message counts lines from 0. Look for a tab, an indent that differs from its neighbours', or an open quote or bracket."
  else
    advise "Start suricata.yaml, and each file that it includes, with the two lines '%YAML 1.1' and '---'. No file may include itself."
  fi
  advise "Test it with 'suricata -T'. $START_AGAIN"
}
