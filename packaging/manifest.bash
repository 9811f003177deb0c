# The record of what `make install` put under a prefix. It is installed too, for `uninstall`.
# After the line `format 1`, each line is `file PATH` or `folder PATH`, relative to the prefix.
# A folder is listed only if the installation made it.

MANIFEST=share/suritune/manifest
MANIFEST_FORMAT=1

refuse() {
  echo "suritune: $1" >&2
  exit 2
}

# Sets `prefix`, where the tree will be when it runs, and `top`, where it is now.
find_prefix() {
  prefix=${PREFIX:-/usr/local}
  [[ $prefix == /* ]] || refuse "PREFIX must start with /, and it is '$prefix'"
  [[ $prefix != *[[:cntrl:]\\\"\'\$]* ]] || refuse 'PREFIX cannot contain a quote, a backslash, a $ or a control character'
  prefix=${prefix%%+(/)}
  top=$(realpath -ms -- "${DESTDIR-}$prefix/")
}

# Fills the sets `files` and `folders`; they stay empty where nothing is installed.
read_manifest() {
  local word path number=0
  declare -gA files=() folders=()
  [[ -e $top/$MANIFEST ]] || return 0
  while IFS=' ' read -r word path || [[ -n $word ]]; do
    number=$((number + 1))
    [[ -n $path && $path != /* && /$path/ != */../* ]] || word=damaged
    case $number/$word in
      1/format)
        [[ $path == "$MANIFEST_FORMAT" ]] ||
          refuse "$top/$MANIFEST has format $path, and this release reads $MANIFEST_FORMAT; run the uninstall script in the same directory"
        ;;
      !(1)/file) files[$path]=yes ;;
      !(1)/folder) folders[$path]=yes ;;
      *) refuse "$top/$MANIFEST: line $number is damaged; nothing was changed" ;;
    esac
  done <"$top/$MANIFEST"
}

write_manifest() {
  {
    echo "format $MANIFEST_FORMAT"
    printf 'file %s\n' "${!files[@]}" | sort
    ((${#folders[@]} == 0)) || printf 'folder %s\n' "${!folders[@]}" | sort
  } >"$top/$MANIFEST.new"
  mv -f -- "$top/$MANIFEST"{.new,}
}

remove_files() { (($# == 0)) || (cd -- "$top" && rm -f -- "$@"); }

# Deepest first. One that holds someone else's file stays.
remove_empty_folders() {
  local folder
  for folder in "${!folders[@]}"; do
    if [[ $folder == . ]]; then printf '%s\0' "$top"; else printf '%s\0' "$top/$folder"; fi
  done | sort -rz | xargs -0r rmdir -- 2>/dev/null || true
}

# lifecycle STEP: a tree under DESTDIR is not this machine's, so its units and its journal are left alone.
lifecycle() { [[ -n ${DESTDIR-} || ! -f $top/share/suritune/lifecycle ]] || "$BASH" "$top/share/suritune/lifecycle" "$1"; }
