# Options and help. A command's opening comment is its help, so the two cannot drift.

declare -gA OPTION=()
ARGUMENTS=()

# show_help FILE
show_help() {
  local line
  while IFS= read -r line && [[ $line == '#'* ]]; do
    printf '%s\n' "${line:2}"
  done <"$1"
}

# parse_options 'from= only+ strict' COUNT ARGUMENT...
# `name=` takes a value; `name+` takes several, repeated or joined by commas, and keeps them apart by
# spaces; a bare name is a switch. Fills OPTION, and ARGUMENTS with at most COUNT other words.
parse_options() {
  local known=" $1 " most=$2 name value
  shift 2
  while (($#)); do
    case $1 in
      -h | --help)
        show_help "${BASH_SOURCE[1]}"
        exit 0
        ;;
      --)
        ARGUMENTS+=("${@:2}")
        break
        ;;
      -?*)
        name=${1%%=*} name=${name#--}
        if [[ $name != [a-z]*([a-z-]) || $known != *" $name"?([=+])" "* ]]; then
          usage_error "unknown option '${1%%=*}'"
        elif [[ $known == *" $name "* ]]; then
          [[ $1 != *=* ]] || usage_error "--$name takes no value"
          value=yes
        elif [[ $1 == *=* ]]; then
          value=${1#*=}
        else
          value=${2-}
          [[ $value != --* ]] || value=
          shift
        fi
        [[ -n $value ]] || usage_error "--$name needs a value"
        [[ $known != *" $name+ "* ]] || value=${OPTION[$name]:+${OPTION[$name]} }${value//,/ }
        OPTION[$name]=$value
        ;;
      *) ARGUMENTS+=("$1") ;;
    esac
    shift
  done
  ((${#ARGUMENTS[@]} <= most)) || usage_error "unexpected argument '${ARGUMENTS[most]}'"
}

usage_error() { die "$1; see 'suritune $COMMAND --help'"; }

# option_choice NAME CHOICE...: the option, if given, is one of these.
option_choice() {
  local name=$1 choice
  shift
  [[ -n ${OPTION[$name]-} ]] || return 0
  for choice; do
    [[ ${OPTION[$name]} != "$choice" ]] || return 0
  done
  printf -v choice '%s, ' "$@"
  die "--$name cannot be '${OPTION[$name]}'; the choices are ${choice%, }"
}

# option_number NAME LEAST MOST: the option, if given, is a whole number in this range.
option_number() {
  local value=${OPTION[$1]-}
  [[ -n $value ]] || return 0
  if [[ ! $value =~ ^[0-9]{1,15}$ ]] || ((10#$value < $2 || 10#$value > $3)); then
    die "--$1 takes a whole number from $2 to $3, not '$value'"
  fi
  OPTION[$1]=$((10#$value))
}

# option_words ARRAY NAME: the values of a `name+` option.
option_words() { read -ra "$1" <<<"${OPTION[$2]-}"; }

# Follows the `||` of what prints the answer, whose loss is no pass. A reader such as `head` may stop early.
answer_lost() { (($? == 128 + 13)) || die 'cannot write the report'; }

wants_colour() { [[ -t 1 && -z ${NO_COLOR-} && ${TERM-} != dumb ]]; }
