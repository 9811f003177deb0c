# Write sizes with kb, mb or gb. Early releases of Suricata 7 refuse the KiB, MiB and GiB of version 8's file.
import causes/shared/log

cause 'A size in the configuration has a form that this Suricata cannot read' certain answers-start order=2050
signs=('invalid size argument' 'Error parsing stream.memcap from conf file')

detect() { logged bad-size size-format; }

remedy() {
  local key changes=() written
  use_logged_suricata
  [[ ! $SAID =~ parsing\ ([^ ]+)\ from\ conf\ file\ -\ (.*)\.\ +Killing ]] || respell "${BASH_REMATCH[@]:1}"
  for key in ${SURICATA[config_keys]-}; do
    [[ $SAID == *" $key "* || ${CONFIG[$key]-} != *[0-9]*([ ])[KMG]iB || ${LOG[major]-7} -ge 8 ]] || respell "$key" "${CONFIG[$key]}"
  done
  listed written "${changes[@]}"
  advise "In suricata.yaml, write every size as a number with kb, mb or gb${written:+: $written}. $START_AGAIN"
  [[ $SAID != *[KMG]iB* ]] || advise 'KiB, MiB and GiB come from the file of Suricata 8. Early releases of 7 refuse them, one key at each start.'
}

# respell KEY VALUE
respell() { [[ ! ${2,,} =~ ^([0-9.]+)\ *([kmg])(i|ib)?$ ]] || changes+=("'$1: ${BASH_REMATCH[1]}${BASH_REMATCH[2]}b'"); }
