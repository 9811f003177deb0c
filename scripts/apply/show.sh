# Shows a step with its old and new values.
import apply/step

# show_change LABEL: the step that was last unpacked and read. A kind may show itself, with KIND_show.
show_change() {
  local -A old keys=()
  local index change changes=() text new heading
  printf -v heading '  %-11s %s %s' "$1" "$kind" "$target"
  if kind_has show; then
    say "$heading"
    kind_call show "$target" "${pairs[@]}"
    return
  fi
  pairs_into old "${now[@]}"
  # Keys that change alike are shown together.
  for ((index = 0; index < ${#differing[@]}; index += 2)); do
    brief text "${old[${differing[index]}]-none}"
    brief new "${differing[index + 1]}"
    change="$text -> $new"
    [[ -n ${keys[$change]+set} ]] || changes+=("$change")
    keys[$change]+=,${differing[index]}
  done
  text=''
  for change in "${changes[@]}"; do
    new=${keys[$change]#,}
    [[ $kind != @(irq|cpu-file) ]] || cpus_ranges new "$new"
    case $kind in
      irq) new="queue $new" ;;
      cpu-file) new="CPU $new" ;;
    esac
    if [[ $new == value ]]; then text+="; $change"; else text+="; $new: $change"; fi
  done
  say "$heading: ${text#; }"
}

# describe_step VARIABLE: how to carry out the step that was last unpacked by hand.
describe_step() {
  local shell_lines='' hand_lines=''
  kind_call describe "$target" "${pairs[@]}"
  restore_text "$1" "$shell_lines$hand_lines"
}

# A hash key is 155 characters long.
brief() {
  if ((${#2} > 40)); then printf -v "$1" '%.17s...' "$2"; else printf -v "$1" %s "${2:-nothing}"; fi
  [[ $2 != - ]] || printf -v "$1" none
}
