# Turns data/candidates.tsv, the baseline's logs and the capture's heaviest flows into variants.
import core/words tune/runner

# A log type is worth a try from this part of the logs' bytes on.
COSTLY_LOG_PERCENT=15

# By NAME/FIELD: kind, group, title, caveat, add_rule, disable_sid, and skipped (why).
declare -gA CANDIDATE=() IN_FORCE=()
CANDIDATES=()

# candidate NAME KIND GROUP TITLE CAVEAT
candidate() {
  has "$1" "${CANDIDATES[*]}" || CANDIDATES+=("$1")
  CANDIDATE["$1/kind"]=$2 CANDIDATE["$1/group"]=${3#-} CANDIDATE["$1/title"]=$4 CANDIDATE["$1/caveat"]=${5#-} CANDIDATE["$1/skipped"]=''
}

candidate_rows() { awk '!/^#/ && rows++' "$SCRIPTS/data/candidates.tsv"; }

is_wanted() { [[ -z ${OPTION[only]-} ]] || has "$1" "${OPTION[only]}"; }

# vet_names OPTION MORE-NAMES
vet_names() {
  local name names known
  known="$(candidate_rows | cut -f 1 | uniq | tr '\n' ' ')filter-heaviest only-alert-logs${2:+ $2}"
  option_words names "$1"
  for name in "${names[@]}"; do
    has "$name" "$known" || [[ $name == @(no-+([a-z0-9-])-log|no-rule-+([0-9])) ]] ||
      die "--$1 cannot be '$name'; it takes ${known// /, }, no-TYPE-log or no-rule-SID"
  done
}

read_candidates() {
  local name kind group needs changes title caveat
  read_values_in_force
  while IFS=$'\t' read -r name kind group needs changes title caveat; do
    if ! is_wanted "$name" || [[ -n ${CANDIDATE["$name/met"]-} ]]; then continue; fi
    candidate "$name" "$kind" "$group" "$title" "$caveat"
    needs_are_met && CANDIDATE["$name/met"]=yes && make_variant
  done < <(candidate_rows)
}

# A key under `outputs` has the value of the first output that it stands for, and none where that output is off.
read_values_in_force() {
  local key value matcher=${BASELINE[hyperscan]:+hs}
  # shellcheck disable=SC2016  # jq's
  while IFS=$'\t' read -r key value; do IN_FORCE[$key]=$value; done < <(jq_with_modules -r 'include "parse/output-keys";
    . as $values | to_entries[],
      ([enabled_outputs($values)] | reverse[] | . as $output | {key: "outputs.\(.name).filetype", value: "regular"},
        ($values | to_entries[] | select(.key | startswith($output.key + ".")) | .key |= "outputs.\($output.name)\(.[$output.key | length:])"),
        (enabled_types($values) | {key: "outputs.\($output.name).types.\(.name).enabled", value: "yes"}))
    | [.key, (.value | if . != "1" and is_yes then "yes" else . end)] | @tsv' <"$TUNE/values.json")
  [[ ${IN_FORCE['mpm-algo']-auto} != auto ]] || IN_FORCE['mpm-algo']=${matcher:-ac}
  [[ ${IN_FORCE['spm-algo']-auto} != auto ]] || IN_FORCE['spm-algo']=${matcher:-bm}
  ALLOCATOR=$(grep -aoE -m 1 'lib(tc|je|mi)malloc' "/proc/${PID_OF[baseline0]-0}/maps" 2>/dev/null)
}

skip() { CANDIDATE["$name/skipped"]=$1 && return 1; }

needs_are_met() {
  local need
  for need in $needs; do
    case $need in
      7) ((BASELINE[major] == 7)) || skip 'it is for Suricata 7' ;;
      8) ((BASELINE[major] >= 8)) || skip 'it needs Suricata 8' ;;
      by-name) [[ -n ${OPTION[only]-} ]] || skip "it seldom pays, and is tried only with --only $name" ;;
      hyperscan) [[ -n ${BASELINE[hyperscan]-} ]] || skip 'this Suricata was built without Hyperscan' ;;
      no-hyperscan) [[ -z ${BASELINE[hyperscan]-} ]] || skip 'it is for a Suricata that has no Hyperscan' ;;
      glibc-malloc) [[ -z $ALLOCATOR ]] || skip "Suricata allocates with ${ALLOCATOR#lib}" ;;
      huge-pages) has_huge_pages_on_request || skip 'it needs glibc 2.35, and transparent huge pages set to madvise' ;;
      traffic=*) may_have_traffic "${need#*=}" || skip "the capture has no ${need#*=} traffic" ;;
      *!=*) [[ ${IN_FORCE[${need%%!=*}]-} != "${need#*=}" ]] || skip "${need%%!=*} is ${need#*=}" ;;
      *=*) [[ ${IN_FORCE[${need%%=*}]-} == "${need#*=}" ]] || skip "it needs ${need%%=*} to be ${need#*=}" ;;
    esac || return 1
  done
}

# may_have_traffic PROTOCOL: only where the baseline logs a protocol does it show that there is none.
may_have_traffic() {
  [[ -z ${IN_FORCE["outputs.eve-log.types.$1.enabled"]-} || ! -f $TUNE/logs.tsv ]] || grep -q "^$1"$'\t' "$TUNE/logs.tsv"
}

