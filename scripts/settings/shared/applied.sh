# What the runs of `apply` have left that should hold now, by the journal and the stored settings.
import settings/shared/journal settings/shared/stored

# Follows read_journal. Sets, for the caller:
#   applied            steps
#   tuned_card[PORT]   the card that the port was
#   own_text[PATH]     each of our files in Suricata's configuration as it was written, and main_of[PATH], its main file
find_applied() {
  local run boot line kind target pairs this_boot=() lasting=() kept=() stored=''
  applied=() own_text=() main_of=() tuned_card=()
  boot_id boot
  for ((run = 0; run < ${#RUN_SET[@]}; run++)); do
    [[ ${RUN_DONE[run]} == yes ]] || continue
    while IFS= read -r line; do
      unpack_step "$line" && sort_applied_step
    done <<<"${RUN_SET[run]}"
    [[ ${RUN_BOOT[run]} != "$boot" ]] || while IFS=$'\t' read -r target line; do
      [[ -z $target ]] || tuned_card[$target]=$line
    done <<<"${RUN_CARDS[run]}"
  done
  find_volatile
  merge_steps lasting
  # Other interrupts and kernel threads come and go, and their own checks say where they are.
  for line in "${kept[@]}" "${lasting[@]}"; do
    kind=${line%%$'\t'*}
    has_trait this-boot || applied+=("$line")
  done
}

sort_applied_step() {
  case $kind in
    include-file) own_text[$target]=${pairs[1]} main_of[$target]=${pairs[-1]} ;;
    owned-file | drop-in | unit | cmdline) lasting+=("$line") ;;&
    owned-file) [[ $target != "$STORED_SETTINGS" ]] || stored=${pairs[1]} ;;
    # One that was only stopped starts again at boot.
    service) [[ ${RUN_BOOT[run]} != "$boot" && ${pairs[*]} != *enabled* ]] || lasting+=("$line") ;;
    *) [[ ${RUN_BOOT[run]} != "$boot" ]] || this_boot+=("$line") ;;
  esac
}

# The stored settings hold all that a reboot loses, and the operator may edit them. Without them, only this boot counts.
find_volatile() {
  local port copy=''
  if [[ ! -e $ROOT$STORED_SETTINGS ]]; then
    [[ -n $stored ]] || { gather_volatile "${this_boot[@]}" && return; }
    copy=$WORK/stored
    printf %s "$stored" >"$copy"
  fi
  read_stored kept "$copy"
  tuned_card=()
  for port in "${!STORED_CARD[@]}"; do tuned_card[$port]=${STORED_CARD[$port]}; done
}

# One of our own files is as it should be while it is there: its text is the operator's to edit.
is_kept_file() { [[ $kind == @(owned-file|drop-in) && -e $ROOT$target ]]; }
