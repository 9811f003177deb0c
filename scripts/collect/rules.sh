# How old the rules of the instance $pid are, into $folder/rules as KEY=SECONDS. No name or text of a rule is kept.
#   written   since the largest rule file was written; a small local file says nothing of the main set
#   loaded    since Suricata last loaded its rules

# A process this young loaded its rules lately, and need not be asked when.
RECENT_START_SECONDS=86400

# list_rule_files ARRAY DUMP: the paths that a `suricata --dump-config` names. Any may be a pattern.
list_rule_files() {
  mapfile -t "$1" < <(awk '
    { value = substr($0, length($1) + 4) }
    $1 == "default-rule-path" { folder = value "/" }
    $1 ~ /^rule-files\.[0-9]+$/ { file[++files] = value }
    END { for (i = 1; i <= files; i++) print (file[i] ~ /^\// ? "" : folder) file[i] }' "$2")
}

# add_matches ARRAY PATTERN: the regular files that it names.
add_matches() {
  local -n _files=$1
  local _file IFS=
  for _file in $2; do [[ ! -f $_file ]] || _files+=("$_file"); done
}

# date_rule_files DUMP
date_rule_files() {
  local names=() name path files=() written
  [[ -n ${LAUNCH[only_rules]-} ]] || list_rule_files names "$1"
  for name in "${names[@]}" "${LAUNCH[only_rules]-${LAUNCH[more_rules]-}}"; do
    locate path "$name" "$start_folder" && add_matches files "$path"
  done
  ((${#files[@]})) || return 0
  read -r _ written < <(stat --dereference --format='%s %Y' -- "${files[@]}" 2>/dev/null | sort -rn)
  describe_rules written "$written"
}

# search_statistics PATTERN: matches it against the newest statistics, into BASH_REMATCH.
search_statistics() {
  local found=''
  local -A PROBLEM=()
  import collect/counters-sources
  if fetch_reading socket; then
    found=$(grep -aoE "$1" "$WORK/answer")
  elif fetch_reading eve; then
    found=$(timeout 10 tac -- "${SURICATA_EVE_LOG[$pid]}" 2>/dev/null | grep -aoE -m 1 "$1")
  fi
  [[ $found =~ $1 ]]
}

date_rule_load() {
  local now
  printf -v now '%(%s)T' -1
  [[ -z $STARTED_AT ]] || ((now - STARTED_AT > RECENT_START_SECONDS)) || return 0
  ! search_statistics '"last_reload": ?"([0-9T:.+-]+)"' || describe_rules loaded "$(date -d "${BASH_REMATCH[1]}" +%s 2>/dev/null)"
}

# describe_rules KEY TIME
describe_rules() {
  local now
  printf -v now '%(%s)T' -1
  [[ $2 != +([0-9]) ]] || printf '%s=%s\n' "$1" $((now > $2 ? now - $2 : 0)) >>"$folder/rules"
}
