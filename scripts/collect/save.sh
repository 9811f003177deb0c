# Writes the snapshot where `suritune snapshot --output` says.

# save_snapshot OUTPUT
save_snapshot() {
  if [[ $1 == - ]]; then
    pack --gzip --file -
    return
  elif [[ $1 == */ || -d $1 ]]; then
    cp -RT -- "$SNAPSHOT" "$1" || die "$1: cannot write the snapshot"
  else
    write_archive "$1"
  fi
  # The file is private, so it goes to whoever ran sudo.
  [[ -z ${SUDO_UID-} ]] || chown -hR -- "$SUDO_UID:${SUDO_GID-}" "$1" 2>/dev/null
  say "$1"
}

# Refuses before the window has been waited out, not after.
vet_output() {
  local folder inside=("$1"/* "$1"/.!(|.))
  folder=$(dirname -- "$1")
  if [[ $1 == - ]]; then
    [[ ! -t 1 ]] || die 'will not write an archive to a terminal; redirect it, or name a file'
  elif ((${#inside[@]})); then
    die "$1: the directory is not empty"
  elif [[ -e $1 && ! -f $1 && ! -d $1 ]]; then
    die "$1: not a regular file; '--output -' writes to standard output"
  elif [[ ! -d $folder || ! -w $folder ]]; then
    die "$1: $folder is not a directory that this user can write to"
  fi
}

pack() { tar --create --owner=0 --group=0 --numeric-owner --directory "$WORK" "$@" snapshot; }

# An older file of that name stays whole until the new one is.
write_archive() {
  local partial compress=(--gzip)
  [[ $1 != *.xz ]] || compress=(--xz)
  [[ $1 != *.tar ]] || compress=()
  partial=$(mktemp -- "$1.XXXXXX") || die "$1: cannot write the snapshot"
  pack "${compress[@]}" --file - >"$partial" 2>/dev/null && mv -fT -- "$partial" "$1" && return
  rm -f -- "$partial"
  die "$1: cannot write the snapshot; is the disk full?"
}
