# Bash completion for suritune. All that it offers is read from the command's own --help.
# It works with or without the bash-completion package.

# _suritune_option COMMAND OPTION: sets `placeholder` and `description`, from the option's line of help.
_suritune_option() {
  local line names
  placeholder='' description=''
  while IFS= read -r line; do
    [[ $line == '  --'* ]] || continue
    line=${line#  } names=${line%%  *}
    [[ " ${names//,/} " == *" $2 "* ]] || continue
    description=${line#"$names"}
    [[ ! $names =~ " "([A-Z0-9].*)$ ]] || placeholder=${BASH_REMATCH[1]}
    if [[ $description =~ "as for 'suritune "([a-z]+) ]]; then _suritune_option "${BASH_REMATCH[1]}" "$2"; fi
    return
  done < <("$program" "$1" --help 2>/dev/null)
}

# The choices of a description that starts with a list: "judge as a (the default), b or c; more words".
_suritune_choices() {
  local list=${description%%[;:]*} aside=' \([^)]*\)'
  while [[ $list =~ $aside ]]; do list=${list/"${BASH_REMATCH[0]}"/}; done
  list=${list//, or /, } list=${list// or /, }
  [[ ! $list =~ " "([a-z0-9-]+(, [a-z0-9-]+)+)$ ]] || read -ra offers <<<"${BASH_REMATCH[1]//,/}"
}

_suritune_ids() {
  local id
  while read -r id _; do offers+=("$id" "${id%%.*}"); done < <("$program" explain 2>/dev/null)
}

_suritune_value() {
  case $placeholder in
    *FILE* | SNAPSHOT | INVENTORY) compopt -o default 2>/dev/null ;;
    IF | IF,IF) offers=("${SURITUNE_ROOT-}"/sys/class/net/*/) offers=("${offers[@]%/}") offers=("${offers[@]##*/}") ;;
    *'|ID') _suritune_ids ;;
    [0-9]*) offers=("$placeholder") ;;
    *) _suritune_choices ;;
  esac
}

_suritune_options() {
  local line name names
  offers+=(--help)
  while IFS= read -r line; do
    [[ $line == '  --'* ]] || continue
    line=${line#  }
    read -ra names <<<"${line%%  *}"
    for name in "${names[@]}"; do [[ $name != --* ]] || offers+=("${name%,}"); done
  done < <("$program" "$1" --help 2>/dev/null)
}

# The examples show what a command takes besides options: ids, a few fixed words, or files.
_suritune_argument() {
  local line word pattern="^  (sudo )?suritune $1 ([^- ][^ ]*)"
  while IFS= read -r line; do
    [[ $line =~ $pattern ]] || continue
    word=${BASH_REMATCH[2]}
    if [[ $word =~ ^[a-z]+$ ]]; then
      offers+=("$word")
    else
      offers=()
      _suritune_ids
      [[ " ${offers[*]} " == *" $word "* ]] || { offers=() && compopt -o default 2>/dev/null; }
      return
    fi
  done < <("$program" "$1" --help 2>/dev/null)
  ((${#offers[@]})) || _suritune_options "$1"
}

_suritune_commands() {
  local name
  while read -r name _; do offers+=("$name"); done < <("$program" --help 2>/dev/null | sed -n '/^Commands:/,/^$/ { /^ /p }')
}

_suritune() {
  local IFS=$' \t\n' program=${1/#\~\//$HOME/} word=$2 command=${COMP_WORDS[1]-} option=${COMP_WORDS[COMP_CWORD - 1]}
  local offer offers=() head='' placeholder='' description=''
  # Bash splits --format=json into three words.
  [[ $option != = ]] || option=${COMP_WORDS[COMP_CWORD - 2]}
  [[ $option != --* ]] || ((COMP_CWORD == 1)) || _suritune_option "$command" "$option"

  if ((COMP_CWORD == 1)) && [[ $word == -* ]]; then
    offers=(--help --version)
  elif ((COMP_CWORD == 1)) || [[ $command == help ]]; then
    _suritune_commands
  elif [[ -n $placeholder ]]; then
    _suritune_value
    [[ $word != *,* ]] || head=${word%,*},
  elif [[ $word == -* ]]; then
    _suritune_options "$command"
  else
    _suritune_argument "$command"
  fi

  COMPREPLY=()
  for offer in "${offers[@]}"; do
    # A port's name may hold anything, and what is offered lands on the command line as it is.
    printf -v offer %q "$offer"
    [[ $head$offer != "$word"* || " ${COMPREPLY[*]} " == *" $head$offer "* ]] || COMPREPLY+=("$head$offer")
  done
}

complete -F _suritune suritune
