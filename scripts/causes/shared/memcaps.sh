# What the causes of drops.memcaps share, for the Suricata in use.
import model/memcap-hits advice/loss advice/resize causes/shared/filling

# detect_memcap CAP WHOLE NOUN [SEVERE]: WHOLE counts what the memcap is for. It fails whatever the share where SEVERE is 1.
detect_memcap() {
  local lost=${COUNTER["lost/$1"]-0} surely='' size
  memcap_reached "$1" || return 0
  REACHED+=("$1")
  show_growth text "$1"
  share_of share "$lost" "$2" "$3"
  [[ $certainty == certain ]] || surely='probably '
  memcap_in_force size "$1"
  text="$1${size:+ ($size)} was ${surely}reached: $text"
  [[ -z $3 ]] || ((lost == 0 || $2 == 0)) || text+=", which cost $share"
  if exceeds "$lost" "$2" "$LOSS_LIMIT" || ((${4-0})); then unmet "$text"; else caution "$text"; fi
  explain_filling "$1"
}

# Those that were just detected get the size for this load, or else twice the present one where RAM allows.
raise_memcaps() {
  local cap now size values=()
  size_sensor
  use_suricata "$subject"
  for cap in "${REACHED[@]}"; do
    now=${NOW["$subject/$cap"]-0} size=${CHOSEN["$subject/$cap"]-0}
    if ((size <= now && now)); then
      draw "$now" "${CLAIM_DRAWS["$subject/$cap"]-machine=1}"
      ! within "$FIT_PERCENT" "${!POOL_RAM[*]}" || size=$((2 * now))
    fi
    if ((size > now)); then
      # defrag.max-frags is a count, and takes no unit.
      [[ $cap != *memcap ]] || size_for_yaml size "$size"
      values+=("$cap" "$size")
    elif ((now)); then
      advise "There is no RAM to raise $cap. Add some, or shorten the flow timeouts and stream.reassembly.depth."
    else
      advise "Double $cap in ${SURICATA[edit_in]-suricata.yaml}, and restart Suricata."
    fi
  done
  want_in_file "$subject" "${values[@]}"
  REACHED=() RAISED+=("${values[@]}")
}
