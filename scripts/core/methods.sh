# The capture methods of data/methods.tsv. Shared code knows a method only by its row and its hooks.
#   collect/methods/NAME.sh   defines NAME_collect, which adds the method's own files to a snapshot
#   facts/methods/NAME.awk    defines NAME_captures and its other hooks: see facts/suricata.awk
#   model/methods/NAME.sh     defines the hooks for its buffers: see model/memory.sh

# METHODS has the names, METHOD[NAME/COLUMN] the cells that are not "-", and METHOD_CALLED[TITLE] a name.
METHODS=()
declare -gA METHOD=() METHOD_CALLED=()

read_methods() {
  local columns=() cells at
  while IFS=$'\t' read -ra cells; do
    case ${cells[0]-#} in
      '#'*) ;;
      name) columns=("${cells[@]}") ;;
      *)
        METHODS+=("${cells[0]}") METHOD_CALLED[${cells[1]}]=${cells[0]}
        for at in "${!cells[@]}"; do [[ ${cells[at]} == - ]] || METHOD["${cells[0]}/${columns[at]}"]=${cells[at]}; done
        ;;
    esac
  done <"$SCRIPTS/data/methods.tsv"
}
read_methods
