# Reads what audit/drift.sh wrote. A list that is cut off still shows its differences, but not that there are no more.
BEGIN {
  while (next_line("commands/drift")) {
    split(LINE, field, "\t")
    if (field[1] == "end") {
      emit_number("MACHINE", "-", "drift_compared", compared + 0)
      whole_list = 1
    } else if (field[1] == "compared") {
      compared = field[3]
    } else if (field[1] == "applied") {
      emit_machine("drift_since", field[3] "")
    } else if (3 in field) {
      emit("DRIFT", ++count, "state", field[1])
      emit("DRIFT", count, "target", field[2])
      emit("DRIFT", count, "detail", field[3])
    }
  }
  if (!whole_list) emit_machine("gap_drift", "the snapshot has no comparison with the applied tuning; take a new snapshot with sudo")
}
