# Suricata's XDP filter on a port. Key: attached (yes, no).
# Suricata attaches it as it starts, which resets some cards, and detaches it as it stops. One that is killed leaves
# it there, still dropping flows. So `yes` writes nothing, and is journalled so that a revert can write `no`.
import core/xdp
setting xdp-program 98 link-reset port ours

xdp_program_describe() {
  [[ $3 == yes ]] || by_command ip link set dev "$1" "${attached_as:-xdp}" off
}

# Sets `attached_as` to the word of `ip link` for its mode, or to nothing. A plain `xdp off` leaves a soft one attached.
find_filter() {
  local line
  attached_as=''
  line=$(tool ip -oneline -details link show dev "$1") || return
  [[ $line == *" name $FILTER_PROGRAM "* && $line =~ \ (xdp(generic|offload)?)\  ]] || return 0
  attached_as=${BASH_REMATCH[1]}
}

xdp_program_read() {
  local attached_as
  find_filter "$1" || return
  now=(attached no)
  [[ -z $attached_as && ${asked[attached]-}/${written-} != yes/yes ]] || now=(attached yes)
}

xdp_program_write() {
  local attached_as
  find_filter "$1" && perform xdp_program_describe "$@"
}
