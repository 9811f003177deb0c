#!/usr/bin/env bash
# Put back the values that the other examples changed. A value that someone has changed since is kept, and named.
#
#   sudo SCRIPT=symmetric-rss.sh IFACE=eth1 ./undo.sh    what one script did on one interface
#   sudo ./undo.sh                                       what all of them did
#
# Cost: links reset, so restart Suricata afterwards; a restored kernel command line needs a reboot.
SCRIPT=${SCRIPT:-}                               # the script's file name; empty for all
IFACE=${IFACE:-}                                 # the interface; empty for all, and for the settings of the whole machine
DRY_RUN=${DRY_RUN:-}                             # yes shows the changes and makes none
ALLOW=${ALLOW:-}                                 # link-reset,inline-outage,addressed-port,half-profile: to accept that risk
SAVED=${SAVED:-/var/lib/suritune-examples/saved} # the old values

set -uo pipefail
shopt -s nullglob
export LC_ALL=C

die() { echo "${0##*/}: $*" >&2 && exit 1; }

# set_rss PORT WORDS...: ice and iavf turn symmetric-xor on unless a request names its transform.
set_rss() {
  case "$* $(ethtool -x "$1")" in
    *' xfrm '* | *'Unknown bits'* | *'or-xor: on'*) ethtool -X "$@" ;;
    *'symmetric-xor: on'*) ethtool -X "$@" xfrm symmetric-xor ;;
    *) ethtool -X "$@" xfrm none 2>/dev/null || ethtool -X "$@" ;;
  esac
}

# consent NAME REASON
consent() {
  [[ ,$ALLOW, != *,$1,* ]] || return 0
  [[ -n $DRY_RUN ]] || die "$2; nothing was changed. To go on, add $1 to ALLOW"
  echo "This needs $1 in ALLOW: $2."
}

# An address or a route, here or on a bond, bridge or VLAN above, means that someone depends on the port.
guard_address() {
  local used upper
  used=$(ip -o address show dev "$1" && ip route show table all dev "$1")
  ! grep -Eqv '^$|(^|inet6 |local |cast )(fe80|ff00):' <<<"$used" || consent addressed-port "$1 has an address or a route"
  for upper in "/sys/class/net/$1"/upper_*; do [[ ! -e $upper ]] || guard_address "${upper##*/upper_}"; done
}

# A reset blinds a Suricata that captures here, and cuts an inline link. An unreadable configuration may be inline.
guard_reset() {
  local sockets comm upper arguments
  [[ ! -e /sys/class/net/$1/brport ]] || consent inline-outage "$1 passes traffic in a bridge"
  while read -r comm; do
    sockets=$(awk -v at="$(<"/sys/class/net/$1/ifindex")" '$5 == at || $5 == "0" { print "socket:[" $9 "]" }' /proc/net/packet)
    grep -qsF "${sockets:-no socket}" "${comm%/*}/maps" || [[ $(ip -o link show dev "$1") == *' xdp'* ]] || continue
    consent link-reset "Suricata captures on $1, and a reset loses some seconds of traffic"
    mapfile -d '' -t -s 1 arguments <"${comm%/*}/cmdline"
    [[ $(cd "${comm%/*}/cwd" && suricata "${arguments[@]}" --dump-config 2>&1 || echo "copy-iface = $1")$'\n' != *"copy-iface = $1"$'\n'* ]] ||
      consent inline-outage "traffic may pass inline through $1, and a reset stops it"
  done < <(grep -lsx Suricata-Main /proc/[0-9]*/comm /dev/null)
  for upper in "/sys/class/net/$1"/upper_*; do [[ ! -e $upper ]] || guard_reset "${upper##*/upper_}"; done
}

# port_state PORT: all that a script, or the reset that it causes, can change.
port_state() {
  local part device=/sys/class/net/$1/device
  for part in l g c k a x -show-priv-flags; do echo "@ $part" && ethtool "-$part" "$1"; done
  for part in tcp4 udp4 tcp6 udp6; do echo "@ $part" && ethtool -n "$1" rx-flow-hash $part; done
  echo '@ link' && ip -o link show dev "$1"
  echo '@ cpus' && awk '{ print $1, $NF }' /proc/interrupts && grep . /proc/irq/*/smp_affinity_list /dev/null
  echo '@ irqs' && { ls "$device/msi_irqs" || ls "$device"/../virtio*/../msi_irqs /dev/null; }
} 2>/dev/null

