# The edits of the instance's main file that a file of ours hides. Only the names of their keys are kept.
import collect/draft core/records

# collect_hidden_edits FILE...: all that its configuration is read from.
collect_hidden_edits() {
  local file name path text own count=0
  include_name own "$config_file"
  for file; do
    [[ $file == "${config_file%/*}"/?(./)suritune*([!/]).yaml ]] || continue
    { instance_path path "$pid" "$file" && read_verbatim text "$path"; } || return 0
    name=${file##*/}
    # A port's file goes with its main one, unless `revert` has left it alone with the operator's keys.
    [[ $text == *"$INCLUDE_HEADING Suricata must"* ]] ||
      [[ $text == *"$INCLUDE_HEADING The port's"* && "$* " != *"/${name%%.*}.yaml "* ]] || continue
    ((count++)) || dump_in_full "$WORK/dump-in-force" || return 0
    dump_without "$WORK/dump-theirs" "$name" &&
      render collect/hidden-edits --rawfile file "$path" --arg name "$name" --arg own "$own" \
        --rawfile dump "$WORK/dump-in-force" --rawfile theirs "$WORK/dump-theirs" <<<null >>"$folder/process" || return 0
  done 2>/dev/null
  describe own_files "$count"
}
