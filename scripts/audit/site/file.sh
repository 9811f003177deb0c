# Copies the site file, $SITE_NAME, to $WORK/site as UTF-8, or refuses it.
import core/input

# A waiver for every recommendation on each of four ports is under half of this.
SITE_MOST_KIB=64

# copy_trusted_site PATH: it is opened once, so the file that is vetted is the one that is read.
copy_trusted_site() {
  [[ -e $1 ]] || die "$SITE_NAME: no such file"
  [[ -f $1 || -p $1 ]] || die "$SITE_NAME: not a regular file; use '--site none' to run without a site file"
  [[ -r $1 ]] || die "$SITE_NAME: permission denied; use '--site none' to run without its settings and waivers"
  {
    ((EUID != 0)) || vet_site_owner
    copy_site
  } <"$1" || die "$SITE_NAME: cannot be read"
}

# Whoever can write the file can hide a failure, or have `apply` take a trade-off.
vet_site_owner() {
  local owner mode
  read -r owner mode <<<"$(stat --format '%u %a' -)"
  [[ $owner == 0 || $owner == "${SUDO_UID-0}" && $SITE_NAME != "$SITE_PATH" ]] ||
    die "$SITE_NAME: it belongs to another user, so root does not trust it; review the file, then run 'chown root' on it"
  (((8#$mode & 8#022) == 0)) ||
    die "$SITE_NAME: other users can write to it, so root does not trust it; review the file, then run 'chmod go-w' on it"
}

copy_snapshot_site() {
  local file=$SNAPSHOT$SITE_PATH
  [[ -f $file && ! -L $file && ! -L ${file%/*} ]] || die "$SITE_NAME: not a regular file; use '--site none' to run without it"
  copy_site 2>/dev/null <"$file" || die "$SITE_NAME: cannot be read"
}

copy_site() {
  local most=$((SITE_MOST_KIB << 10)) problem
  make_work_folder
  head -c $((most + 1)) >"$WORK/site.saved" || return
  (($(wc -c <"$WORK/site.saved") <= most)) || die "$SITE_NAME: over $SITE_MOST_KIB KiB, which is the limit for a site file"
  read_utf8 "$WORK/site.saved" | head -c $((most + 1)) >"$WORK/site"
  ! input_problem problem || die "$SITE_NAME: $problem; save it again"
  (($(wc -c <"$WORK/site") <= most)) || die "$SITE_NAME: over $SITE_MOST_KIB KiB, which is the limit for a site file"
}
