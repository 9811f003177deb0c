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

SCRIPTS=${BASH_SOURCE[0]%/core/*}
read -r VERSION <"$SCRIPTS/VERSION"

# Stands before every path of the machine. Tests point it at a fake root.
ROOT=${SURITUNE_ROOT-}

# The folder that collect/ makes or opens and facts/ reads; and hwloc's XML, where it is not the snapshot's own.
SNAPSHOT='' TOPOLOGY_XML=''

# Beyond ASCII's controls, these steer a terminal or disguise a line: the C1 controls, the marks of writing
# direction, the line and paragraph separators, and spaces of no width.
UNPRINTABLE=$'\xc2[\x80-\x9f]|\xd8\x9c|\xe2\x80[\x8b\x8e\x8f\xa8-\xae]|\xe2\x81[\xa0-\xaf]|\xef\xbb\xbf'
# A terminal may take a byte of anything but UTF-8 for a C1 control.
UTF8_START=$'^([ -~]|([\xc2-\xdf]|\xe0[\xa0-\xbf]|([\xe1-\xef]|\xf0[\x90-\xbf]|[\xf1-\xf4][\x80-\xbf])[\x80-\xbf])[\x80-\xbf])*'

# printable VARIABLE TEXT: one line, with ? for each character that is not safe to show.
printable() {
  local _rest=${2//[[:cntrl:]]/?} _shown=''
  while [[ $_rest =~ $UNPRINTABLE ]]; do _rest=${_rest//"${BASH_REMATCH[0]}"/?}; done
  while [[ $_rest =~ $UTF8_START && $_rest != "${BASH_REMATCH[0]}" ]]; do
    _shown+="${BASH_REMATCH[0]}?" _rest=${_rest:${#BASH_REMATCH[0]}+1}
  done
  printf -v "$1" %s "$_shown$_rest"
}

# The same as a filter for what jq writes, which is always UTF-8. It leaves the reports' own colours.
printable_report() { sed -E "s/$UNPRINTABLE/?/g"; }

# say TEXT: a line of standard output that holds a user's text.
say() {
  local _line
  printable _line "$1"
  printf '%s\n' "$_line"
}

note() { say "suritune: $*" >&2; }

# Bad usage or unreadable input: one line for each argument, and status 2.
die() {
  local line
  for line; do note "$line"; done
  exit 2
}

# Shows what long work is doing, on a terminal only. No argument clears the line.
progress() {
  local _line
  [[ -t 2 ]] || return 0
  printable _line "${1-}"
  printf '\r\033[K%s' "$_line" >&2
}

require() {
  local tool
  for tool; do
    hash "$tool" 2>/dev/null || die "$tool is not installed; install it, or run 'sudo make deps' in the source directory"
  done
}

# import FOLDER/NAME...: reads each FOLDER/NAME.sh, once.
declare -A IMPORTED=()
import() {
  local _module
  for _module; do
    [[ -z ${IMPORTED[$_module]-} ]] || continue
    IMPORTED[$_module]=yes
    source "$SCRIPTS/$_module.sh"
  done
}

# Makes $WORK, a folder that only this user can read and that goes when the command ends.
WORK=
make_work_folder() {
  [[ -z $WORK ]] || return 0
  WORK=$(mktemp -d -t suritune.XXXXXXXX 2>/dev/null) || die "cannot create a temporary directory in ${TMPDIR:-/tmp}"
  trap 'rm -rf -- "$WORK"' EXIT
}
