# One waiver: ID [on INTERFACE] [until DATE]: REASON, where ID and PORT may be patterns. It shares parse_site's variables.
# The reason is required and comes last, so a line that is cut off never covers more than the whole one did.
import core/records core/words

WAIVER_FORM="write 'waive ID [on INTERFACE] [until YYYY-MM-DD]: REASON'"

parse_waiver() {
  local scope=${value%%:*} words id port='' expires='' reason='' record each covered=()
  read -ra words <<<"$scope"
  ((${#words[@]})) || site_error 'the waiver names no recommendation' "$WAIVER_FORM"
  id=${words[0],,} id=${id//_/-}
  find_waived_ids
  [[ $value != *:* ]] || trim_site_text reason "${value#*:}"
  [[ $reason == *[!\ \"\']* ]] || site_error 'the waiver has no reason, or the line is truncated' "$WAIVER_FORM"
  # Read as a reason, these would give a waiver for every port, or for ever.
  [[ ! ${reason,,} =~ ^(on\ +[^\ ]+\ *(:|until\ )|(until|expires)[\ :=]+[0-9]{4}-) ]] ||
    site_error 'the interface and the date go before the colon' "$WAIVER_FORM"
  parse_waiver_scope "${words[@]:1}"
  [[ -z ${waived_on["$id/$port"]-} ]] ||
    site_error "$id${port:+ on $port} is already waived on line ${waived_on["$id/$port"]}"
  waived_on["$id/$port"]=$number
  [[ -n $applies ]] || return 0
  for each in "${covered[@]}"; do
    make_record record waiver "$each" "$port" "$expires" "$reason" "$number" "$id"
    WAIVERS+=("$record")
  done
}

# Fills `covered` from `id`: an id, a chapter or a pattern. All hosts have the same ids, so no match is a mistake.
find_waived_ids() {
  ! is_pattern "$id" || vet_pattern "$id"
  for each in "${ids[@]}"; do
    # shellcheck disable=SC2053  # it is a pattern
    [[ $each != $id && ${each%%.*} != "$id" ]] || covered+=("$each")
  done
  ((${#covered[@]} == 0)) || return 0
  [[ $id != *.\* ]] || refuse_site_word chapter "${id%.*}" "${CHAPTERS[@]}"
  refuse_site_word recommendation "$id" "${ids[@]}" "${CHAPTERS[@]}"
}

keep_ids_by_port() {
  local kept=()
  ((${#by_port[@]})) || ids_with by_port 'per-(port|capture)'
  for each in "${covered[@]}"; do ! has "$each" "${by_port[*]}" || kept+=("$each"); done
  ((${#kept[@]})) || site_error "$id is not checked per interface, so its waiver cannot name an interface"
  covered=("${kept[@]}")
}

parse_waiver_scope() {
  while (($#)); do
    case ${1,,}/${2+given} in
      on/given)
        keep_ids_by_port
        [[ -z $port && $2 != *,* ]] || site_error 'a waiver takes one interface or pattern; write one line for each'
        site_port port "$2"
        ;;
      until/given)
        [[ -z $expires ]] || site_error 'a waiver takes one date'
        is_date "$2" || site_error "until takes a date such as 2030-06-30, not '${2:0:40}'"
        expires=$2
        ;;
      on/ | until/) site_error "nothing follows '$1'" "$WAIVER_FORM" ;;
      *) site_error "'${1:0:40}' is neither 'on' nor 'until'" "$WAIVER_FORM" ;;
    esac
    shift 2
  done
}

is_date() {
  local days=(0 31 28 31 30 31 30 31 31 30 31 30 31)
  [[ $1 =~ ^(2[0-9]{3})-(0[1-9]|1[0-2])-(0[1-9]|[1-3][0-9])$ ]] || return 1
  ((BASH_REMATCH[1] % 4)) || days[2]=29
  ((10#${BASH_REMATCH[3]} <= days[10#${BASH_REMATCH[2]}]))
}
