# Which capture method the files are of. CAPTURE_METHOD is its name in data/methods.tsv, or empty.
import core/methods parse/stats facts/store facts/machine model/loss

CAPTURE_METHOD=''

# The log's messages, then the names of threads, then a piece of configuration. A whole one has every section.
find_pasted_method() {
  local parts=$SNAPSHOT/pasted name names sections
  derive_facts log
  CAPTURE_METHOD=${LOG[method]-}
  for name in "${METHOD_NAMES[@]}"; do
    [[ -z $CAPTURE_METHOD && -n ${METHOD["$name/threads"]-} && -f $parts/top ]] || continue
    ! grep -qE -- "${METHOD["$name/threads"]}" "$parts/top" || CAPTURE_METHOD=$name
  done
  [[ ! -f $parts/pf-ring ]] || : "${CAPTURE_METHOD:=pfring}"
  names=${METHOD_NAMES[*]}
  sections=$(grep -ohsE "^(${names// /|})[:. ]" -- "$parts"/{yaml,dump-config} | tr -d ':. ' | sort -u)
  [[ $sections == *$'\n'* ]] || : "${CAPTURE_METHOD:=$sections}"
}

# find_counted_method INDEX: the newest record's counters outweigh what was pasted.
find_counted_method() {
  local counter value name packets=0 drops=0 decoded=0 newest
  newest=$(sort -t $'\t' -k 10,10n -k 9,9n -- "$1/readings" | tail -n 1 | cut -f 9)
  while IFS=$'\t' read -r _ _ counter value; do
    # shellcheck disable=SC2053  # a sign is a pattern
    case $counter in
      capture.kernel_packets) packets=$value ;;
      capture.kernel_drops) drops=$value ;;
      decoder.pkts) decoded=$value ;;
      *) for name in "${METHOD_NAMES[@]}"; do [[ $counter != ${METHOD["$name/sign"]-} ]] || CAPTURE_METHOD=$name; done ;;
    esac
  done < <(indexed_values "$1" "$newest" | grep -E $'^value\tTotal\t(capture[.]|decoder[.]pkts\t)')
  [[ $packets == 0 || -n ${METHOD["$CAPTURE_METHOD/packets"]-} ]] || CAPTURE_METHOD=''
  if [[ -z $CAPTURE_METHOD ]] && ((${#packets} < 17 && ${#drops} < 17 && ${#decoded} < 17)) &&
    exceeds $((10#$drops)) $((10#$packets)) "$PAST_LOSS_LIMIT" && value=$((10#$decoded - 10#$packets)) && ((${value#-} * 50 < 10#$drops)); then
    CAPTURE_METHOD=pfring
    add_note "Suricata decoded all of capture.kernel_packets, so the drops are not among them. That is how PF_RING counts. With netmap they are packets that could not be sent on; suricata.log would show which it is."
  fi
  # The reader adds them by itself for a method that has its own name for packets.
  [[ ${METHOD["$CAPTURE_METHOD/sum"]-}/${METHOD["$CAPTURE_METHOD/packets"]-} != apart/capture.kernel_packets ]] || STATS_APART=yes number_readings "$1"
}

print_method() { [[ -z $CAPTURE_METHOD ]] || print_record method "$CAPTURE_METHOD"; }
