# `apply --plan FILE`. The plan is made again, and only steps that stand in both are run, so nothing
# in the file is ever trusted as an instruction.
import core/records core/input

PLAN_HINT="'suritune plan --format json' creates a plan"

# Takes the plan's own options for this run.
adopt_approved_plan() {
  local file=${OPTION[plan]} name value
  for name in interface capture profile only reserve rate flows memory cannot-set tuned; do
    [[ -z ${OPTION[$name]-} ]] || usage_error "--plan already defines the steps, so you cannot also give --$name"
  done
  read_approved_plan "$file"
  jq -er 'select(.steps and .made_for and .options and .profile) | "format\t\(.format)", "profile\t\(.profile)",
    (.options | to_entries[] | [.key, .value] | @tsv)' "$WORK/approved.json" >"$WORK/options" 2>/dev/null ||
    die "$file: valid JSON, but not a complete plan; $PLAN_HINT"
  while IFS=$'\t' read -r name value; do
    case $name in
      format) [[ $value == 1 ]] || die "$file: this suritune cannot read plan format $value" ;;
      interface | capture | profile | only | reserve | rate | flows | memory | suricata-version | cannot-set | driver | mtu | inline | tap | accept-lost-alerts) OPTION[$name]=$value ;;
      # The plan has a copy of tune's result, which is vetted again.
      tuned)
        OPTION[tuned]=$WORK/approved-tuned.json OPTION['tuned.from']="$file: its copy of tune's result"
        jq -r .options.tuned "$WORK/approved.json" >"${OPTION[tuned]}"
        ;;
    esac
  done <"$WORK/options"
}

# read_approved_plan FILE: into $WORK/approved.json, without what a ticket or a terminal put around it.
read_approved_plan() {
  local text found
  [[ $1 != - && -r $1 && ! -d $1 ]] || die "$1: no such file, or not readable"
  as_text text "$1" || die "$1: $text"
  [[ -s $text ]] || die "$1: the file is empty; $PLAN_HINT"
  ! is_too_large "$text" || die "$1: it is larger than $TEXT_MOST_MIB MiB, which is too large for a plan"
  jq_with_modules --raw-input --slurp --raw-output 'include "parse/pasted-json"; [documents]
    | if any(has("damage")) then "not a complete plan, because its JSON is truncated or damaged"
      elif length > 1 then "it contains \(length) JSON documents, but a plan is a single document"
      else .[0].value | objects // "not a complete plan, because it contains no JSON object" end' <"$text" >"$WORK/approved.json"
  read -r found <"$WORK/approved.json"
  [[ $found == '{'* ]] || die "$1: $found; $PLAN_HINT"
}

# keep_approved_steps PLAN-FILE: narrows the fresh plan to the approved steps, or refuses.
keep_approved_steps() {
  local difference
  render apply/approved-plan --slurpfile approved "$WORK/approved.json" <"$1" >"$WORK/narrowed.json" 2>/dev/null ||
    die "${OPTION[plan]}: the plan is damaged"
  read -r difference <"$WORK/narrowed.json"
  [[ $difference == '{' ]] ||
    die "nothing was changed: the machine has changed since ${OPTION[plan]} was created" "$difference"
  mv -- "$WORK/narrowed.json" "$1"
}
