# The functions with which a script sets a port, in the form of script-parts.sh.

# link_shows PORT WORDS...: in the output of `ip link`; a leading ! stands for their absence.
link_shows() {
  local text word
  text=$(ip -o link show dev "$1") || return
  for word in "${@:2}"; do
    if [[ ${text//[<,>]/ } == *" ${word#!} "* ]]; then [[ $word != !* ]]; else [[ $word == !* ]]; fi || return
  done
}

# ethtool_shows OPTION PORT NAME VALUE...: the last line of each name counts, as the maxima come first.
ethtool_shows() {
  local text
  text=$(ethtool "$1" "$2") && shift 2 || return
  while (($#)); do
    NAME=$1 VALUE=$2 awk '{ name = $0; gsub(/^[ \t]+|[ \t]*:.*/, "", name) }
      name == ENVIRON["NAME"] { sub(/^[^:]*:/, ""); if (!NF) getline; value = $1 }
      END { exit value != ENVIRON["VALUE"] }' <<<"$text" && shift 2 || return
  done
}

# offloads_are PORT NAME on|off...: a heading is off when all that can change under it is off.
offloads_are() {
  local text
  text=$(ethtool -k "$1") && shift || return
  while (($#)); do
    awk -v name="$1:" -v wanted="$2" '/^[^\t]/ { under = $1 == name } $1 == name { value = $2 }
      under && /^\t/ && !parts++ { value = "off" } under && /^\t/ && $2 == "on" && !/fixed/ { value = "on" }
      END { exit value != wanted }' <<<"$text" && shift 2 || return
  done
}

# ring_is_near PORT SIZE: drivers round a size to a step of their own, which is under 128.
ring_is_near() {
  ethtool -g "$1" | awk -v wanted="$2" '$1 == "RX:" { off = $2 > wanted + 0 ? $2 - wanted : wanted - $2; seen = $2 ~ /^[0-9]+$/ }
    END { exit !seen || 8 * off > wanted || off >= 128 }'
}

# set_queues PORT combined|rx COUNT: the kernel refuses to remove a queue that a table set by hand still names.
set_queues() {
  ethtool -L "$@" 2>/dev/null && return
  { set_rss "$1" default || set_rss "$1" equal "$3"; } 2>/dev/null
  ethtool -L "$@"
}

# set_rss PORT WORDS...: `ethtool -X`, which can hang a port that has no table. Some drivers turn symmetric-xor on
# unless a request names its transform, and with a symmetric key that sends every flow to one queue.
set_rss() {
  local shown transform=none
  shown=$(ethtool -x "$1")
  [[ $shown == *' 0: '* ]] || { echo "$1 has no RSS table." >&2 && return 1; }
  [[ $shown != *'symmetric-xor: on'* || $* == *' hkey '* ]] || transform=symmetric-xor
  if [[ $* == *' xfrm '* || $shown == *@(Unknown bits|or-xor: on)* ]]; then
    ethtool -X "$@"
  elif [[ $shown == *symmetric-xor:* ]]; then
    ethtool -X "$@" xfrm "$transform"
  else
    ethtool -X "$@" || ethtool -X "$@" xfrm none 2>/dev/null
  fi
}

# symmetric_key PORT: 6d:5a, repeated to the length of the port's own key.
symmetric_key() { ethtool -x "$1" 2>/dev/null | sed -n '/^RSS hash key/ { n; s/..:../6d:5a/gp; }'; }

# rss_is PORT WORDS...: those of `ethtool -X`. A card may show a repeating key in another order of bytes.
rss_is() {
  local shown swapped
  shown=$(ethtool -x "$1") || return
  while shift && (($#)); do
    [[ $2 == +("${2::5}"?(:)) ]] && swapped=${2:3}:${2::2} || swapped=$2
    case "$1 $2" in
      hkey*) [[ -n $2 && $shown$'\n' == *$'\n'@("$2"|"$swapped")$'\n'* && $shown != *'symmetric-xor: on'* ]] ;;
      equal*) table_is_even "$2" <<<"$shown" ;;
      'xfrm none') [[ $shown != *'symmetric-xor: on'* ]] ;;
      *) [[ $shown == *" $2: on"* ]] ;;
    esac && shift || return
  done
}

# table_is_even QUEUES: it names the first QUEUES, in any order, and none has over a quarter more slots than another.
table_is_even() {
  awk -v queues="$1" '/^ *[0-9]+: +[0-9]/ { for (i = 2; i <= NF; i++) if (!slots[$i]++) named++ }
    END { least = most = slots[0]
      for (q = 1; q < queues; q++) { if (slots[q] < least) least = slots[q]; if (slots[q] > most) most = slots[q] }
      exit named != queues || !least || (most - least > 1 && (most - least) * 4 > least) }'
}

# try_keys PORT KEY...: only writing a key shows whether some drivers take it, so that comes before all else.
try_keys() {
  local old taken=()
  [[ -z $DRY_RUN ]] || return 0
  while (($#)); do
    old=$(ethtool -x "$1" 2>/dev/null | sed -n '/^RSS hash key/ { n; p; }')
    if rss_is "$1" hkey "$2" 2>/dev/null; then
      shift 2
    elif set_rss "$1" hkey "$2" && rss_is "$1" hkey "$2"; then
      taken+=("$1 $old") && shift 2
    else
      for old in "${taken[@]}"; do set_rss "${old% *}" hkey "${old#* }"; done
      echo "$1 refuses a new RSS key; nothing was changed." >&2
      echo "Make the script again with 'suritune plan --cannot-set $1:hash', which takes one queue." >&2 && exit 2
    fi
  done
}

# hashes_on PORT FLOW-TYPE FIELDS...
hashes_on() {
  local port=$1
  shift
  while (($#)); do
    [[ $(ethtool -n "$port" rx-flow-hash "$1" |
      awk '/^L2/ { printf "m" } /^IP SA/ { printf "s" } /^IP DA/ { printf "d" } /^L4 bytes 0/ { printf "f" } /^L4 bytes 2/ { printf "n" }') == "$2" ]] &&
      shift 2 || return
  done
}

# pin_queues PORT NAMES QUEUE:CPU...: a link reset can renumber interrupts, so they are looked up now, by these
# names or else by the usual ones. After `second-half:`, the first half of those so named transmit.
pin_queues() {
  local pair device names irqs=() pairs=() is_saved=
  device=$(basename "$(readlink -f "/sys/class/net/$1/device")")
  for names in "${2#second-half:}" "?(*-)$1-*[Rr][Xx]*-%" "*_comp%@pci:$device" "$device-input.%" "$1-%"; do
    ((${#irqs[@]})) || mapfile -t irqs < <(interrupts_named "$1" "$names")
  done
  [[ $2 != second-half:* ]] || irqs=("${irqs[@]:${#irqs[@]}/2}")
  ! grep -qsx "${irqs[0]-none}" "$SAVED.${stamp-}.$1.old" || is_saved='with the interface, by name'
  for pair in "${@:3}"; do pairs+=("/proc/irq/${irqs[${pair%:*}]-of-queue-${pair%:*}}/smp_affinity_list" "${pair#*:}"); done
  write_files "${pairs[@]}"
}

# interrupts_named PORT NAMES: in the order of the number that % stands for, or else of their vectors. Two devices
# can use one name, so the port's own interrupts are preferred.
interrupts_named() {
  local number rank name all=() own=()
  while read -r number rank name; do
    [[ $name == @(${2//%/+([0-9])}) ]] || continue
    [[ $2 != *%* ]] || rank=$name
    all+=("$rank $number")
    [[ ! -e /sys/class/net/$1/device/msi_irqs/$number ]] || own+=("$rank $number")
  done < <(awk '$1 ~ /^[0-9]+:$/ { print $1 + 0, $(NF - 1), $NF }' /proc/interrupts)
  ((${#own[@]} == 0)) || all=("${own[@]}")
  ((${#all[@]} == 0)) || printf '%s\n' "${all[@]}" | sort -V | cut -d ' ' -f 2
}
