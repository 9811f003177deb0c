# A result of tune in a file.
import core/cli core/input core/records

# Before the half hour is spent.
vet_place_to_save() {
  local file=${OPTION[save]-} folder=.
  [[ -n $file ]] || return 0
  [[ $file != */* ]] || folder=${file%/*}/
  [[ ! -d $file && (-w $file || ! -e $file && -d $folder && -w $folder) ]] || die "$file: cannot write there"
  [[ ! $file -ef ${OPTION[pcap]} && ! $file -ef ${OPTION[config]-} && ! $file -ef ${OPTION[rules]-} ]] ||
    die "$file: --save would overwrite an input"
}

# Where it fails, the report is still printed.
save_tune_result() {
  [[ -z ${OPTION[save]-} ]] || (umask 077 && cat -- "$1" >"${OPTION[save]}") 2>/dev/null || note "${OPTION[save]}: cannot write there"
}

# open_tune_result VARIABLE FILE
open_tune_result() {
  local _why _kind
  ! why_unreadable _why "$2" || die "$2: $_why"
  [[ ! -d $2 ]] || die "$2: it is a directory"
  as_text "$1" "$2" || die "$2: ${!1}"
  _kind=$(jq -rs 'select(length == 1)[0] | select(.kind == "tune") | if .format != 1 then "later" else
    select([.baseline, .costs, .candidates, .notes, .untried, .skipped, .speedup | type]
      == ["object", "object", "array", "array", "array", "array", "number"]) | "known" end' <"${!1}" 2>/dev/null)
  [[ $_kind != later ]] || die "$2: its format is not 1; a later suritune wrote it"
  [[ $_kind == known ]] || die "$2: not a result of 'suritune tune --save'"
}

# vet_trade_offs RESULT: each that --with names was measured.
vet_trade_offs() {
  local name names measured
  measured=$(jq -r '[.candidates[] | select(.trade_off and .speedup).name] | join(" ")' <"$1")
  option_words names with
  for name in "${names[@]}"; do
    [[ " $measured " != *" $name "* ]] || continue
    # A run that has just ended still gives the rest.
    [[ -z ${OPTION[from]-} ]] || die "--with cannot be '$name'; the result's trade-offs are: ${measured:-none}"
    note "the YAML lacks '$name', which was not measured as a trade-off"
  done
  OPTION[with]=''
  for name in "${names[@]}"; do [[ " $measured " != *" $name "* ]] || OPTION[with]+=" $name"; done
}
