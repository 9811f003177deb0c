recommend 'Let AF_XDP use driver mode and zero copy' advised per-capture by-apply method=af-xdp
needs=(CAPTURE.entries)
read_from='force-xdp-mode and force-bind-mode under af-xdp, and ip link show SUBJECT'
expected='XDP in the driver, and zero copy where the driver supports it'
import facts/yaml-keys

# Suricata compares only the start of each value.
is_forced() {
  local value
  entry_value value "$1" && [[ ${value,,} == "$2"* ]]
}

judge() {
  local copying='zero copy is used if the driver supports it'
  if is_forced force-xdp-mode skb; then
    unmet "'force-xdp-mode: skb' makes the kernel build a socket buffer for each packet, and then copy it"
  elif [[ ${PORT[xdp_attached]-} == xdpgeneric ]]; then
    unmet 'XDP runs in generic mode, because the driver has no XDP support or refused the MTU'
    advise "Update the kernel, or lower the MTU to 1500. Otherwise capture with AF_PACKET, which copies each packet too but has larger buffers: 'suritune plan --capture af-packet' shows the steps."
  fi
  ! is_forced force-bind-mode copy || unmet "'force-bind-mode: copy' makes the kernel copy each packet"
  [[ -z $verdict ]] && need PORT.xdp_attached || return 0
  case ${CAPTURE[zero_copy]-} in
    yes) copying='the sockets use zero copy' ;;
    no) copying='it does not support zero copy' ;;
  esac
  met "XDP runs in the driver, and $copying"
}

fix() {
  local values=()
  ! is_forced force-xdp-mode skb || values+=(force-xdp-mode none)
  ! is_forced force-bind-mode copy || values+=(force-bind-mode none)
  want af-xdp "$subject" "${values[@]}"
}
