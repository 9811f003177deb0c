# One waiver: ID [on PORT] [until DATE]: REASON. It shares parse_site's variables.
# The reason is required and comes last, so a line that is cut off never covers more than the whole one did.

WAIVER_FORM="write 'waive ID [on PORT] [until YYYY-MM-DD]: REASON'"

parse_waiver() {
  local scope=${value%%:*} words id port='' expires='' reason='' record
  read -ra words <<<"$scope"
  ((${#words[@]})) || site_error 'the waiver names no recommendation' "$WAIVER_FORM"
  id=${words[0],,} id=${id//_/-}
  has "$id" "${ids[*]}" || refuse_site_word recommendation "$id" "${ids[@]}"
  [[ $value != *:* ]] || trim_site_text reason "${value#*:}"
  [[ $reason == *[!\ \"\']* ]] || site_error 'the waiver has no reason, or the line is cut off' "$WAIVER_FORM"
  # Read as a reason, these would give a waiver for every port, or for ever.
  [[ ! ${reason,,} =~ ^(on\ +[^\ ]+\ *(:|until\ )|(until|expires)[\ :=]+[0-9]{4}-) ]] ||
    site_error 'the port and the date go before the colon' "$WAIVER_FORM"
  parse_waiver_scope "${words[@]:1}"
  [[ -z ${waived_on["$id/$port"]-} ]] ||
    site_error "$id${port:+ on $port} was waived already, on line ${waived_on["$id/$port"]}"
  waived_on["$id/$port"]=$number
  make_record record waiver "$id" "$port" "$expires" "$reason" "$number"
  WAIVERS+=("$record")
}

parse_waiver_scope() {
  local by_port
  while (($#)); do
    case ${1,,}/${2+given} in
      on/given)
        ids_with by_port 'per-(port|capture)'
        has "$id" "${by_port[*]}" || site_error "$id is not judged by port, so its waiver takes none"
        [[ -z $port && $2 != *,* ]] || site_error 'a waiver takes one port; give each its own line'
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
