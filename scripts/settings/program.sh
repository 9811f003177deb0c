# A copy of suritune's scripts that only root can change, for the units to run. The target is its folder.
# Key: digest (of its files; none where there is no copy).
import settings/shared/journal

setting program 99 live ours

program_describe() { by_command cp -R "$SCRIPTS" "$1"; }

# digest_of VARIABLE FOLDER
digest_of() {
  local _sum
  _sum=$(cd -- "$2" && find -L . -type f -print0 | sort -z | xargs -0r cat -- | sha256sum) || return
  printf -v "$1" %.12s "$_sum"
}

program_read() {
  local digest=none
  [[ ! -e $ROOT$1 ]] || digest_of digest "$ROOT$1" || return
  now=(digest "$digest") was=(digest none)
  # An earlier run's copy is that run's to remove.
  [[ $digest == none ]] || was=()
}

program_write() {
  [[ $ROOT$1 == "$STATE"/program-+([0-9a-f]) ]] || fail "$1 is not one of suritune's directories" || return
  rm -rf -- "${STATE:?}/${1##*/}" || return
  [[ $3 == none ]] || cp -RL -- "$SCRIPTS" "$ROOT$1"
}
