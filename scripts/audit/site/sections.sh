# Sections for hosts, and the patterns that they share with waivers and ports. It shares parse_site's variables.
# Every section is parsed on every host, so that a mistake shows wherever the file is first tried.
import core/records

SECTION_FORM="write '[host NAME, NAME...]'; a name may be a pattern, such as ids-*"

is_pattern() { [[ $1 == *[*?[]* ]]; }

# A class is one character, so ids[01-20] and Ansible's ids[01:20] would not mean what they seem to.
vet_pattern() {
  [[ $1 =~ ^([A-Za-z0-9_.+*?-]|\[([A-Za-z0-9]-[A-Za-z0-9]|[A-Za-z0-9]+)\])+$ ]] ||
    site_error "'${1:0:40}' is neither a name nor a pattern" \
      'in a pattern, * is any text, ? is one character, and [1-4] or [ab] is one of those characters'
}

# site_host VARIABLE MACHINE: in lower case, or nothing where a snapshot does not say.
site_host() {
  local _name=$HOSTNAME _line
  if [[ $2 != "$ROOT" ]]; then
    _name=''
    [[ ! -f $2/manifest ]] || while IFS= read -r _line; do
      [[ $_line != host=* ]] || _name=${_line#host=}
    done <"$2/manifest"
  fi
  _name=${_name%$'\r'} _name=${_name%.}
  printable "$1" "${_name,,}"
}

# Starts the section whose heading is in `line`, which keeps only the name that matches this host.
open_section() {
  local names=() name heading=${line%% \#*} matches
  [[ -n ${SITE[format]-} ]] || site_error "the first setting must be 'format = $SITE_FORMAT'"
  [[ ! ${heading,,} =~ ^\[\ *hosts?[\ :=]+(.*)\]\ *$ ]] || read -ra names <<<"${BASH_REMATCH[1]//[,\"\']/ }"
  ((${#names[@]})) || site_error "'${heading:0:40}' is not a valid section heading" "$SECTION_FORM"
  close_section
  applies=''
  for name in "${names[@]}"; do
    vet_pattern "$name"
    name=${name%.} matches=''
    # shellcheck disable=SC2053  # it is a pattern
    if [[ -n $host && ($host == $name || ${host%%.*} == $name) ]]; then
      matches=yes applies=yes line="[host $name]"
    elif [[ $name == "$host".* ]]; then
      SITE_DOUBTS+=("The section for $name (line $number) was not used, because this sensor's host name is only $host.")
    fi
    add_site_entry host "$name" "$number" "$matches"
  done
  [[ -z $applies ]] || sections+=${sections:+ }$line
  : "${no_section:=none for ${host:-a host of unknown name}}"
}

# What a section sets replaces what was set before it. A list goes on only within a section.
close_section() {
  local name
  if [[ -n $applies ]]; then
    for name in "${!SITE[@]}"; do chosen[$name]=${SITE[$name]} chosen_line[$name]=${SITE_LINE[$name]}; done
  fi
  SITE=([format]=${chosen[format]}) SITE_LINE=([format]=${chosen_line[format]}) waived_on=()
}

# add_site_entry KIND NAME LINE MATCHES: only a whole fleet can tell a typo from a name that is for other sensors.
add_site_entry() {
  local _record
  make_record _record site-entry "$@"
  SITE_ENTRIES+=("$_record")
}
