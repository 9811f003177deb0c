# Plain values in Suricata's configuration. The target is an instance, and keys are dotted paths.
setting yaml 110 restart

yaml_describe() {
  local instance=$1 key place
  while shift && (($#)); do
    key=${1##*.} place="under ${1%.*}"
    case $1 in
      # An item of a list can be given a name only in the dotted form.
      rule-files.*) key=$1 place='on a new line at the end' ;;
      outputs.+([0-9]).*.*)
        place=${1#outputs.} place=${place%.*}
        place="in item $((10#${place%%.*} + 1)) of outputs (${place#*.})"
        ;;
      *.*) ;;
      *) place='at the top level' ;;
    esac
    describe_yaml_edit "$instance" "$place" "${1%"$key"}" "$key" "$2"
    shift
  done
  describe_includes "$instance"
}

# word_yaml_edit VARIABLE FILE PLACE ACTION: the one form of every edit that an operator is asked to make.
# core/records.jq adds the restart.
word_yaml_edit() { printf -v "$1" 'In %s, %s, %s.' "${2:-suricata.yaml}" "$3" "$4"; }

# by_yaml_edit INSTANCE PLACE ACTION
by_yaml_edit() {
  local file text
  fact file SURICATA "$1" edit_in
  word_yaml_edit text "$file" "$2" "$3"
  by_hand "$text"
}

# describe_yaml_edit INSTANCE PLACE PREFIX KEY VALUE...: PREFIX is a pattern for what precedes these keys in a --set.
describe_yaml_edit() {
  local instance=$1 place=$2 prefix=$3 values='' overrides override
  fact overrides SURICATA "$1" overrides
  shift 3
  while (($#)); do
    values+=", '$1: $2'"
    for override in $overrides; do
      # shellcheck disable=SC2053 # a pattern
      [[ $override == $prefix"$1" ]] || continue
      by_hand "Remove '--set $override' from the command that starts Suricata, because it overrides the file."
    done
    shift 2
  done
  by_yaml_edit "$instance" "$place" "set ${values#, }"
}

# describe_includes INSTANCE: the dump does not say which file a value came from.
describe_includes() {
  local files
  ! fact files SURICATA "$1" included_files ||
    by_hand "If an included file ($files) has the same key, make the change in that file."
}
