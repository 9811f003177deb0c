# Options on the kernel's boot line. Keys are the options' names. A plan's target is `kernel`; `apply` names the
# boot loader instead (grub, grubby, systemd-boot), and has written its file by then. A dash is an absent option.
setting cmdline 120 reboot

GRUB_DROP_IN=/etc/default/grub.d/zz-suritune.cfg

cmdline_describe() {
  local options=
  while shift && (($#)); do
    options+=" $1=$2"
    shift
  done
  by_hand "Add '${options# }' to the kernel command line."
}

cmdline_write() {
  local loader=$1 release added=() removed=()
  while shift && (($#)); do
    removed+=("$1")
    [[ $2 == - ]] || added+=("$1${2:+=$2}")
    shift
  done
  case $loader in
    grub) tool update-grub ;;
    grubby)
      tool grubby --update-kernel=ALL "--remove-args=${removed[*]}" &&
        { ((${#added[@]} == 0)) || tool grubby --update-kernel=ALL "--args=${added[*]}"; }
      ;;
    systemd-boot)
      read -r release <"$ROOT/proc/sys/kernel/osrelease"
      added=("$ROOT/boot/vmlinuz-$release"* "$ROOT/usr/lib/modules/$release/vmlinuz")
      tool kernel-install add "$release" "${added[0]}"
      ;;
  esac
}

# What the next boot will use. An option that stands twice reads as both values, and so differs.
cmdline_read() {
  local loader=$1 line words word found
  next_boot_line line "$loader" || fail "the kernel command line cannot be read from $loader" || return
  read -ra words <<<"$line"
  while shift && (($#)); do
    found=()
    for word in "${words[@]}"; do
      [[ $word != "$1"?(=*) ]] || { word=${word#"$1"} && found+=("${word#=}"); }
    done
    now+=("$1" "${found[*]--}")
    shift
  done
  # Made again from the operator's own files, the line is theirs, even if they have changed those since.
  [[ -z ${undoing-} || -z ${written-} || $loader == grubby ]] || now=("${pairs[@]}")
}

next_boot_line() {
  local _line release
  case $2 in
    grub) _line=$(awk '$1 ~ /^linux(efi|16)?$/ { print; exit }' "$ROOT/boot/grub/grub.cfg") ;;
    grubby) _line=$(tool grubby --info=DEFAULT | awk -F '"' '/^args=/ { print " " $2 }') ;;
    systemd-boot)
      read -r release <"$ROOT/proc/sys/kernel/osrelease"
      _line=$(awk '$1 == "options" { print; exit }' "$ROOT"/{efi,boot,boot/efi}/loader/entries/*"$release"*.conf /dev/null)
      ;;
  esac
  printf -v "$1" %s "${_line-}"
  [[ -n ${_line-} ]]
}
