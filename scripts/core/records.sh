# The stream that carries results from bash to the reports; core/records.jq reads it.
# A record is a line. Its fields are apart by the unit separator, and a line break in one is the record
# separator. Facts hold neither character.

# make_record VARIABLE TYPE FIELD...
make_record() {
  local _line
  printf -v _line '%s\037' "${@:2}"
  _line=${_line%$'\037'}
  printf -v "$1" %s "${_line//$'\n'/$'\036'}"
}

print_record() {
  local _record
  make_record _record "$@"
  printf '%s\n' "$_record"
}

# jq with our modules. jq looks for a module in the current folder first, where anyone may have left one, so it runs in ours.
# The files of --rawfile and --slurpfile may be relative; any other input goes on standard input.
jq_with_modules() (
  local words=()
  while (($#)); do
    if [[ $1 == --@(raw|slurp)file && $3 != /* ]]; then
      words+=("$1" "$2" "$PWD/$3") && shift 3
    elif [[ $1 == --@(arg|argjson|rawfile|slurpfile) ]]; then
      words+=("$1" "$2" "$3") && shift 3
    else
      words+=("$1") && shift
    fi
  done
  cd -- "$SCRIPTS" && exec jq -L . "${words[@]}"
)

# render FOLDER/NAME [JQ-ARGUMENT...]: runs FOLDER/NAME.jq on standard input.
render() {
  local colour=false width=100 filter=printable_report
  # These copy the operator's YAML, which must stay as it is.
  [[ $1 != plan/include?(-test) ]] || filter='cat'
  wants_colour && colour=true
  if [[ -t 1 ]]; then
    width=$(stty size 2>/dev/null </dev/tty) width=${width#* }
    [[ $width == +([0-9]) ]] && ((width >= 60 && width <= 120)) || width=100
  fi
  jq_with_modules --argjson colour "$colour" --argjson width "$width" -r -f "$1.jq" "${@:2}" | "$filter"
}

# has_failed FILE: the `failed` of a command's JSON document, which decides its exit status.
has_failed() { grep -q '^  "failed": true' "$1"; }
