# Kills the command and its children just after its write number $KILL_AT. It must lead its own process group.
# A write is a changing command of a fake tool, a file of the kernel, or a file that is moved or synced.
WRITES=$ROOT/run/writes
: >"$WRITES"

# count_write STATUS: the count is in a file, as some writes are made in subshells.
count_write() {
  local _writes
  echo >>"$WRITES"
  mapfile _writes <"$WRITES"
  ((${#_writes[@]} < KILL_AT)) || kill -KILL -- -$$
  return "$1"
}

mv() {
  command mv "$@"
  count_write $?
}
sync() {
  command sync "$@"
  count_write $?
}

for _name in tool write_kernel_file; do
  _text=$(declare -f "$_name") || die "kill.bash needs the function $_name"
  # shellcheck disable=SC1090 # the function, under another name
  source <(echo "uncounted_$_text")
done

write_kernel_file() {
  uncounted_write_kernel_file "$@"
  count_write $?
}

tool() {
  local _status=0
  uncounted_tool "$@" || _status=$?
  [[ -s $ROOT/fake/log ]] || return "$_status"
  : >"$ROOT/fake/log"
  count_write "$_status"
}
