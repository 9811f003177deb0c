# The rules of the instance $pid, into $folder/rules as KEY=NUMBER. No name or text of a rule is kept.
#   written    seconds since the largest rule file was written; a small local file says nothing of the main set
#   changed    seconds since any rule file was
#   loaded     seconds since Suricata last loaded its rules
#   in_files   how many rules the files hold, where one of them is newer than that load

# The instance's rule files, and when the newest was written.
RULE_FILES=() RULES_CHANGED_AT=0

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
  local names=() name path time written=''
  RULE_FILES=() RULES_CHANGED_AT=0
  [[ -n ${LAUNCH[only_rules]-} ]] || list_rule_files names "$1"
  for name in "${names[@]}" "${LAUNCH[only_rules]-${LAUNCH[more_rules]-}}"; do
    locate path "$name" "$start_folder" && add_matches RULE_FILES "$path"
  done
  ((${#RULE_FILES[@]})) || return 0
  while read -r _ time; do
    : "${written:=$time}"
    ((time <= RULES_CHANGED_AT)) || RULES_CHANGED_AT=$time
  done < <(stat --dereference --format='%s %Y' -- "${RULE_FILES[@]}" 2>/dev/null | sort -rn)
  describe_rules written "$written"
  describe_rules changed "${written:+$RULES_CHANGED_AT}"
}

# count_rule_lines FILE...: as Suricata reads them. It passes over a line that starts with a space, as over a comment.
count_rule_lines() {
  # shellcheck disable=SC2016  # awk's
  timeout 10 awk 'FNR == 1 { continued = 0 } !continued && /^([#\t\r ]|$)/ { next }
    { rules += !continued; continued = /\\[\t\r ]*$/ } END { print rules + 0 }' "$@" 2>/dev/null </dev/null
}

# read_rule_statistics VARIABLE: the members of detect.engines in the newest statistics, as JSON text.
read_rule_statistics() {
  local _found='' _members='"last_reload":[^}]*'
  local -A PROBLEM=()
  import collect/counters-sources
  if fetch_reading socket; then
    _found=$(grep -aoE "$_members" "$WORK/answer")
  elif fetch_reading eve; then
    _found=$(timeout 10 tac -- "${SURICATA_EVE_LOG[$pid]}" 2>/dev/null | grep -aoE -m 1 "$_members")
  fi
  printf -v "$1" %s "$_found"
}

# date_rule_load STATISTICS
date_rule_load() {
  local loaded count
  [[ $1 =~ \"last_reload\":\ ?\"([0-9T:.+-]+)\" ]] || return 0
  loaded=$(date -d "${BASH_REMATCH[1]}" +%s 2>/dev/null)
  # An engine that has loaded nothing yet gives the start of 1970.
  [[ $loaded == [1-9]*([0-9]) ]] || return 0
  describe_rules loaded "$loaded"
  ((RULES_CHANGED_AT > loaded)) && count=$(count_rule_lines "${RULE_FILES[@]}") || return 0
  echo "in_files=$count" >>"$folder/rules"
}

# describe_rules KEY TIME
describe_rules() {
  local now
  printf -v now '%(%s)T' -1
  [[ $2 != +([0-9]) ]] || printf '%s=%s\n' "$1" $((now > $2 ? now - $2 : 0)) >>"$folder/rules"
}
