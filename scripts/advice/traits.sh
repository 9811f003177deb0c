# The first line of a recommendation or a cause: its title, and then its traits in any order.
import core/shares

# recommend TITLE TRAIT...: CONTRIBUTING.md explains the traits.
recommend() {
  local _trait
  title=$1 level='' about=machine nature=fault fixed_by='' layout=no
  for _trait in "${@:2}"; do
    case $_trait in
      required | advised) level=$_trait ;;
      measured | practice) nature=$_trait ;;
      layout) layout=yes ;;
      from-yaml) ;; # diagnose/config.sh looks for the word
      by-apply | by-reboot) fixed_by+=${fixed_by:+, }${_trait#by-} ;;
      by-hand) fixed_by+=${fixed_by:+, }operator ;;
      on-request) fixed_by='on request' ;;
      *) take_scope "$_trait" ;;
    esac
  done
  [[ -n $level && -n $fixed_by ]] || die "'$title' must have a level, and say who fixes it"
  [[ $about != port ]] || ((${#methods[@]})) || methods=(kernel)
}

# cause TITLE TRAIT...: causes/shared/run.sh explains the traits.
cause() {
  local _trait
  title=$1
  for _trait in "${@:2}"; do
    case $_trait in
      certain | likely | possible) certainty=$_trait ;;
      order=* | stage=* | typical_percent=*) printf -v "${_trait%%=*}" %s "${_trait#*=}" ;;
      answers-start) question=start typical_percent=100 ;;
      answers-alerts | answers-ips) question=${_trait#answers-} ;;
      proves-loss) proves_loss=yes ;;
      sensor-only) only_on=sensor ;;
      drops-only | diagnose-only) only_in=${_trait%-only} ;;
      *) take_scope "$_trait" ;;
    esac
  done
}

take_scope() {
  case $1 in
    per-port | per-capture | per-suricata) about=${1#per-} ;;
    method=*) methods+=("${1#*=}") ;;
    *) die "'$title' has the unknown trait '$1'" ;;
  esac
}

# expect TEXT MILLIONTHS...: sets `expected`, with each share in place of a LIMIT.
expect() {
  local _limit
  expected=$1
  for _limit in "${@:2}"; do
    show_limit _limit "$_limit"
    expected=${expected/LIMIT/$_limit}
  done
}
