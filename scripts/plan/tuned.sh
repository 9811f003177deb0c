# --tuned: the steps that a result of `suritune tune` asks for. Their ids are tune.NAME.
import advice/bypass advice/resize collect/suricata-allocator core/input plan/asked plan/include

TUNED_NOTES=()

# Leaves the vetted result in $WORK/tuned.json, and gives it as one line in OPTION[tuned].
read_tuned() {
  local file=${OPTION[tuned]-} text found
  if [[ -z $file ]]; then
    [[ -z ${OPTION[with]-}${OPTION['accept-lost-alerts']-} ]] && ! has tune "${OPTION[only]-}" && return
    usage_error '--with, --accept-lost-alerts and --only tune go with --tuned'
  fi
  ! why_unreadable text "$file" || die "$file: $text"
  [[ ! -d $file ]] || die "$file: it is a directory"
  as_text text "$file" || die "$file: $text"
  ! is_too_large "$text" || die "$file: it is larger than $TEXT_MOST_MIB MiB, so it is not a result of 'suritune tune'"
  render plan/tuned-result --raw-input --slurp --rawfile table "$SCRIPTS/data/candidates.tsv" --arg with "${OPTION[with]-}" \
    --arg accepted "${OPTION['accept-lost-alerts']-}" <"$text" >"$WORK/tuned.json"
  IFS= read -r found <"$WORK/tuned.json"
  [[ $found == '{'* ]] || die "${OPTION['tuned.from']-$file}: $found"
  OPTION[tuned]=$found
  mapfile -t TUNED_NOTES < <(render plan/tuned-notes <"$WORK/tuned.json")
}

# tuned_major VARIABLE: the major version of the Suricata that was measured. Fails without --tuned.
tuned_major() { [[ ${OPTION[tuned]-} =~ \"suricata_version\":\"([0-9]+) ]] && printf -v "$1" %s "${BASH_REMATCH[1]}"; }

print_tuned_steps() {
  local instance capture major line fields instances=()
  tuned_major major || return 0
  for capture in ${MACHINE[captures]}; do
    fact instance CAPTURE "$capture" suricata && ! has "$instance" "${instances[*]}" && instances+=("$instance")
  done
  for instance in "${instances[@]}"; do
    use_suricata "$instance"
    [[ ${SURICATA[major]-$major} == "$major" ]] ||
      die "tune measured Suricata $major, and this plan is for Suricata ${SURICATA[major]}" \
        "their keys and speeds differ, so run 'suritune tune' again with this version"
    dump_from_facts >"$WORK/tuned-dump"
    while IFS=$'\t' read -ra fields; do
      print_asked "tune.${fields[0]}" "$instance" 'Take what tune measured' "${fields[1]}" want_tuned "${fields[@]:2}"
    done < <(render plan/tuned-steps --rawfile table "$SCRIPTS/data/candidates.tsv" --rawfile dump "$WORK/tuned-dump" <"$WORK/tuned.json")
  done
  for line in "${TUNED_NOTES[@]}"; do print_record note "$line"; done
}

# want_tuned 'KIND KEY SIGN VALUE'...: for the instance `subject`, those that do not hold yet.
want_tuned() {
  local change kind key sign value values=() variables=()
  for change; do
    read -r kind key sign value <<<"$change"
    if [[ $kind == environment ]]; then
      allocator_has "${SURICATA[allocator]-}" "$value" || variables+=("$key" "$value")
    elif ! tuned_key_holds; then
      values+=("$key" "$value")
    fi
  done
  [[ ${values[*]} != *prealloc* && ${values[*]} != *flow.* ]] || fit_tuned_tables
  for ((change = 0; change < ${#values[@]}; change += 2)); do MEASURED_KEYS+=" ${values[change]}"; done
  [[ $id != tune.bypass-quic ]] || want_quic_rule
  ((${#advice[@]} == 0)) || TUNED_NOTES+=("${id#tune.} is left to you: ${advice[*],}")
  want yaml "$subject" "${values[@]}"
  want environment "$subject" "${variables[@]}"
}

# A size that tune raises is never lowered here, nor the other way round. A limit of 0 is none.
tuned_key_holds() {
  local now wanted
  [[ $sign != = ]] || { [[ ${CONFIG[$key]-} == "$value" ]] && return; } || return 1
  parse_size now "${CONFIG[$key]-0}" && parse_size wanted "$value" || return 1
  if [[ $sign == '>=' ]]; then ((now >= wanted)); else ((now > 0 && now <= wanted)); fi
}

# tune measures one worker. Here each worker preallocates, and the plan's own load may need larger tables still.
fit_tuned_tables() {
  local key wanted size
  local -A asked
  pairs_into asked "${values[@]}"
  size_sensor
  count_memory "$subject"
  for key in "${!asked[@]}"; do
    [[ -n ${VALUE[$key]-} ]] || continue
    parse_size wanted "${asked[$key]}"
    size=${CHOSEN["$subject/$key"]}
    [[ ${OPTION[only]-} == tune ]] || ((size <= wanted)) || wanted=$size asked[$key]=$size
    VALUE[$key]=$wanted
  done
  count_preallocation "${SIZING["$subject/workers"]}"
  for key in flow.memcap stream.memcap stream.reassembly.memcap; do
    if crowded "$key" 50; then
      aim_for size "${PREALLOCATED[$key]}"
      VALUE[$key]=$((size > ${CHOSEN["$subject/$key"]} ? size : ${CHOSEN["$subject/$key"]})) asked[$key]=raised
    fi
    [[ -z ${asked[$key]-} ]] || size_for_yaml "asked[$key]" "${VALUE[$key]}"
  done
  values=()
  for key in "${MEMCAPS[@]}" "${FLOW_TABLE_KEYS[@]}"; do [[ -z ${asked[$key]-} ]] || values+=("$key" "${asked[$key]}") && unset "asked[$key]"; done
  for key in "${!asked[@]}"; do values+=("$key" "${asked[$key]}"); done
}
