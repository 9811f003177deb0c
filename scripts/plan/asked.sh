# Steps that an option asks for, where the others come from a recommendation's finding.
import audit/judge

# print_asked ID SUBJECT TITLE REASON COMMAND...: the command says what it wants, as a `fix` does.
print_asked() {
  local id=$1 subject=$2 title=$3 found=$4 verdict=asked level=required nature=fault fixed_by=apply layout=no
  local expected='' read_from='' causes=() advice=() steps=()
  "${@:5}"
  ((${#steps[@]} == 0)) || print_result
}
