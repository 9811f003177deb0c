# What a port needs, beside the plan's steps, to come up tuned. It shares persist.sh's variables.
import advice/persistence apply/guards apply/persist-units

# Adds to `kept`, and to `wanted` so that the next run finds them there.
adopt_port_settings() {
  local port ports changed files lost topic tuned
  for port in ${MACHINE[ports]}; do
    use_port "$port"
    [[ ${PORT[kind]-} == physical && -z ${PORT[detached]-} ]] || continue
    find_changed
    # Suricata counts on these, whoever has set them. It turns GRO off as it starts, but not after a driver reload.
    tuned=''
    [[ -z $has_profile || ${PORT[profile]} == basic ]] ||
      tuned='channels rss flags offloads irq' changed+=(channels rss flags offloads)
    subject=$port find_lost "$UNIT_FOLDER/suritune-apply.service"
    for topic in "${lost[@]}"; do
      if has "$topic" "$tuned" || { [[ -n ${OPTION[persist]-} && ${PORT[virtual]-} == no ]] && adopts_settings; }; then
        adopt_topic "$topic"
      fi
    done
  done
  ports_of_steps ports "${kept[@]}"
  for port in $ports; do
    # Some drivers have no interrupts to pin until the port is up.
    ! port_is_up "$port" || adopt link-state state up
    [[ -z ${OPTION[persist]-} ]] || take_from_network_manager
  done
  merge_steps kept
  sort_steps kept
}

# adopt_topic TOPIC: a setting that was made by hand, and that nothing would restore, is stored as it is.
adopt_topic() {
  local cpus name queue=0 values=()
  case $1 in
    channels) ! can_change_queues || adopt channels "${PORT[queues_setting]-combined}" "${PORT[queues]-}" ;;
    rss)
      [[ -z ${PORT[rss_by_key]-} ]] || adopt rss hkey "${PORT[rss_key]}"
      [[ ${PORT[rss_transform]-} != symmetric-xor ]] || adopt rss xfrm symmetric-xor
      [[ ${PORT[queues_used]-} == ?("${PORT[queues]-}") ]] || is_resized "$port" || adopt rss equal "${PORT[queues_used]}"
      ;;
    ring) adopt ring rx "${PORT[ring]}" ;;
    coalesce) adopt coalesce ${PORT[coalesce_adaptive]:+adaptive-rx "${PORT[coalesce_adaptive]}"} rx-usecs "${PORT[coalesce_usecs]-}" ;;
    pause) adopt pause autoneg off rx off tx "${PORT[pause_tx]-off}" ;;
    flags)
      ! has flow-director-atr "${PORT[flags_off]-}" || adopt private-flag flow-director-atr off
      [[ ${DRIVER[atr]-} != ntuple ]] || ! offload_is_on ntuple || adopt offload ntuple on
      ;;
    offloads)
      for name in gro lro; do
        ! has "$name" "${PORT[offloads_off]-}" || has "$name" "${PORT[offloads_fixed]-}" || adopt offload "$name" off
      done
      ;;
    mtu) adopt mtu mtu "${PORT[mtu]}" ;;
    irq)
      for cpus in ${PORT[irq_cpus]}; do values+=("$((queue++))" "$cpus"); done
      # A new number of queues will have other interrupts.
      is_resized "$port" || adopt irq "${values[@]}"
      ;;
  esac
}

# adopt KIND KEY VALUE...: for $port, but for the keys that a step has set already.
adopt() {
  local kind=$1 target=$port pairs=("${@:2}") planned
  pairs_among planned "${kept[@]}"
  [[ -n ${*: -1} ]] && drop_keys "${planned[@]}" || return 0
  add_step kept "$kind" "$port" "${pairs[@]}"
  wanted+=("${kept[-1]}")
  has "$port" "$touched_ports" || touched_ports+=" $port"
}

# A manager would ask for an address on the port, and turn IPv6 on again. netplan works through these two.
# It takes effect at the next boot. A port that is part of something that the manager builds stays with it.
take_from_network_manager() {
  local state stacked=("$NET/$port"/upper_*)
  use PORT "$port"
  [[ ${PORT[kind]-}/${PORT[addressed]-} == physical/no && -z ${PORT[master]-}${stacked[*]} ]] || return 0
  local files=${#extra[@]}
  if manager_state NetworkManager/devices && [[ $state == *$'\nmanaged=true'* ]]; then
    add_file "/etc/NetworkManager/conf.d/90-suritune-$port.conf" \
      "$WRITTEN_BY"$'\n[keyfile]\n'"unmanaged-devices+=interface-name:$port"$'\n'
  fi
  if manager_state systemd/netif/links && [[ $state == *$'\nNETWORK_FILE='* && $state != *ADMIN_STATE=unmanaged* ]]; then
    add_file "/etc/systemd/network/00-suritune-$port.network" \
      "$WRITTEN_BY"$'\n[Match]\n'"Name=$port"$'\n\n[Link]\nUnmanaged=yes\n'
  fi
  ((${#extra[@]} > files)) || return 0
  # What the manager used to set is now ours to.
  [[ ${PORT[mtu]-1500} == 1500 ]] || adopt mtu mtu "${PORT[mtu]}"
  [[ ${PORT[arp]-} != off ]] || adopt link arp off
  [[ ${PORT[ipv6]-} == off && -d $ROOT/proc/sys/net/ipv6 ]] || return 0
  add_step kept sysctl "net/ipv6/conf/$port/disable_ipv6" value 1
  wanted+=("${kept[-1]}")
}

# manager_state FOLDER: sets `state` to the file that it keeps on the port, under /run.
manager_state() {
  state=''
  [[ -f $ROOT/run/$1/${PORT[ifindex]-} ]] || return 1
  read -r -d '' state <"$ROOT/run/$1/${PORT[ifindex]}"
  state=$'\n'$state
}
