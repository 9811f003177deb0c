# Runs the causes. Each file in causes/ is one, named as in the JSON of `drops`, and may set:
#   title, certainty     certain, likely or possible. `detect` may change both.
#   reported_by          the recommendation whose `find_causes` calls its `detect`, and then its `remedy`
#   shown_by             a recommendation whose own failure proves it, and gives its evidence and its remedy
#   about                with neither of those: machine, suricata, capture or port. `diagnose` and `drops` try it on each
#   question             what it answers: start, alerts, ips or config; by default loss
#   signs                the messages and counters that show it, word for word, for the manual's page of symptoms
#   order                its place in that finding, and among causes that cost the same; no two share one
#   stage                whose loss ranks it; where no counter measures it, typical_percent of traffic does
#   proves_loss=yes      packets are lost even where it is only possible, so it is not ranked as harmless
#   explains             causes whose evidence it absorbs; confirmed_by, causes or checks that make it certain
#   needs, methods       the facts without which it is not tried, and the capture methods that it is about
#   only_on=sensor       statistics alone cannot show it; only_in=drops, `check` does not tell it
#   only_in=diagnose     it loses no packet and may be meant, so `drops` does not tell it either
# `detect` uses the words of advice/verdict.sh, or `evidence` where it only says why one that it `explains` happens.
import advice/loss advice/verdict

# Each cause, at the index of its `order`; and by recommendation, those that it reports.
ALL_CAUSES=()
declare -gA CAUSES_OF=()

# with_cause NAME COMMAND...: runs it beside the cause's variables and functions.
with_cause() {
  local cause=$1 title certainty order reported_by='' shown_by='' stage='' typical_percent='' proves_loss='' only_on='' only_in=''
  local about=${about-} question=loss signs=() explains=() confirmed_by=() needs=() methods=() share text
  # shellcheck disable=SC2317 # unless the cause has its own
  remedy() { :; }
  source "$SCRIPTS/causes/$1.sh"
  "${@:2}"
}

# An audit tries few of the causes, so it loads only their libraries here.
list_causes() {
  local order reporter name
  while read -r order reporter name; do
    if [[ $order == import ]]; then import "$reporter"; else ALL_CAUSES[order]=$name CAUSES_OF[$reporter]+=" $name"; fi
  done < <(awk -F = 'FNR == 1 { name = FILENAME; gsub(/^.*\/|\.sh$/, "", name) }
    /^import / { for (at = split($0, words, " "); at > 1; at--) if (!seen[words[at]]++) print "import", words[at] }
    $1 == "order" { order[name] = $2 }
    $1 == "reported_by" { reporter[name] = $2 }
    $1 == "shown_by" && (!(name in reporter) || reporter[name] ~ /^causes/) { reporter[name] = "none" }
    $1 == "about" && !(name in reporter) { reporter[name] = "causes." $2 }
    END { for (name in order) print order[name], reporter[name], name }' "$SCRIPTS"/causes/*.sh | sort -n)
}

# For a recommendation's `judge`: gives it the verdict, the finding and the fix of each of its causes that is found.
find_causes() {
  local _name _quoted=''
  FOUND_CAUSES=()
  for _name in ${CAUSES_OF[$id]}; do with_cause "$_name" try_cause; done
}

# was_found CAUSE...: whether one of these was, earlier in this recommendation.
was_found() {
  local _each
  for _each; do ! has "$_each" "${FOUND_CAUSES[*]}" || return 0; done
  return 1
}

evidence() { was_found "${explains[@]}" && _evidence=$1; }

# ask_for COMMAND WHAT-IT-WOULD-SHOW: `diagnose` prints it, as the way to decide what the evidence does not.
ask_for() { [[ -z ${DIAGNOSING-} ]] || print_record ask "${cause-}" "$1" "$2"; }

try_cause() {
  local _verdict=$verdict _found=$found _causes=("${causes[@]}") _advice=("${advice[@]}") _steps=("${steps[@]}") _evidence='' _own
  [[ -z $only_on ]] || ! from_statistics || return 0
  [[ $only_in != diagnose || $COMMAND == diagnose ]] || return 0
  has_facts "${needs[@]}" || return 0
  verdict='' found='' causes=() advice=() steps=()
  if need_method; then detect; else verdict=''; fi
  if [[ $verdict == @(warn|fail) || -n $_evidence ]]; then
    FOUND_CAUSES+=("$cause")
    remedy
    [[ -z ${DIAGNOSING-} ]] || print_cause
  fi
  _own=("$verdict" "$found") verdict=$_verdict found=$_found
  if [[ -z $_evidence ]]; then
    [[ -z ${_own[0]} ]] || conclude "${_own[@]}"
    causes=("${_causes[@]}" "${causes[@]}") advice=("${_advice[@]}" "${advice[@]}") steps=("${_steps[@]}" "${steps[@]}")
  elif [[ -z $_quoted$only_in ]]; then
    # The finding quotes the likeliest explanation, and takes its remedy alone.
    _quoted=yes found+=": $_evidence"
  else
    causes=("${_causes[@]}") advice=("${_advice[@]}") steps=("${_steps[@]}")
  fi
}

has_facts() {
  local _need
  for _need; do
    local -n _table=${_need%%.*}
    [[ -z ${_table[${_need#*.}]+set} ]] || continue
    [[ -z ${DIAGNOSING-} ]] || print_record lacks "${cause-}" "$_need"
    return 1
  done
}

# diagnose/rank.jq reads these.
print_cause() {
  print_record cause "$cause" "$id" "$subject" "${verdict:-$_verdict}" "${_evidence:-$found}" "$title" "$certainty" \
    "${_evidence:+explaining}" "${causes[*]}" "${advice[@]}"
  ((${#steps[@]} == 0)) || printf 'cause-%s\n' "${steps[@]}"
}

list_causes
