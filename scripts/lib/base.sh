# What every command starts from: a known environment, errors, imports and a private folder.

set -u -o pipefail
shopt -s nullglob extglob
umask 077
export LC_ALL=C
unset CDPATH GLOBIGNORE POSIXLY_CORRECT TAR_OPTIONS "${!HWLOC_@}"

# As root, a relative PATH entry would run whatever lies in the current folder.
absolute_path() {
  local entry entries kept=
  IFS=: read -ra entries <<<"${PATH-}"
  for entry in "${entries[@]}"; do
    [[ $entry == /* ]] && kept+=$entry:
  done
  export PATH=$kept/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin
}
absolute_path

SCRIPTS=${BASH_SOURCE[0]%/lib/*}
read -r VERSION <"$SCRIPTS/VERSION"

# Stands before every path of the machine. Tests point it at a fake root.
ROOT=${SURITUNE_ROOT-}

note() { printf 'suritune: %s\n' "${*//[[:cntrl:]]/?}" >&2; }

# Bad usage or unreadable input: one line for each argument, and status 2.
die() {
  local line
  for line; do note "$line"; done
  exit 2
}

# Shows what long work is doing, on a terminal only. No argument clears the line.
progress() {
  [[ ! -t 2 ]] || printf '\r\033[K%s' "${1-}" >&2
}

require() {
  local tool
  for tool; do
    hash "$tool" 2>/dev/null || die "$tool is not installed; install it, or run 'sudo make deps' in a checkout"
  done
}

# import NAME...: lib/NAME.sh, or FOLDER/NAME.sh, once.
declare -A IMPORTED=()
import() {
  local _module
  for _module; do
    [[ $_module == */* ]] || _module=lib/$_module
    [[ -z ${IMPORTED[$_module]-} ]] || continue
    IMPORTED[$_module]=yes
    source "$SCRIPTS/$_module.sh"
  done
}

# Makes $WORK, a folder that only this user can read and that goes when the command ends.
WORK=
make_work_folder() {
  [[ -z $WORK ]] || return 0
  WORK=$(mktemp -d -t suritune.XXXXXXXX 2>/dev/null) || die "cannot make a folder in ${TMPDIR:-/tmp}"
  trap 'rm -rf -- "$WORK"' EXIT
}
