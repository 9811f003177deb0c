# The capture methods of data/methods.tsv. Shared code knows a method only by its row and by these files, each of
# which it may lack. A hook is a function NAME_HOOK, with _ for each dash.
#   collect/methods/NAME.sh   the hook `collect` adds its own files to a snapshot
#   parse/methods/NAME.awk    finds its captures and their facts; see parse/suricata/captures.awk
#   model/methods/NAME.sh     counts and sizes its rings; see `method` in model/memory.sh
#   advice/methods/NAME.sh    what its recommendations share; hooks say why packets are dropped, and what to do
#   settings/NAME.sh          its section of suricata.yaml, as a kind of setting

# What a plan gives a port that nothing reads.
USUAL_METHOD=af-packet

# METHOD_NAMES has the names, METHOD[NAME/COLUMN] the cells that are not "-", and METHOD_CALLED[TITLE] a name.
METHOD_NAMES=()
declare -gA METHOD=() METHOD_CALLED=()

read_methods() {
  local columns=() cells at
  while IFS=$'\t' read -ra cells; do
    case ${cells[0]-#} in
      '#'*) ;;
      name) columns=("${cells[@]}") ;;
      *)
        METHOD_NAMES+=("${cells[0]}") METHOD_CALLED[${cells[1]}]=${cells[0]}
        for at in "${!cells[@]}"; do [[ ${cells[at]} == - ]] || METHOD["${cells[0]}/${columns[at]}"]=${cells[at]}; done
        ;;
    esac
  done <"$SCRIPTS/data/methods.tsv"
}
read_methods

# is_method NAME: a step of this kind changes an interface's entry in suricata.yaml.
is_method() { [[ -n ${METHOD["$1/title"]-} ]]; }

# import_methods FOLDER: reads each method's file there.
import_methods() {
  local _name
  for _name in "${METHOD_NAMES[@]}"; do [[ ! -f $SCRIPTS/$1/methods/$_name.sh ]] || import "$1/methods/$_name"; done
}

# call_hook NAME HOOK [ARGUMENT...]: fails where the method lacks it.
call_hook() { declare -F "${1//-/_}_$2" >/dev/null && "${1//-/_}_$2" "${@:3}"; }
