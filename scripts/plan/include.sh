# The file of settings that Suricata includes, for `plan` and `apply` alike; plan/include.jq writes its keys.
import collect/draft facts/store core/records collect/suricata

# The keys that tune's result asks for. Our file marks them, so that the audit does not advise against them.
MEASURED_KEYS=''

# list_edits PLAN-FILE: the plan's steps in Suricata's configuration, as JSON, each with its `instance`.
list_edits() {
  local name owners=()
  for name in ${MACHINE[captures]-}; do
    use CAPTURE "$name"
    owners+=("$name" "${CAPTURE[suricata]}" "${CAPTURE[interface]}")
  done
  jq '($ARGS.positional | [range(0; length; 3) as $at | {(.[$at]): {instance: .[$at + 1], target: .[$at + 2]}}] | add) as $owners
    | [.steps[] | select(.cost == "restart" and .kind != "environment")
       | . + if .kind == "yaml" or .kind == "cpu-affinity" then {instance: .target} else $owners[.target] end]' \
    --args -- "${owners[@]}" <"$1"
}

# recall_launch: sets `pid`, `start_folder`, `config_file` and LAUNCH for the running instance in use.
recall_launch() {
  pid=${SURICATA[pid]-} start_folder=''
  restore_text config_file "${SURICATA[config_file]-}"
  [[ -n $pid && $config_file == /* ]] && read_arguments "$pid" || return 1
  find_start_folder
}

dump_from_facts() {
  local key value
  for key in ${SURICATA[config_keys]-}; do
    restore_text value "${CONFIG[$key]-}"
    printf '%s = %s\n' "$key" "$value"
  done
}

# render_include INSTANCE EDITS-FILE DUMP-FILE EARLIER-FILE [THEIR-DUMP-FILE [PORT-FILES]]: writes $WORK/include.json
# and $WORK/include.yaml. plan/include.jq explains the arguments.
render_include() {
  local capture ports='' method=$USUAL_METHOD
  use_suricata "$1"
  for capture in ${SURICATA[captures]-}; do
    use CAPTURE "$capture"
    ports+=",\"${CAPTURE[interface]}\"" method=${CAPTURE[method]-$method}
  done
  jq --arg instance "$1" 'map(select(.instance == $instance))' "$2" |
    render plan/include --rawfile dump "$3" --rawfile earlier "$4" --argjson captured "[${ports#,}]" \
      --argjson major "${SURICATA[major]-7}" --rawfile theirs "${5:-$3}" --argjson port_files "${6:-null}" \
      --arg method "$method" --arg list "${METHOD["$method/entries"]-$method}" --arg measured "$MEASURED_KEYS" >"$WORK/include.json" 2>/dev/null && jq -j .yaml "$WORK/include.json" >"$WORK/include.yaml"
}

# include_for_plan INSTANCE EDITS-FILE [EARLIER-FILE]: as render_include, from this machine's Suricata, else
# from the snapshot, else for the stock configuration. Fails with `trouble` set.
include_for_plan() {
  local pid start_folder config_file hidden theirs=''
  use_suricata "$1"
  if [[ -n ${MACHINE[assumed_suricata]-} ]]; then
    : >"$WORK/dump"
  elif [[ -z ${SURICATA[config]-} ]]; then
    trouble="Suricata's configuration could not be read, so its other keys cannot be kept"
    return 1
  elif [[ -n ${OPTION[from]-} ]] || ! recall_launch || ! dump_in_full "$WORK/dump"; then
    dump_from_facts >"$WORK/dump"
  elif [[ -n ${3-} ]] && dump_without "$WORK/dump-theirs" "${3##*/}"; then
    theirs=$WORK/dump-theirs
  fi
  trouble="Suricata's capture or threading section has a form that cannot be copied"
  render_include "$1" "$2" "$WORK/dump" "${3:-/dev/null}" "$theirs" || return 1
  hidden=$(jq -r '.hidden | join(", ")' "$WORK/include.json")
  trouble="the file must repeat $hidden, which a snapshot hides; make the plan on the sensor itself"
  [[ -z $hidden ]]
}

# overriding_argument VARIABLE KIND TARGET KEY VALUE...: what, on Suricata's command line, would defeat the step.
overriding_argument() {
  local _variable=$1 _kind=$2 _override _pattern
  printf -v "$1" ''
  if is_method "$2"; then use_capture "$3" && _kind=entry; else use_suricata "$3"; fi
  shift 3
  while (($# > 1)); do
    case $_kind:$1 in
      yaml:*) _pattern=$1 ;;
      entry:entries | entry:start-with | cpu-affinity:order) _pattern=${METHOD_CALLED[${SURICATA[method]-AF_PACKET}]}'.*' ;;
      entry:*) _pattern=${CAPTURE[entry]-none}.$1 ;;
      *) _pattern='threading.@(set-cpu-affinity|cpu-affinity.*)' ;;
    esac
    for _override in ${SURICATA[overrides]-}; do
      # shellcheck disable=SC2053  # it is a pattern
      [[ $_override != $_pattern ]] || printf -v "$_variable" %s "--set $_override"
    done
    [[ $1 != runmode || ${SURICATA[runmode_argument]-$2} == "$2" ]] || printf -v "$_variable" %s --runmode
    shift 2
  done
  [[ -n ${!_variable} ]]
}
