# The room that is left for the files which a Suricata has open for writing. Suricata counts no failed write.
# Going by its descriptors finds every output, in any folder or container. The lines are:
#   name FD NAME                                                   the file's name, without its folder
#   file FD DEVICE INODE BYTES LINKS
#   disk FD BLOCK-BYTES BLOCKS FREE FREE-TO-USERS INODES FREE-INODES
#   root (it may use the blocks that are reserved), closed (we may not look), end
import collect/instance

# A file system across a network can hang.
DISK_SECONDS=5

# describe_logs PID
describe_logs() (
  local fd name fds=() listing
  [[ -d $ROOT/proc/$1/fd ]] || exit 0
  cd "$ROOT/proc/$1/fd" || { echo closed && exit; }
  # The link of a descriptor that only writes has these permissions.
  listing=$(timeout --signal=KILL "$DISK_SECONDS" find . -ignore_readdir_race -type l -perm 300 -xtype f -printf '%f %l\n') || exit 0
  while read -r fd name; do
    [[ $fd == +([0-9]) && $fd != [012] ]] || continue
    name=${name##*/} name=${name% (deleted)}
    # A name can hold an address.
    [[ $name == +([A-Za-z0-9_.-]) && $name != *[0-9].+([0-9]).+([0-9]).[0-9]* ]] || name=file-$fd
    fds+=("$fd")
    echo "name $fd $name"
  done <<<"$listing"
  if ((${#fds[@]})); then
    timeout --signal=KILL "$DISK_SECONDS" stat --dereference --format='file %n %d %i %s %h' -- "${fds[@]}"
    timeout --signal=KILL "$DISK_SECONDS" stat --file-system --format='disk %n %S %b %f %a %c %d' -- "${fds[@]}"
  fi
  ! read_credentials "$1" || ((CREDENTIAL[uid])) || echo root
  echo end
) 2>/dev/null
