# How a script undoes itself, in the form of script-parts.sh. examples/undo.sh holds a copy.

# restore OLD: gives that value to what `look` has just read.
restore() {
  local old rest
  read -ra old <<<"$1"
  case $kind/$key in
    # A table set by hand can stand in the way. A port with no table can hang on -X.
    channels/*)
      [[ $(ethtool -x "$target" 2>&1) != *' 0: '* ]] || set_rss "$target" default 2>/dev/null || set_rss "$target" equal 1
      ethtool -L "$target" "$key" "$1"
      ;;
    ring/*) ethtool -G "$target" "$key" "$1" ;;
    coalesce/*) for rest in adaptive-rx=off "rx-usecs=${old[-1]}" "adaptive-rx=${old[0]}"; do ethtool -C "$target" "${rest%=*}" "${rest#*=}" &>/dev/null; done ;;
    offload/*) ethtool -K "$target" "$key" "$1" &>/dev/null ;; # it may wait for another, such as tso for sg
    flag/*) ethtool --set-priv-flags "$target" "$key" "$1" ;;
    pause/*) ethtool -A "$target" autoneg "${old[0]}" rx "${old[1]-}" tx "${old[2]-}" ;;
    link/mtu) ip link set dev "$target" mtu "$1" ;;
    link/NOARP) ip link set dev "$target" arp "$([[ $1 == yes ]] && echo off || echo on)" ;;
    link/PROMISC | link/MULTICAST) ip link set dev "$target" "${key,,}" "$([[ $1 == yes ]] && echo on || echo off)" ;;
    link/UP) ip link set dev "$target" "$([[ $1 == yes ]] && echo up || echo down)" ;;
    rss/weight) { set_rss "$target" default 2>/dev/null && [[ $(port_state "$target" | port_values "$target")$'\n' == *" weight $1"$'\n'* ]]; } || set_rss "$target" weight "${old[@]}" ;;
    rss/???[46]) ethtool -N "$target" rx-flow-hash "$key" "$1" ;;
    # A driver that takes no key draws its own, and one is as good as another.
    rss/hkey) [[ $(set_rss "$target" hkey "$1" 2>&1) != *'not supported'* ]] || unchecked["rss $target hkey"]=yes ;;
    rss/*) set_rss "$target" "$key" "$1" ;;
    file/* | irq/*) [[ $value == gone ]] || echo "$1" >"$file" ;;
    task/*) [[ $value == gone ]] || taskset -pc "$1" "$target" >/dev/null ;;
    service/enabled) systemctl enable "$target" 2>/dev/null ;;
    service/active) systemctl start "$target" ;;
    # The line may stand in a YAML document of its own, which goes with it.
    include/*)
      rest=$(sed -Ez "s/\n\.\.\.\n%YAML 1\.1\n---\ninclude: $key\n(\.\.\.|$)/\n\1/; s/\ninclude: $key *(#[^\n]*)?\n/\n/" "$target")
      { ! grep -q "^[^#]*$key" <<<"$rest" && put_config "$target" "$rest" && rm "$file"; } ||
        die "$file could not be taken out of $target, so no interface was changed"
      ;;
  esac
}

# put_back PATTERN...: restores, for each pattern in turn, the values of `wanted` whose id fits it.
put_back() {
  local pattern id
  for pattern; do
    seen=()
    for id in "${!wanted[@]}"; do [[ ! $id =~ ^$pattern ]] || is_back "$id" || restore "${wanted[$id]}"; done
  done
}

# Replaces each saved port in `lines` by its values that changed. After a kill there is no new state, and any may have.
read_ports() {
  local line when script states old new after all=()
  for line in "${lines[@]}"; do
    read -r when kind target key _ <<<"$line"
    [[ $kind == port ]] || { all+=("$line") && continue; }
    states=$SAVED.$key.$target script=${line##* > } after=
    spent+=("$states".{old,new})
    [[ $when == "$boot" ]] || continue
    [[ -s $states.old ]] || die "$states.old is missing"
    [[ ! -s $states.new ]] || after=$'\n'$(port_values "$target" <"$states.new")
    while read -r kind _ key old; do
      [[ $after =~ $'\n'"$kind $target $key "([[:print:]]+) ]] && new=${BASH_REMATCH[1]} || new=${after:+gone}
      [[ $old == "$new" ]] || all+=("$when $kind $target $key $old > ${new:-?} > $script")
    done < <(port_values "$target" <"$states.old")
  done
  lines=("${all[@]}")
}

# choose_undone SCRIPT PORT: reads `lines`, which has the last change first. It fills `wanted` with the values to
# end with, `kept` with those that have changed since, `touched` with the ports to change, and `left` with the other lines.
choose_undone() {
  local line when rest id old new port
  local -A later=()
  for line in "${lines[@]}"; do
    read -r when kind target key rest <<<"$line"
    id="$kind $target $key" old=${rest%% > *} new=${rest#* > } new=${new%% > *} port=$target
    [[ $when == "$boot" || $when == lasting ]] || continue
    [[ ! $kind =~ file|task|service|boot|include ]] || port=
    [[ ! $target =~ ^/(sys/class/net|proc/sys/net/ipv./conf)/([^/]+) ]] || port=${BASH_REMATCH[2]}
    if [[ -n $1 && ${rest%.sh} != *" > ${1%.sh}" || -n $2 && $port != "$2" ]]; then
      left=("$line" "${left[@]}") later[$id]=yes
      continue
    fi
    look "$id"
    : "${wanted[$id]:=$value}"
    # A script that was killed does not say what it wrote, nor does format 1. The kernel prints an empty mask with more zeros.
    [[ $new != \?* || -n ${later[$id]-}${kept[$id]-} ]] || new=${wanted[$id]}
    if [[ $rest == "$old" || $value == gone || ${wanted[$id]} == "$new" || $new/${wanted[$id]} =~ ^0/[0,]+$ ]]; then
      wanted[$id]=$old kept[$id]=
      [[ -z $port || $value == "$old" ]] || touched[$port]+=" $kind/$key"
    elif [[ ${wanted[$id]} != "$old" ]]; then
      kept[$id]=yes
      # A later script has changed it, so it can still go back after that one.
      [[ -z ${later[$id]-} ]] || left=("$line" "${left[@]}")
    fi
  done
}

guard_ports() {
  local port id shares
  for port in "${!touched[@]}"; do
    guard_address "$port"
    [[ ! ${touched[$port]} =~ \ (file/mtu|link/(mtu|UP)|channels|ring|coalesce|offload|flag|pause|rss) ]] || guard_reset "$port"
    # A table that is kept needs its queues.
    read -ra shares <<<"${kept["rss $port weight"]:+${wanted["rss $port weight"]}}"
    for id in "channels $port "{combined,rx}; do ((${wanted[$id]-${#shares[@]}} >= ${#shares[@]})) || { look "$id" && wanted[$id]=$value kept[$id]=yes; }; done
  done
  [[ ${touched[*]} =~ channels|rss ]] || return 0
  while read -r _ kind target key _; do
    file=${target%/*}/$key
    [[ ${wanted["$kind $target $key"]-} == absent ]] || ! grep -qs "^[^#]*$key" "${target//%20/ }" || ! grep -Eq 'cluster_(qm|cpu)' "${file//%20/ }" ||
      consent half-profile "$file stays, and its fanout would split flows without the queues and the key"
  done < <(grep '^lasting include ' "$SAVED")
}

restore_ports() {
  local port id
  # Other interrupts are saved by number, which a reset can change.
  put_back 'file /proc/irq/'
  for id in "${!wanted[@]}"; do [[ $id != 'file /proc/irq/'* ]] || ! is_back "$id" || unset 'wanted[$id]'; done
  # What a reset of ours can lose goes back to what it is now.
  for port in "${!touched[@]}"; do
    while read -r kind target key value; do
      id="$kind $target $key"
      [[ $kind != irq || -n ${wanted[$id]-} && -z ${kept[$id]-} ]] || unchecked[$id]=yes
      [[ ! $kind =~ rss|irq ]] || : "${wanted[$id]:=$value}"
    done < <(port_state "$port" | port_values "$port")
  done
  # Whatever resets a NIC comes before what a reset would lose, and a new key can rebuild the table.
  put_back channels '(link|file) .* mtu$' offload '(flag|ring|pause)' coalesce 'rss .* (...[46]|hfunc)$' 'rss .* '{hkey,xfrm,weight} irq
}

is_back() { look "$1" && [[ $value == "${wanted[$1]}" ]]; }

# undo SCRIPT PORT: either may be empty, for all.
undo() {
  local kind target key file value id boot lines left=() spent=() wrong='' kinds='port|channels|ring|coalesce|offload|flag|pause|link|rss|irq|task|boot|service'
  local -A seen=()
  local -A wanted=() kept=() touched=() unchecked=()
  [[ -e $SAVED ]] || { echo "Nothing to undo: there is no $SAVED." && return; }
  [[ $(head -n 1 "$SAVED") == 'format '[12] && -z $(tail -c 1 "$SAVED") ]] || die "$SAVED is truncated, or not in format 1 or 2"
  ! tail -n +2 "$SAVED" | grep -Ev "^\S+ (file /(proc|sys)/|include /|($kinds) \w)\S* \S+ [[:print:]]+$" >&2 || die "$SAVED is damaged"
  read -r boot </proc/sys/kernel/random/boot_id
  mapfile -t lines < <(tail -n +2 "$SAVED" | tac)
  read_ports
  choose_undone "$@"
  ((${#wanted[@]})) || { echo "Nothing to undo: $SAVED has no such change." && return; }
  guard_ports
  for id in "${!wanted[@]}"; do
    [[ -z ${kept[$id]-} ]] || echo "Keeping $id at ${wanted[$id]}: it has changed since the script ran."
    [[ -z $DRY_RUN ]] || is_back "$id" || echo "Would set $id from $value to ${wanted[$id]}."
  done | sort
  [[ -z $DRY_RUN ]] || return 0
  echo 'Restoring. Restart Suricata afterwards; a restored kernel command line needs a reboot.'
  put_back include
  restore_ports
  put_back '(file|task)' link '(boot|service)'
  seen=()
  # An interrupt, a queue or a task may be gone.
  for id in "${!wanted[@]}"; do is_back "$id" || [[ -n ${unchecked[$id]-} || $kind/$value =~ ^(file|irq|task)/gone ]] || wrong+="; $id should be ${wanted[$id]}"; done
  [[ -z $wrong ]] || { echo "$SAVED is kept, as some values did not come back$wrong" >&2 && return 1; }
  if ((${#left[@]})); then printf '%s\n' 'format 2' "${left[@]}" >"$SAVED.left" && chmod 600 "$SAVED.left" && mv "$SAVED.left" "$SAVED"; else rm "$SAVED"; fi &&
    rm -f "${spent[@]}"
  [[ ${kept[*]} != *yes* ]] || wrong=', but for those kept'
  echo "Verified: the old values are back$wrong."
}
