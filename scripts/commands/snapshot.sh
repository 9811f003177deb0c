# Save what an audit reads, to judge elsewhere or to attach to a ticket.
#
# Examples:
#   sudo suritune snapshot                          writes suritune-HOST-TIME.tar.gz here
#   sudo suritune snapshot --output before.tar.gz
#   ssh sensor sudo suritune snapshot --output - >sensor.tar.gz
#
# Options:
#   --output FILE       a .tar.gz, .tar.xz or .tar; a new folder, if it ends in /; - for standard output
#   --interface IF      include this port too; may be repeated
#   --window SECONDS    how long to watch the counters; by default, until Suricata refreshes its own
#   --site FILE         the site file to put in it, or none; /etc/suritune.conf by default
#
# It changes nothing. A snapshot holds names, numbers and listed settings, and no free text; the manual's page
# on auditing has the list. The name of the file goes to standard output.
import collect/collect collect/public audit/site

main() {
  local output added host=${HOSTNAME%%.*}
  parse_options 'output= interface+ window= site=' 0 "$@"
  option_number window 1 3600
  TZ=UTC printf -v output 'suritune-%s-%(%Y%m%dT%H%M%SZ)T.tar.gz' "${host//[!A-Za-z0-9_-]/_}" -1
  output=${OPTION[output]-$output}
  vet_output "$output"
  # Here --interface adds to the site's ports, which an audit of the snapshot will look for.
  added=${OPTION[interface]-}
  unset 'OPTION[interface]'
  read_site ''
  [[ -z $added ]] || { OPTION[interface]="$added ${OPTION[interface]-}" && unset 'OPTION[interface.from]'; }
  collect_snapshot
  make_public
  keep_site
  if [[ $output == - ]]; then
    pack --gzip --file -
    return
  elif [[ $output == */ || -d $output ]]; then
    cp -RT -- "$SNAPSHOT" "$output" || die "$output: cannot write the snapshot"
  else
    write_archive "$output"
  fi
  # The file is private, so it goes to whoever ran sudo.
  [[ -z ${SUDO_UID-} ]] || chown -hR -- "$SUDO_UID:${SUDO_GID-}" "$output" 2>/dev/null
  say "$output"
}

# Refuses before the window has been waited out, not after.
vet_output() {
  local folder inside=("$1"/* "$1"/.!(|.))
  folder=$(dirname -- "$1")
  if [[ $1 == - ]]; then
    [[ ! -t 1 ]] || die 'will not write an archive to a terminal; redirect it, or name a file'
  elif ((${#inside[@]})); then
    die "$1: the folder is not empty"
  elif [[ -e $1 && ! -f $1 && ! -d $1 ]]; then
    die "$1: not a regular file; '--output -' writes to standard output"
  elif [[ ! -d $folder || ! -w $folder ]]; then
    die "$1: $folder is not a folder that this user can write to"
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
