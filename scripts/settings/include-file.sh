# A file that holds our part of Suricata's configuration: an owned file with one more key, `like`, the file
# whose owner, mode and labels it starts with, so that whoever reads that one can read it.
import parse/include-lines settings/owned-file
setting include-file 113 restart ours

include_file_describe() { owned_file_describe "$@"; }

# The record of the main file's values sets nothing.
include_file_show() { owned_file_show "$@" | grep -v '^ *[-+]\?#= '; }

include_file_read() {
  [[ ! -L $ROOT$1 ]] || fail 'it is a symbolic link' || return
  owned_file_read "$@" || return
  [[ -z ${asked[like]-} ]] || now+=(like "${asked[like]}")
}

include_file_write() {
  local text
  local -A asked
  pairs_into asked "${@:2}"
  if [[ ${asked[exists]-} == no ]] && read_verbatim text "$ROOT${asked[like]-}" && includes "$text" "${1##*/}"; then
    fail "${asked[like]} still includes it"
    return
  fi
  if [[ ${asked[exists]-} != no && ! -e $ROOT$1 && -f $ROOT${asked[like]-} ]]; then
    cp --attributes-only --preserve=all -- "$ROOT${asked[like]}" "$ROOT$1" || return
  fi
  owned_file_write "$@"
}
