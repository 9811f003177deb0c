# The manifest, the kernel, the CPU and the memory.
import core/records

facts_machine() { parse_with facts/machine; }

# Sentences for the top of a report, a line each.
NOTES=''
add_note() { NOTES+=$1$'\n'; }

# print_machine KEY...: the records of these facts, where they are known, and of the notes.
print_machine() {
  local _key _line
  for _key; do
    [[ -z ${MACHINE[$_key]-} ]] || print_record machine "$_key" "${MACHINE[$_key]}"
  done
  while IFS= read -r _line; do
    [[ -z $_line ]] || print_record note "$_line"
  done <<<"$NOTES"
}
