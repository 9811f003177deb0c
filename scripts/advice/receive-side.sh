# A port's queues, hash and RSS table. Each can undo the others, so one fix sets all three.
import advice/nic settings/shared/rss-shares

# The half of the symmetric key of Woo and Park that repeats.
SYMMETRIC_KEY_BYTES=(6d 5a)

table_is_uneven() { shares_are_uneven "${PORT[rss_slots_least]-0}" "${PORT[rss_slots_most]-0}"; }

# table_names_first COUNT: whether queues 0 to COUNT - 1 receive, and no others.
table_names_first() { [[ ${PORT[queues_used]-} == "$1" && ${PORT[queues_active]##* } == $(($1 - 1)) ]]; }

# Some drivers empty their table while receive hashing is off.
hashing_is_off() { [[ -n ${DRIVER[rxhash_clears_table]-} ]] && has rxhash "${PORT[offloads_off]-}"; }

want_receive_side() {
  local queues resized=''
  planned_queues queues
  if needs_other_channels; then
    want channels "$subject" "${PORT[queues_setting]-combined}" "$queues"
    resized=yes
  fi
  if will_spread_flows; then
    want_spread
  elif ((queues == 1)) && ! can_change_queues && [[ ${PORT[queues_used]-1} != 1 ]]; then
    want_table 1
  fi
}

# A layout that stays may use fewer queues than the port has. A new one gets the number that it uses.
needs_other_channels() {
  can_change_queues && [[ ${PORT[queues]-} != "$queues" ]] || return 1
  [[ -z ${LAYOUT[replaced]-} ]] && ((queues > 1)) || return 0
  [[ ${PORT[profile]} != basic ]] && ! table_names_first "$queues"
}

# The hash is planned for the table that the fix leaves, not for the one that the port has now.
want_spread() {
  local used=$queues values=()
  [[ -n $resized || ${PORT[profile]} != basic ]] || card_picks_worker || table_is_uneven || used=${PORT[queues_used]-$queues}
  ((used > 1)) || return 0
  ! hashing_is_off || want offload "$subject" rxhash on
  add_symmetric_key
  # Some drivers keep the old table when they get more queues, and some rebuild it when they get a key.
  if [[ -n $resized || ${PORT[queues_used]-} != "$used" ]] || table_is_uneven ||
    [[ ${#values[@]} != 0 && ${PORT[queues]-} != "$used" ]]; then
    want_table "$used" "${values[@]}"
  else
    want rss "$subject" "${values[@]}"
  fi
}

# want_table QUEUES [KEY VALUE]...
want_table() {
  if ! can_change_table; then
    want rss "$subject" "${@:2}"
    can_change_queues ||
      advise "ethtool cannot change the RX queues or the RSS table of $subject. Set the number of queues in the hypervisor, or in the driver's module options."
    return 0
  fi
  want rss "$subject" "${@:2}" equal "$1"
  [[ -n $resized || ${PORT[queues]-$1} == "$1" ]] && return
  [[ -z ${PORT[queues_locked_by]-} ]] ||
    advise "${PORT[queues_locked_by]} blocks 'ethtool -L', so this fix uses the RSS table to leave the extra queues idle. If you do not use RDMA, run 'modprobe -r ${PORT[queues_locked_by]}' to make 'ethtool -L' work."
  [[ -z ${DRIVER[table_lost_in_reset]-} ]] ||
    advise "The driver rebuilds the RSS table at every link reset. 'suritune apply' stores the table, and sets it again after each reset."
}

# Adds to `values` what makes the hash symmetric, where it is not, or where new queues could lose it.
add_symmetric_key() {
  local key='' at
  if [[ ${PORT[rss_hash_symmetric]-} == yes && ${PORT[rss_spreads]-} != no ]]; then
    [[ -z $resized || ${PORT[rss_transform]-} != symmetric-xor ]] || values=(xfrm symmetric-xor)
    [[ -n $resized && -n ${PORT[rss_by_key]-} ]] || return 0
  fi
  if [[ -z ${PORT[rss_key_bytes]-} ]]; then
    [[ ${DRIVER[hash]-} == symmetric ]] ||
      advise "Set a symmetric RSS key with 'ethtool -X $subject hkey KEY'. For KEY, repeat 6d:5a to the length of the key that 'ethtool -x $subject' shows. If ethtool shows no key, use one RX queue."
    return 0
  fi
  for ((at = 0; at < PORT[rss_key_bytes]; at++)); do key+=:${SYMMETRIC_KEY_BYTES[at % 2]}; done
  values=(hkey "${key#:}")
  [[ ${PORT[rss_transform]-} != symmetric-xor ]] || values+=(xfrm none)
  [[ ${PORT[rss_function]-toeplitz} == toeplitz ]] || values+=(hfunc toeplitz)
  [[ ${DRIVER[key_settable]-} == shown ]] ||
    advise "Some versions of this driver refuse a new RSS key. In that case, use one RX queue, and cluster_flow in Suricata."
}
