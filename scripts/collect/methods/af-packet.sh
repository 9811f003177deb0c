# The packet sockets of this network namespace, and who holds them.
import collect/methods/af-packet/xdp

af_packet_collect() {
  local folder=$SNAPSHOT/commands/packet-sockets file index strangers
  collect_xdp
  mkdir -p -- "$folder" "$SNAPSHOT/proc/net"
  for file in "$ROOT"/sys/class/net/*/ifindex; do
    read -r index <"$file" && file=${file%/*} && printf '%s %s\n' "$index" "${file##*/}"
  done 2>/dev/null >"$folder/interfaces"
  [[ -r $ROOT/proc/net/packet ]] || return 0
  # The first column is an address in the kernel.
  awk 'NR > 1 { $1 = 0 } 1' "$ROOT/proc/net/packet" >"$SNAPSHOT/proc/net/packet"
  mapfile -t -s 1 strangers <"$SNAPSHOT/proc/net/packet"
  ((${#strangers[@]})) || return 0
  ! packet_diag_is_loaded || record packet-sockets/ss timeout 10 ss --packet --extended --numeric --all
  list_owners "${strangers[@]##* }"
}

# Asking `ss` about packet sockets makes the kernel load this module.
packet_diag_is_loaded() {
  local release
  [[ ! -d $ROOT/sys/module/af_packet_diag && -e $ROOT/proc/modules ]] || return 0
  read -r release 2>/dev/null <"$ROOT/proc/sys/kernel/osrelease" &&
    grep -qs /af_packet_diag.ko "$ROOT/lib/modules/$release/modules.builtin"
}

# list_owners INODE...: Suricata's own are known by their rings, so the search through every process's
# descriptors is needed only where others are left. Without root it would find only our own.
list_owners() {
  local file inode name pid wanted=() folders=("$ROOT"/proc/+([0-9])/fd)
  local -A ring=()
  [[ -r $ROOT/proc/1/fd || $EUID == 0 ]] || return 0
  for file in "$SNAPSHOT"/commands/suricata/*/rings; do
    pid=${file%/rings}
    while read -r inode _; do
      ring[$inode]=yes
      printf '%s %s Suricata-Main\n' "$inode" "${pid##*/}"
    done <"$file"
  done >"$folder/owners"
  for inode; do
    [[ -n ${ring[$inode]-} ]] || wanted+=(-e " socket:[$inode]")
  done
  ((${#wanted[@]} && ${#folders[@]})) || return 0
  while read -r file inode; do
    pid=${file%/fd} inode=${inode//[!0-9]/}
    read -r name 2>/dev/null <"$pid/comm" && printf '%s %s %s\n' "$inode" "${pid##*/}" "$name"
  done < <(timeout 10 find "${folders[@]}" -maxdepth 1 -lname 'socket:*' -printf '%h %l\n' 2>/dev/null |
    grep -F "${wanted[@]}") >>"$folder/owners"
}
