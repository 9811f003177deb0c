# Facts about a Suricata that is not running: what this machine's would make of a configuration file, if it
# were started with a bare --af-packet. Suricata reads the file, and the usual parser reads Suricata's dump.
import collect/collect collect/rules facts/store model/methods/af-packet

UNSTARTED_SECONDS=30

# read_unstarted FILE [MTU]
read_unstarted() {
  local file=$1 capture cpus
  [[ -e $file ]] || die "$file: no such file"
  [[ -f $file ]] || die "$file: not a regular file"
  [[ -r $file ]] || die "$file: permission denied"
  [[ -s $file ]] || die "$file: the file is empty"
  hash suricata 2>/dev/null || die '--config needs Suricata itself to read the file, and it is not installed'
  snapshot_unstarted "$file"
  read_facts machine topology suricata
  [[ -n ${MACHINE[captures]-} ]] || die "$file: it has no af-packet entry that names an interface"
  use_suricata "${MACHINE[suricatas]}"
  SURICATA[unstarted]=yes
  count_listed_rules
  [[ -n $2 ]] || add_note 'The MTU is taken to be 1500; --mtu gives another.'
  cpus=$(getconf _NPROCESSORS_ONLN)
  for capture in ${MACHINE[captures]}; do
    set_fact PORT "$capture" mtu "${2:-1500}"
    use_capture "$capture"
    predict_threads "$cpus"
  done
  [[ ${CONFIG[runmode]-} != autofp ]] || SURICATA[runmode]=autofp SURICATA[threads_workers]=$cpus
}

# The rules in the files that the configuration names. Their number is not known unless all can be read.
count_listed_rules() {
  local names name files=() before count
  list_rule_files names "$WORK/dump"
  for name in "${names[@]}"; do
    before=${#files[@]}
    add_matches files "$name"
    ((${#files[@]} > before)) || return 0
  done
  # shellcheck disable=SC2016  # awk's
  count=$(timeout "$UNSTARTED_SECONDS" cat -- /dev/null "${files[@]}" 2>/dev/null |
    awk '!continued && $1 ~ /^[a-z]/ { rules++ } { continued = /\\\r?$/ } END { print rules + 0 }') || return 0
  # With no file named, the rules come from the command line.
  ((${#files[@]} == 0)) || SURICATA[rules_loaded]=$count
}

snapshot_unstarted() {
  local folder why
  make_work_folder
  SNAPSHOT=$WORK/snapshot folder=$WORK/snapshot/commands/suricata/1
  mkdir -p -- "$folder" || die "cannot write to $WORK"
  if ! (timeout "$UNSTARTED_SECONDS" suricata --dump-config -c "$1" </dev/null && exit) >"$WORK/dump" 2>"$WORK/error"; then
    why=$(grep -ahE -m 1 '^(E|Error): |<Error>' "$WORK/error" "$WORK/dump") why=${why%%$'\n'*}
    die "$1: Suricata cannot read it${why:+: ${why::200}}"
  fi
  KEPT=$folder/dump-config awk -f "$SCRIPTS/collect/suricata-config.awk" "$WORK/dump" >/dev/null
  record suricata/1/build-info timeout "$UNSTARTED_SECONDS" suricata --build-info
  echo 1 >"$folder/../instances"
  echo method=AF_PACKET >"$folder/process"
  import collect/machine
  collect_machine
}

# predict_threads ONLINE-CPUS: for the capture in use. A repeated entry starts another batch of workers.
predict_threads() {
  local threads=${CAPTURE[threads]-} pending
  if [[ ${CONFIG[runmode]-} == single ]]; then
    threads=1
  elif [[ -z $threads && ${CAPTURE[cluster_type]} == cluster_@(flow|qm) ]]; then
    threads=$1
    add_note "${CAPTURE[interface]} has no thread count, so it is given one for each of this machine's $1 CPUs."
  elif ((${threads:=1} > $1)); then
    add_note "${CAPTURE[interface]} is counted with the $threads threads that it asks for; on this machine's $1 CPUs, Suricata may start fewer."
  fi
  CAPTURE[threads]=$threads CAPTURE[batches]=${CAPTURE[entries]}
  if [[ ${CONFIG[runmode]-workers} != workers && ${CAPTURE[tpacket]-} == 3 ]] && is_written tpacket-v3; then
    # Other run modes are refused the TPACKET v3 that they ask for.
    CAPTURE[tpacket]=2
    parse_size 'CAPTURE[block_size]' "${CONFIG["${CAPTURE[entry]}.v2-block-size"]-}" || unset 'CAPTURE[block_size]'
  fi
  parse_size pending "${CONFIG['max-pending-packets']-}" || pending=1024
  ((${CAPTURE[ring_size]-$pending} * threads >= pending)) || CAPTURE[ring_size]=$((pending / threads + 1))
}
