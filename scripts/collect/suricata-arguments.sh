# Reads a Suricata's command line as its getopt_long does.
import core/methods core/words parse/suricata

# `=` takes a value, `?` may have one after an equals sign. An abbreviation stands for the first that it begins.
SURICATA_OPTIONS='unix-socket? pfring-cluster-id= pfring-cluster-type= erf-in= capture-plugin= capture-plugin-args=
  runmode= set= include= pidfile= user= group= data-dir= reject-dev= pcap-buffer-size= disable-detection
  dump-config dump-features build-info engine-analysis list-keywords? list-runmodes list-app-layer-protos
  list-app-layer-hooks list-app-layer-frames list-unittests unittest-filter= help firewall firewall-rules-exclusive=
  pcap-file-buffer-size='
SURICATA_SHORT_OPTIONS_WITH_VALUE=clrsSUFk

declare -gA LAUNCH=() METHOD_OF_OPTION=()

add_method_options() {
  local name option options long=''
  for name in "${METHOD_NAMES[@]}"; do
    read -ra options <<<"${METHOD["$name/options"]}"
    for option in "${options[@]}"; do
      METHOD_OF_OPTION[${option%[=?]}]=$name
      if [[ $option == ?= ]]; then SURICATA_SHORT_OPTIONS_WITH_VALUE+=${option%=}; else long+="$option "; fi
    done
  done
  SURICATA_OPTIONS=$long$SURICATA_OPTIONS
}
add_method_options

# read_arguments PID: fills LAUNCH (method, interfaces, config_file, log_folder, runmode, filter, detection,
# daemon), and the arrays LAUNCH_SETS and LAUNCH_INCLUDES. Fails unless the process captures live traffic.
read_arguments() {
  local words at word
  LAUNCH=() LAUNCH_SETS=() LAUNCH_INCLUDES=()
  mapfile -d '' words 2>/dev/null <"$ROOT/proc/$1/cmdline" || return 1
  for ((at = 1; at < ${#words[@]}; at++)); do
    word=${words[at]}
    case $word in
      --)
        [[ -z ${words[at + 1]-} ]] || LAUNCH[filter]=yes
        break
        ;;
      --*) read_long_option ;;
      -?*) read_short_options ;;
      ?*) LAUNCH[filter]=yes ;;
    esac
  done
  [[ -n ${LAUNCH[method]-} && -z ${LAUNCH[offline]-} ]]
}

read_long_option() {
  local name=${word%%=*} known=" ${SURICATA_OPTIONS//$'\n'/} " value=''
  name=${name#--}
  [[ $name == +([a-z-]) ]] || return 0
  [[ $known =~ \ ($name)([=?]?)\  || $known =~ \ (${name}[a-z-]*)([=?]?)\  ]] || return 0
  if [[ $word == *=* ]]; then
    value=${word#*=}
  elif [[ ${BASH_REMATCH[2]} == = ]]; then
    value=${words[++at]-}
  fi
  take_option "${BASH_REMATCH[1]}" "$value"
}

read_short_options() {
  local letter
  while word=${word:1} && [[ -n $word ]]; do
    letter=${word::1}
    [[ $letter == [A-Za-z] ]] || continue
    if [[ $SURICATA_SHORT_OPTIONS_WITH_VALUE == *"$letter"* ]]; then
      take_option "$letter" "${word:1}"
      return
    fi
    take_option "$letter" ''
  done
}

take_option() {
  local value=$2 chosen=${METHOD_OF_OPTION[$1]-}
  [[ -n $value || $1 != ["$SURICATA_SHORT_OPTIONS_WITH_VALUE"] ]] || value=${words[++at]-}
  # -i names a port, and chooses a method only where no other option has.
  [[ -z $chosen || $1 == i && -n ${LAUNCH[method]-} ]] || LAUNCH[method]=${METHOD["$chosen/title"]}
  # A value is kept only where the method has a parser that takes it for a port.
  ! has "$chosen" "$PARSED_METHODS" || LAUNCH[interfaces]+=${value:+ $value}
  case $1 in
    capture-plugin) LAUNCH[method]="the ${value//[^A-Za-z0-9_-]/} plugin" ;;
    [rTVhu] | erf-in | dump-* | list-* | build-info | engine-analysis | help) LAUNCH[offline]=yes ;;
    c) LAUNCH[config_file]=$value ;;
    l) LAUNCH[log_folder]=$value ;;
    S) LAUNCH[only_rules]=$value ;;
    s) LAUNCH[more_rules]=$value ;;
    D) LAUNCH[daemon]=yes ;;
    F) LAUNCH[filter]=yes ;;
    runmode) LAUNCH[runmode]=$value ;;
    disable-detection) LAUNCH[detection]=no ;;
    set) LAUNCH_SETS+=("$value") ;;
    include) LAUNCH_INCLUDES+=("$value") ;;
    k) [[ $value != none ]] || LAUNCH_SETS+=(stream.checksum-validation=no) ;;
  esac
}