# port_values PORT: turns what `port_state` printed into lines of KIND PORT KEY VALUE.
port_values() {
  awk -v port="$1" 'function is(kind, key, value) { v[kind " " port " " key] = value }
    { name = $1; sub(/:$/, "", name) } $1 == "@" { at = $2; next }
    at ~ /^[lg]$/ && /^(RX|Combined):\t+[0-9]/ { is(at == "l" ? "channels" : "ring", tolower(name), $2) }
    at == "c" && /^Adaptive RX/ { adaptive = $3 } at == "c" && /^rx-usecs:[ \t]+[0-9]/ { is("coalesce", "rx", adaptive " " $2) }
    at == "k" && $2 ~ /^o(n|ff)$/ && !/fixed|^(tx-checksumming|scatter-gather|tcp-segm)/ { is("offload", name, $2) }
    at == "a" && /^(Auto.*|RX|TX):/ { is("pause", "frames", frames = frames (frames ? " " : "") $2) }
    at ~ /priv/ && /: o(n|ff)$/ && NF < 4 { is("flag", name, $NF) }
    at == "x" && /^ *[0-9]+: / { for (i = 2; i <= NF; i++) { slots[$i]++; if ($i >= queues) queues = $i + 1 } }
    at == "x" && /^..:..:..:/ && /[1-9a-f]/ { is("rss", "hkey", $1) } /^ +(toeplitz|xor|crc32): on/ { is("rss", "hfunc", name) }
    /^ +symmetric-xor: off/ { is("rss", "xfrm", "none") } /^ +symmetric-.*: on/ { is("rss", "xfrm", name) }
    at ~ /[46]$/ && /^(L[234]|VLAN|IP)/ { is("rss", at, fields[at] = fields[at] (/^L2/ ? "m" : /^VLAN/ ? "v" : /^L3/ ? "t" : /SA/ ? "s" : /DA/ ? "d" : /0/ ? "f" : "n")) }
    at == "link" { is("link", "mtu", $4 == "mtu" ? $5 : $6); for (i = split("MULTICAST NOARP PROMISC UP", f); i; i--) is("link", f[i], $3 ~ "[<,]" f[i] "[,>]" ? "yes" : "no") }
    at == "cpus" { if (split($0, f, "[/:]") > 4 && NF == 1) cpus[f[4]] = f[6]; else alike[names[name] = $NF]++ }
    at == "irqs" && $1 in names && $1 in cpus { is("irq", alike[names[$1]] > 1 ? $1 : names[$1], cpus[$1]) }
    END { for (q = 0; q < queues; q++) is("rss", "weight", shares = shares (q ? " " : "") (slots[q] + 0)); for (id in v) print id, v[id] }'
}

# look 'KIND TARGET KEY': sets those three, `file`, and `value`, which may be `gone`. A port is read once into `seen`.
look() {
  kind=${1%% *} target=${1#* } key=${1##* } value=gone
  target=${target% *} file=$target/$key
  case $kind/$target in
    file/* | irq/*)
      # A reset renumbers a queue's interrupt, so it is saved by name, unless others share that.
      [[ $kind == file ]] || for file in /proc/irq/*/"$key"/../smp_affinity_list "/proc/irq/$key/smp_affinity_list"; do [[ ! -e $file ]] || break; done
      [[ ! -e $file ]] || read -r value <"$file"
      ;;
    task/*) [[ ! -e /proc/$target ]] || value=$(awk '/^Cpus_allowed_list/ { print $2 }' "/proc/$target/status") ;;
    service/*) systemctl --quiet "is-$key" "$target" 2>/dev/null && value=yes || value=no ;;
    boot/grub) file=/etc/default/grub.d/suritune-example.cfg && value=$(cat "$file" 2>/dev/null) || value=absent ;;
    boot/grubby) value=$(grubby --info=DEFAULT | sed -n 's/^args=//p' | tr '" ' '\n' | sed -n "s/^$key=//p" | tail -n 1 | grep .) || value=absent ;;
    include/*)
      target=${target//%20/ } && file=${target%/*}/$key
      grep -qs "^[^#]*$key" "$target" && value=$(cksum <"$file") || value=absent
      ;;
    channels/* | ring/* | coalesce/* | offload/* | flag/* | pause/* | link/* | rss/*)
      [[ -n ${seen[$target]-} ]] || seen[$target]=$'\n'$(port_state "$target" | port_values "$target")
      [[ ! ${seen[$target]} =~ $'\n'"$1 "([[:print:]]+) ]] || value=${BASH_REMATCH[1]}
      ;;
  esac
}

# put_config FILE TEXT: once Suricata has tested it. The test loads no rules and opens none of the sensor's logs.
put_config() {
  local trial copy status=0
  trial=$(mktemp -d) && copy=$(mktemp "$1.XXXXXX") && printf '%s\n' "$2" >"$copy" || return
  printf '%s\n' '%YAML 1.1' --- run-as: outputs: logging: {classification,reference-config,threshold}'-file: /dev/null' >"$trial/quiet.yaml"
  { suricata -T -c "$copy" -S /dev/null -l "$trial" --include "$trial/quiet.yaml" >"$trial/said" 2>&1 &&
    cp --attributes-only --preserve=mode,ownership,xattr "$1" "$copy" && mv "$copy" "$(readlink -f "$1")"; } || { cat "$trial/said" >&2 && status=1; }
  rm -rf "$trial" "$copy"
  return "$status"
}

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
    boot/drop-in)
      if [[ $1 == absent ]]; then rm "$file"; else echo "$1" >"$file"; fi
      update-grub || echo "$value" >"$file"
      ;;
    boot/*) grubby --update-kernel=ALL "--remove-args=$key" && { [[ $1 == absent ]] || grubby --update-kernel=ALL "--args=$key=$1"; } ;;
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

((EUID == 0 && $# == 0)) || die 'run this as root, with no arguments; set variables, such as DRY_RUN=yes'
undo "${SCRIPT##*/}" "$IFACE"
