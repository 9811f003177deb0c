# A text file that `apply` writes whole. The target is its absolute path; a link to a file is followed.
# Keys: content (exact, with its last line end); mode (644 for a new file, else as it is); exists (no removes it).
# The journal adds `within`, the nearest folder that existed: those below it go with the file.
setting owned-file 100 live ours

owned_file_describe() {
  local path text
  local -A asked
  pairs_into asked "${@:2}"
  if [[ ${asked[exists]-} == no ]]; then
    by_command rm -f "$1"
    return
  fi
  quoted path "$1"
  quoted text "${asked[content]-}"
  by_command mkdir -p "${1%/*}"
  by_shell "printf %s $text >$path"
  [[ -z ${asked[mode]-} ]] || by_command chmod "${asked[mode]}" "$1"
}

# Sets `path`, and `draft`, where the new text is written before it takes the file's place.
locate_owned_file() {
  path=$ROOT$1
  [[ ! -L $path ]] || path=$(readlink -f -- "$path")
  [[ $1 == /* && $path == "$ROOT"/* && $path != */../* ]] || fail "$1 is not an absolute path to a file" || return
  draft=${path%/*}/.${path##*/}.suritune
}

owned_file_read() {
  local path draft content folder inside
  locate_owned_file "$1" || return
  if [[ -e $path ]]; then
    [[ -f $path && -r $path ]] || fail 'it is not a readable file' || return
    ! IFS= read -r -d '' content <"$path" || fail 'it is not a text file' || return
    now=(content "$content")
    [[ -z ${asked[mode]-} && ${asked[exists]-} != no ]] || now+=(mode "$(stat -c %a -- "$path")")
    # A draft that a killed run left behind calls for a write, which clears it.
    [[ -e $draft ]] || now+=(exists yes)
    return 0
  fi
  folder=${path%/*}
  while [[ ! -d $folder/ ]]; do folder=${folder%/*}; done
  # A folder of ours that now holds other files is as good as gone.
  inside=("$folder"/* "$folder"/.!(|.))
  folder=${folder#"$ROOT"}/
  [[ -z ${asked[within]-} ]] || { [[ $folder == "${asked[within]}"?* ]] && ((${#inside[@]} == 0)); } ||
    folder=${asked[within]}
  now=(within "$folder")
  [[ -e $draft ]] || now+=(exists no)
}

owned_file_write() {
  local path draft
  local -A asked
  pairs_into asked "${@:2}"
  locate_owned_file "$1" || return
  if [[ ${asked[exists]-} == no ]]; then
    rm -f -- "$path" "$draft" || return
    while path=${path%/*} && [[ -n ${asked[within]-} && $path/ == "$ROOT${asked[within]}"?* ]]; do
      [[ ! -d $path ]] || rmdir -- "$path" 2>/dev/null || break
    done
    return 0
  fi
  [[ ! -e $draft && ! -L $draft ]] || rm -f -- "$draft"
  if [[ -e $path ]]; then
    # On a full disk, an unchanged text must not need room.
    [[ ${differing[*]} != 'exists yes' ]] || return 0
    cp --attributes-only --preserve=all -- "$path" "$draft"
  else
    asked[mode]=${asked[mode]-644}
    [[ -d ${path%/*} ]] || (umask 022 && mkdir -p -- "${path%/*}")
  fi && printf %s "${asked[content]-}" >"$draft" && { [[ -z ${asked[mode]-} ]] || chmod "${asked[mode]}" -- "$draft"; } &&
    sync -- "$draft" && mv -f -- "$draft" "$path" && return
  rm -f -- "$draft"
  return 1
}

owned_file_show() {
  local text
  local -A asked old
  pairs_into asked "${@:2}"
  pairs_into old "${now[@]}"
  if [[ ${asked[exists]-} == no ]]; then
    text='(removed)'
  elif [[ -n ${old[content]+set} ]] && hash diff 2>/dev/null; then
    text=$(diff -U1 <(printf %s "${old[content]}") <(printf %s "${asked[content]-}"))
    text=${text#*$'\n'*$'\n'}
  else
    text=${asked[content]%$'\n'} text=+${text//$'\n'/$'\n'+}
  fi
  show_lines "$text"
}