has_huge_pages_on_request() {
  grep -qsF '[madvise]' "$ROOT/sys/kernel/mm/transparent_hugepage/enabled" &&
    [[ $(getconf GNU_LIBC_VERSION 2>/dev/null) =~ \ 2\.([0-9]+) ]] && ((BASH_REMATCH[1] >= 35))
}

make_variant() {
  local change words=() tunables=${ITS_ENVIRONMENT[GLIBC_TUNABLES]-} list
  read -ra list <<<"$changes"
  for change in "${list[@]}"; do
    case $change in
      preload=*) add_preload "${change#*=}" || return ;;
      tunable=*) change=${change#*=} && [[ :$tunables == *":${change%=*}="* ]] || tunables+=${tunables:+:}$change ;;
      rule=*) add_rule "$(<"$SCRIPTS/data/${change#*=}.rules")" ;;
      *) add_setting || return ;;
    esac
  done
  [[ $tunables == "${ITS_ENVIRONMENT[GLIBC_TUNABLES]-}" ]] || words+=(env GLIBC_TUNABLES "$tunables")
  ((${#words[@]})) || skip 'it is already set' || return
  variant "$name" "${words[@]}"
}

add_setting() {
  local key=${change%%?([<>])=*} value=${change#*=} now wanted output
  output=${key#outputs.} output=outputs.${output%%.*}
  [[ $key != outputs.* || -n ${IN_FORCE["$output.enabled"]-} ]] || skip "the ${output#*.} output is off" || return
  parse_size now "${IN_FORCE[$key]-0}" || now=0
  parse_size wanted "$value" || wanted=0
  case $change in
    *'>='*) ((now < wanted)) ;;
    *'<='*) ((now == 0 || now > wanted)) ;;
    *) [[ ${IN_FORCE[$key]-} != "$value" ]] ;;
  esac || return 0
  ! has "$key" "$COMMAND_LINE_KEYS" || skip "$key is given with --set, which no file can override" || return
  words+=(set "$key" "$value")
}

# It takes the place of another allocator, and leaves other preloaded libraries as they are.
add_preload() {
  local path library libraries
  [[ $1 != "${ALLOCATOR:--}"* ]] || skip 'it is already set' || return
  path=$(ldconfig -p 2>/dev/null | awk -v name="$1.so." 'index($1, name) == 1 && !found++ { print $NF }')
  [[ -n $path ]] || skip "$1 is not installed" || return
  IFS=': ' read -ra libraries <<<"${ITS_ENVIRONMENT[LD_PRELOAD]-}"
  for library in "${libraries[@]}"; do [[ $library == *malloc* ]] || path+=:$library; done
  words+=(env LD_PRELOAD "$path")
}

add_rule() {
  local file=${RULES%/*}/suritune-$name.rules
  ! grep -qxF -- "$1" "$RULES" || return 0
  { cat -- "$RULES" && printf '%s\n' "$1"; } >"$file" || die "cannot write to $WORK"
  CANDIDATE["$name/add_rule"]=$1
  words+=(rules "$file")
}

offer_filter() {
  [[ -n ${PCAP[heavy_filter]-} ]] && is_wanted filter-heaviest || return 0
  candidate filter-heaviest trade-off - 'Filter out the heaviest flows before capture' "${PCAP[heavy_gives_up]}"
  variant filter-heaviest filter "${PCAP[heavy_filter]}"
  # Suricata spins for a minute on a file in which no packet passes the filter.
  (($(jq '[.flows[] | select(.filter).packets] | add' "$TUNE/flows.json") < PCAP[packets])) ||
    CANDIDATE["filter-heaviest/skipped"]='the capture has no other traffic'
}

offer_logs() {
  local type bytes total=0 name key changes all=''
  while read -r type _ bytes; do ((total += bytes)); done <"$TUNE/logs.tsv"
  for key in "${!IN_FORCE[@]}"; do
    [[ $key != outputs.eve-log.types.!(+([0-9])*|alert|drop|stats|*.*).enabled ]] || all+="$key=no "
  done
  name=only-alert-logs changes=$all
  if is_wanted "$name" && [[ -n $all ]]; then
    candidate "$name" trade-off - 'Log only alerts to EVE' \
      'EVE has no records of flows, files or protocols, so nothing shows what a host did before or after an alert.'
    make_variant
  fi
  while read -r type _ bytes; do
    # Two types of EVE go by another name in the configuration.
    type=${type/#fileinfo/files} type=${type//_/-} name=no-${type%-log}-log
    [[ $type == *-log ]] && key=outputs.$type.enabled || key=outputs.eve-log.types.$type.enabled
    [[ $type != @(alert|drop|stats) && ${IN_FORCE[$key]-} == yes && -z ${CANDIDATE["$name/kind"]-} ]] || continue
    is_wanted "$name" || continue
    [[ -n ${OPTION[only]-} ]] || ((100 * bytes >= COSTLY_LOG_PERCENT * total)) || continue
    candidate "$name" trade-off - "Write no ${type%-log} records" \
      "There are no ${type%-log} records to search after an incident. Rules see as much as before."
    changes=$key=no
    make_variant
  done < <(sort -k 3,3nr "$TUNE/logs.tsv")
}

# offer_rule VARIANT SID MESSAGE: a variant that was measured without one rule becomes a trade-off.
offer_rule() {
  candidate "no-rule-$2" trade-off - "Disable rule $2" "Nothing alerts on what this rule finds: $3"
  CANDIDATE["no-rule-$2/disable_sid"]=$2 CANDIDATE["no-rule-$2/variant"]=$1
}
