# Settings and small functions shared by the lab's commands.

LAB=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
CHECKOUT=${LAB%/*}
CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/suritune
VM=$CACHE/vm-$(cksum <<<"$CHECKOUT" | cut -d " " -f 1) # one sensor for each checkout
IMAGES=(suricata8 suricata7)
PATH=$PATH:/usr/sbin:/sbin

say() { printf 'lab: %s\n' "$*" >&2; }

die() {
  say "$@"
  exit 2
}

need() {
  local tool
  for tool; do
    command -v "$tool" >/dev/null || die "$tool is missing: run 'make dev-deps'"
  done
}

check_image_name() {
  [[ $1 != *' '* && " ${IMAGES[*]} " == *" $1 "* ]] || die "there is no image '$1'. The images are: ${IMAGES[*]}"
}

short_hash() { sha256sum | cut -c 1-12; }

# wait_until SECONDS COMMAND...: poll until the command succeeds.
wait_until() {
  local deadline=$((SECONDS + $1))
  until "${@:2}"; do
    if ((SECONDS >= deadline)); then
      say "this did not succeed within $1 s: ${*:2}"
      return 1
    fi
    sleep 0.5
  done
}

# A command's opening comment is its help.
print_help() { sed -n '1d; /^#/!q; s/^# \?//p' "$0"; }
