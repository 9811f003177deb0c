# The plan's boot options, in the form that this machine's boot loader takes. It shares persist.sh's variables.
import settings/shared/step settings/cmdline

add_boot_line() {
  local loader why line kind target pairs lines=()
  ((${#boot_steps[@]})) || return 0
  find_boot_loader
  if [[ -z ${OPTION[persist]-} ]]; then
    why='The kernel command line is changed only with --persist.'
  elif [[ $loader == grub || $loader != unknown && -n ${OPTION['force-boot-line']-} ]]; then
    why=''
  fi
  for line in "${earlier[@]}" "${boot_steps[@]}"; do
    [[ $line != cmdline$'\t'* ]] || lines+=("cmdline"$'\t'"$loader"$'\t'"${line#*$'\t'*$'\t'}")
  done
  if [[ -n $why ]]; then
    for line in "${boot_steps[@]}"; do unpack_step "$line" && hold_back "$why"; done
    return
  fi
  merge_steps lines
  extra+=("${lines[0]}")
  unpack_step "${lines[0]}"
  add_loader_file "${pairs[@]}"
}

# Sets `loader`, and `why` to what an operator does with one that we have not tested.
find_boot_loader() {
  local file name='' force='suritune is not tested with this boot loader. Use --force-boot-line to let it make the change anyway.'
  for file in "$ROOT"/sys/firmware/efi/efivars/LoaderInfo-*; do name=$(tr -d '\0' <"$file"); done 2>/dev/null
  if [[ $name == *systemd-boot* && -f $ROOT/etc/kernel/cmdline ]]; then
    loader=systemd-boot why="Edit /etc/kernel/cmdline, and run 'kernel-install add' for each kernel. $force"
  elif [[ $name != *systemd-boot* ]] && has_tool grubby; then
    loader=grubby why="Use 'grubby --update-kernel=ALL --args=...' to change the kernel command line. $force"
  elif [[ $name != *systemd-boot* && -f $ROOT/boot/grub/grub.cfg ]] && has_tool update-grub; then
    loader=grub why=''
  else
    loader=unknown why="suritune cannot configure this boot loader."
  fi
}

# add_loader_file NAME VALUE...: an option that the operator already has is replaced, as the kernel may use either.
add_loader_file() {
  local names='' options='' strip text
  while (($#)); do
    [[ $1=$2 == +([A-Za-z0-9_.,=-]) ]] || die "nothing was changed: '$1=$2' is not valid on a kernel command line"
    names+="|${1//./[.]}" options+=" $1=$2"
    shift 2
  done
  strip=":a; s/(^| )(${names#|})(=[^ ]*)?( |\$)/\\1/; ta"
  case $loader in
    grub)
      add_file "$GRUB_DROP_IN" "$WRITTEN_BY
suritune_without() { printf '%s\\n' \"\$1\" | sed -E '$strip'; }
GRUB_CMDLINE_LINUX_DEFAULT=\$(suritune_without \"\${GRUB_CMDLINE_LINUX_DEFAULT-}\")
GRUB_CMDLINE_LINUX=\"\$(suritune_without \"\${GRUB_CMDLINE_LINUX-}\")$options\"
"
      ;;
    systemd-boot)
      text=$(tr '\n' ' ' <"$ROOT/etc/kernel/cmdline" | sed -E "$strip")
      add_file /etc/kernel/cmdline "${text%%+( )}$options"$'\n'
      ;;
  esac
}
