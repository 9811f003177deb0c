# Carries out the step that was last unpacked. This is the only caller of the settings' writers.
import settings/shared/step

# How long a card may stay busy with a reset, or take to show a value.
SETTLE_SECONDS=10

# Writes the step unless it holds already.
carry_out_step() {
  read_step || return 1
  ((${#differing[@]} == 0)) || change_step
}

# Writes what read_step found to differ. Only reading it back decides: a driver may ignore a value without a
# word, and ethtool calls it an error when there is nothing to change.
change_step() {
  local written=yes refusal='' patience=0
  [[ -z $lacking ]] || { trouble='this machine has no such setting' && return 1; }
  await "$SETTLE_SECONDS" write_unless_busy
  [[ -n $refusal ]] || ! has_trait settles || patience=$SETTLE_SECONDS
  await "$patience" step_holds && return
  [[ ${#differing[@]} == 0 && -z $refusal ]] || trouble=${refusal:-"${differing[0]} was accepted, but a different value was read back"}
  return 1
}

write_unless_busy() {
  local writer=(kind_call write) values=("${pairs[@]}")
  if ! kind_has write; then
    writer=(perform kind_call describe)
    # A card may refuse even the value that it has.
    has_trait whole || values=("${differing[@]}")
  fi
  refusal=''
  call_setting "${writer[@]}" "$target" "${values[@]}" || refusal=$trouble
  # Interrupts may still be on their way back from a reset.
  [[ $refusal != *@(busy|temporarily unavailable|/of-queue-)* ]] || { read_step && false; }
}
