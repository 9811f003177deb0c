# Audits in a scenario. The sensor is read in the guest and judged on the host, which is much quicker.
# Each audit leaves NAME.tar.gz and NAME.json in the scenario's audits/, where lab/evidence finds it.
# shellcheck disable=SC2016 # jq expands them

SURITUNE=$CHECKOUT/scripts/suritune
AUDITS=${LAB_RESULTS-}/audits
LAST_AUDIT=${LAB_RESULTS-}/last-audit

# audit NAME [SNAPSHOT OPTION]...: the expect_ functions are about the last audit, in later tests too.
audit() { audit_as root "$@"; }

# audit_as USER NAME [SNAPSHOT OPTION]...
audit_as() {
  local become=()
  [[ $1 == root ]] || become=(setpriv --reuid "$1" --regid nogroup --clear-groups --reset-env)
  mkdir -p "$AUDITS"
  rm -f "$LAST_AUDIT"
  sensor "${become[@]}" scripts/suritune snapshot --output - "${@:3}" >"$AUDITS/$2.tar.gz" 2>"$AUDITS/$2.errors"
  expect "$(<"$AUDITS/$2.errors")" = ''
  rm "$AUDITS/$2.errors"
  echo "$AUDITS/$2" >"$LAST_AUDIT"
  report --format json >"$AUDITS/$2.json"
  if query '.results[].found' | grep 'bug in suritune'; then return 1; fi
}

# audit_under_traffic NAME PORT [PLANT OPTION]...: with new flows arriving throughout. PORT may be `split`.
audit_under_traffic() {
  # An audit needs counters from before its window, and a new Suricata has none until its first stats interval.
  wait_for_counter .uptime 1
  start_traffic "${@:2}"
  audit "$1" --window 8
  stop_traffic
}

last_snapshot() { echo "$(<"$LAST_AUDIT").tar.gz"; }

# report [CHECK OPTION]...: what `suritune check` prints of the last audit.
report() { "$SURITUNE" check --from "$(last_snapshot)" "$@" || (($? == 1)); }

# query [JQ OPTION]... EXPRESSION: over the last audit's JSON.
query() { jq -r "$@" "$(<"$LAST_AUDIT").json"; }

# explain [ID]...: what the last audit found, for the report of a test that fails.
explain() {
  query --arg ids " $* " '.results[] | select(.id as $id | $ids | contains(" \($id) "))
    | "\(.verdict) \(.id) \(.subject): \(.found)"'
}

# expect_verdict VERDICT ID...: for an id with several subjects, the worst of their verdicts.
expect_verdict() {
  local wrong
  wrong=$(query --arg wanted "$1" --arg ids "${*:2}" '.results as $results | $ids | split(" ")[] as $id
    | [("fail", "warn", "unknown", "pass", "n/a") | select(. == ($results[] | select(.id == $id) | .verdict))]
    | select(.[0] != $wanted) | $id' | xargs)
  [[ $wrong ]] || return 0
  echo "expected the verdict $1 on: $wrong"
  explain "$wrong"
  return 1
}

# expect_found ID TEXT: the audit says this of it.
expect_found() {
  [[ $(explain "$1") == *"$2"* ]] && return
  echo "expected '$2' in: $(explain "$1")"
  return 1
}

# The lab itself earns these: it boots with mitigations=off, an emulated CPU has no AVX2, and it has few rules.
LAB_FINDINGS=(isolation.trade-offs hardware.cpu-features suricata.rules)

# expect_findings [ID]... [--perhaps ID...]: these warn or fail, and no others. Those after --perhaps, which
# depend on timing, may do either.
expect_findings() {
  local words=" $* " found id missing='' extra=''
  found=$(query '[.results[] | select(.verdict == "warn" or .verdict == "fail") | .id] | unique | join(" ")')
  for id in ${words%% --perhaps *}; do [[ " $found " == *" $id "* ]] || missing+=" $id"; done
  for id in $found; do [[ "$words${LAB_FINDINGS[*]} " == *" $id "* ]] || extra+=" $id"; done
  [[ $missing$extra ]] || return 0
  echo "not found:${missing:- none}; found but not expected:${extra:- none}"
  explain "$missing$extra"
  return 1
}

expect_no_failure() {
  expect "$(query '.results[] | select(.verdict == "fail") | "\(.id) \(.subject): \(.found)"')" = ''
}

expect_profile() { expect "$(query .profile)" = "$1"; }

# follow_fix ID...: paste into the sensor the commands that the last audit prints for these, in that order.
follow_fix() {
  local id commands=
  for id; do
    commands+=$(report --only "$id" --verbose | sed -nE 's/^ +(fix +)?\$ //p' | grep .)$'\n' || {
      echo "the audit prints no command for $id"
      return 1
    }
  done
  echo "$commands"
  sensor <<<"$commands"
}

# follow_advice ID: run the command that its advice quotes.
follow_advice() {
  local command
  command=$(query --arg id "$1" '.results[] | select(.id == $id) | .advice[0] | values' | cut -s -d "'" -f 2)
  expect "$command" != ''
  sensor <<<"$command"
}
