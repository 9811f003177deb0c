# What if: the facts as they would be. Each change makes a new frozen copy of one table, and puts it in use.
# The view lasts as long as its shell. data/facts.tsv says which facts it may name.
import facts/store

# choose TABLE THING [NAME VALUE]...: replaces these facts. THING is - for MACHINE, and may be a new one.
choose() { change_view choose "$@"; }

# assume TABLE THING [NAME VALUE]...: fills those that are absent.
assume() { change_view assume "$@"; }

# replace TABLE THING [NAME VALUE]...: these are now its only facts.
replace() { change_view replace "$@"; }

# forget TABLE THING NAME
forget() { change_view forget "$@" ''; }

change_view() {
  local _how=$1 _table=$2 _thing=$3 _array _key
  add_table "$_table" "$_thing" _array
  declare -gA "${_array}_=()"
  local -n _before=$_array _after=${_array}_
  # From the last to the first, so that bash lists the copy in the same order.
  local _keys=("${!_before[@]}") _at
  [[ $_how != replace ]] || _keys=()
  for ((_at = ${#_keys[@]} - 1; _at >= 0; _at--)); do _key=${_keys[_at]} _after["$_key"]=${_before["$_key"]}; done
  shift 3
  while (($#)); do
    case $_how in
      choose | replace) _after[$1]=$2 ;;
      assume) _after[$1]=${_before[$1]-$2} ;;
      forget) unset "${_array}_[$1]" ;;
    esac
    shift 2
  done
  declare -gr "${_array}_"
  TABLES["$_table/$_thing"]=${_array}_
  use "$_table" "$_thing"
}
