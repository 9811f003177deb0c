# A pasted suricata.yaml or --dump-config, as the configuration of the one Suricata. It comes from another machine,
# so nothing of this one joins it: not the files that it includes, its rules, the CPUs or this Suricata's build.
import core/methods parse/suricata

YAML_SECONDS=30
YAML_MOST_BYTES=$((2 << 20))

place_config() {
  local kind=dump-config dump=$SNAPSHOT/pasted/dump-config folder=$SNAPSHOT/commands/suricata/0 found=''
  [[ -s $dump ]] || kind=yaml
  [[ -s $SNAPSHOT/pasted/$kind ]] || return 0
  if grep -qs '[1-9]' "$SNAPSHOT/commands/suricata/instances"; then
    left_out "$kind" "the running Suricata's own configuration is used"
    return
  fi
  if [[ $kind == yaml ]]; then
    dump=$WORK/pasted-dump
    dump_pasted_yaml || return 0
  elif [[ -s $SNAPSHOT/pasted/yaml ]]; then
    left_out yaml 'the output of --dump-config is used instead'
  fi
  mkdir -p -- "$folder"
  KEPT=$folder/dump-config awk -f "$SCRIPTS/collect/suricata-config.awk" "$dump" >/dev/null
  [[ -s $folder/dump-config ]] || { left_out "$kind" 'it contains no settings' && return; }
  echo 0 >"$folder/../instances"
  describe_pasted_config >>"$folder/process"
  EVENTS=$SNAPSHOT/pasted/events awk -f "$SCRIPTS/collect/home-net.awk" "$dump" >"$folder/home-net"
}

# Writes $dump, and sets `found` to the words of yaml.awk.
dump_pasted_yaml() {
  if ! hash suricata 2>/dev/null; then
    left_out yaml "reading it needs Suricata, which is not installed here; give the output of 'suricata --dump-config' instead"
    return 1
  fi
  : >"$WORK/yaml-found"
  head -c "$YAML_MOST_BYTES" -- "$SNAPSHOT/pasted/yaml" | tr -d '\0' |
    LC_ALL=C LINES=$WORK/yaml-lines FOUND=$WORK/yaml-found awk -f "$SCRIPTS/collect/pasted/yaml.awk" >"$WORK/pasted.yaml"
  found=$(<"$WORK/yaml-found")
  if ! (ulimit -c 0 && cd "$WORK" && timeout "$YAML_SECONDS" suricata --dump-config -c pasted.yaml && exit) </dev/null >"$dump" 2>"$WORK/error"; then
    report_bad_yaml
    return 1
  fi
  [[ $found != *include* ]] || : >"$SNAPSHOT/pasted/unread-includes"
}

# A fragment may have been broken by pasting, so only a file with its header is held to be at fault.
report_bad_yaml() {
  local why line='' text=''
  why=$(grep -ahE -m 1 '^(E|Error): |<Error>' "$WORK/error" "$dump") why=${why%%$'\n'*}
  # Suricata counts these lines from 0.
  if [[ $why =~ configuration\ file\ at\ line\ ([0-9]+):\ (.*) ]]; then
    why=${BASH_REMATCH[2]} line=$(head -n $((BASH_REMATCH[1] + 1)) "$WORK/yaml-lines" | tail -n 1)
    read -r text < <(sed -n "$((BASH_REMATCH[1] + 1))p" "$WORK/pasted.yaml")
  fi
  left_out yaml "Suricata cannot read it${line:+ at line $line}${text:+ (${text::60})}${why:+: ${why::200}}"
  [[ -z $line || $found != *header* ]] ||
    echo "Error: conf-yaml-loader: Failed to parse configuration file at line $((line - 1)): $why" >>"$SNAPSHOT/pasted/suricata-log"
}

# The stock file has a section for every method, and the command line chooses among them.
describe_pasted_config() {
  local sections name whole=yes
  sections=" $(cut -d ' ' -f 1 "$folder/dump-config" | cut -d . -f 1 | uniq | tr '\n' ' ')"
  for name in "${METHOD_NAMES[@]}"; do
    [[ $sections != *" $name "* ]] || { echo "method=${METHOD["$name/title"]}" && break; }
  done
  for name in vars outputs logging app-layer stream; do [[ $sections == *" $name "* ]] || whole=no; done
  [[ $found != *include* ]] || whole=no
  echo "config_whole=$whole"
}
