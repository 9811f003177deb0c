# Runs the causes. Each file in causes/ is one, named as in the JSON of `drops`. It opens with `cause TITLE TRAIT...`:
#   certain, likely or possible   `detect` may change `certainty`, and `title` too
#   order=N                       its place in a finding, and among causes that cost the same; no two share one
#   stage=NAME                    whose loss ranks it; where no counter measures it, typical_percent=N of traffic does
#   answers-start, -alerts, -ips  its question, by default loss. A Suricata that does not start loses 100%
#   per-suricata, -capture, -port what `diagnose` and `drops` try it on, if no recommendation has it; by default the machine
#   method=NAME                   a capture method that it is about
#   proves-loss                   packets are lost even where it is only possible, so it is not ranked as harmless
#   sensor-only                   statistics alone cannot show it
#   drops-only                    `check` does not tell it
#   diagnose-only                 it loses no packet and may be meant, so `drops` does not tell it either
# It may then set:
#   reported_by   the recommendation whose `find_causes` calls its `detect`, and then its `remedy`
#   shown_by      a recommendation whose own failure proves it, and gives its evidence and its remedy
#   signs         the messages and counters that show it, word for word, for the manual's page of symptoms
#   explains      causes whose evidence it absorbs; confirmed_by, causes or checks that make it certain
#   needs         the facts without which it is not tried
# `detect` uses the words of advice/verdict.sh, or `evidence` where it only says why one that it `explains` happens.
# Without its own `detect`, a cause is found by the kind of message in data/log-messages.tsv that has its name.
import advice/loss advice/traits advice/verdict causes/shared/log

# Each cause, at the index of its `order`; and by recommendation, those that it reports.
ALL_CAUSES=()
declare -gA CAUSES_OF=()

# with_cause NAME COMMAND...: runs it beside the cause's variables and functions.
with_cause() {
  local cause=$1 title certainty order reported_by='' shown_by='' stage='' typical_percent='' proves_loss='' only_on='' only_in=''
  local about=${about-machine} question=loss signs=() explains=() confirmed_by=() needs=() methods=() share text
  # shellcheck disable=SC2317 # unless the cause has its own
  detect() { logged_by_name; }
  # shellcheck disable=SC2317
  remedy() { :; }
  source "$SCRIPTS/causes/$1.sh"
  "${@:2}"
}

list_causes() {
  local file name
  local -A reporter=()
  for file in "$SCRIPTS"/causes/*.sh; do
    name=${file##*/}
    with_cause "${name%.sh}" list_cause
  done
  for name in "${ALL_CAUSES[@]}"; do CAUSES_OF[${reporter[$name]}]+=" $name"; done
}

list_cause() {
  ALL_CAUSES[order]=$cause
  if [[ -n $reported_by$shown_by ]]; then reporter[$cause]=${reported_by:-none}; else reporter[$cause]=causes.$about; fi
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
