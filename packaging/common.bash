# What the scripts that build and install suritune start from. They need neither git nor Python.
set -euo pipefail
shopt -s nullglob extglob inherit_errexit
umask 022
export LC_ALL=C TZ=UTC
unset CDPATH TAR_OPTIONS GZIP

PACKAGING=$(dirname -- "$(readlink -f -- "${BASH_SOURCE[0]}")")
PROJECT=${PACKAGING%/*}
DIST=$PROJECT/build/dist
read -r VERSION <"$PROJECT/scripts/VERSION"

MAINTAINER='The suritune authors <suritune@example.org>'
SUMMARY='audit and tune a Suricata sensor'

# Every date in a package is the last commit's. The release tarball keeps it as the time of its files.
if [[ -z ${SOURCE_DATE_EPOCH-} ]]; then
  { [[ -e $PROJECT/.git ]] && SOURCE_DATE_EPOCH=$(git -C "$PROJECT" log -1 --format=%ct 2>/dev/null); } ||
    SOURCE_DATE_EPOCH=$(stat -c %Y -- "$PROJECT/scripts/VERSION")
fi
export SOURCE_DATE_EPOCH

fail() {
  echo "make: $1" >&2
  exit 2
}

# need COMMAND PACKAGE
need() { hash "$1" 2>/dev/null || fail "$1 is not installed; it is in the package $2"; }

make_work_folder() {
  WORK=$(mktemp -d -t suritune.XXXXXXXX)
  trap 'rm -rf -- "$WORK"' EXIT
}

# Whatever umask the checkout was made under, everyone may read and only the owner may write.
even_out_modes() { chmod -R u=rwX,go=rX,a-s -- "$1"; }

# publish FILE: moves it to build/dist, adds it to the checksums there, and prints its path.
publish() {
  mkdir -p -- "$DIST"
  mv -f -- "$1" "$DIST/"
  (cd -- "$DIST" && sha256sum -- suritune[-_]"$VERSION"[-_.]* >SHA256SUMS)
  echo "${DIST#"$PROJECT"/}/${1##*/}"
}
