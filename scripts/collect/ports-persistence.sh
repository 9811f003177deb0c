# Finds the files that would set a port up again at boot. Only their names and topics are kept.

# Prints lines of TOPICS PORTS FILE, then `end` where every file could be read.
find_persistence() {
  local files hidden interfaces=("$ROOT"/sys/class/net/*)
  list_boot_files
  ((${#files[@]} == 0)) || ROOT=$ROOT INTERFACES="${interfaces[*]##*/}" timeout "$PORT_TIMEOUT" \
    awk -f "$SCRIPTS/collect/ports-persistence.awk" "${files[@]}" || return
  [[ -n $hidden ]] || echo end
}

# Sets `files` to those that run commands at boot or configure interfaces, and `hidden` if some cannot be read.
list_boot_files() {
  local etc=$ROOT/etc file
  files=() hidden=''
  for file in "$etc"/systemd/system/*.{wants,requires}/*.service; do
    # Under a fake root, the link that enables a unit leads outside.
    [[ -z $ROOT || ! -f $etc/systemd/system/${file##*/} ]] || file=$etc/systemd/system/${file##*/}
    add_boot_file "$file"
  done
  for file in "$etc"/systemd/{system/*.service.d/*.conf,network/*.{link,network,netdev}} "$etc"/netplan/*.yaml \
    "$etc"/udev/rules.d/*.rules "$etc"/NetworkManager/system-connections/* "$etc"/network/interfaces{,.d/*} \
    "$etc"/sysconfig/network-scripts/ifcfg-* "$etc"/{crontab,cron.d/*}; do
    add_boot_file "$file"
  done
  # Debian's own hook of this name mentions every setting, and applies only those that `interfaces` asks for.
  for file in "$etc"/NetworkManager/dispatcher.d/{,pre-up.d/}* "$etc"/network/if-{pre-,}up.d/!(ethtool) \
    "$etc"/networkd-dispatcher/*.d/* "$etc"/{,rc.d/}rc.local "$ROOT"/sbin/ifup-local; do
    [[ ! -x $file ]] || add_boot_file "$file"
  done
  [[ ! -d $etc/NetworkManager/system-connections || -r $etc/NetworkManager/system-connections ]] || hidden=yes
  ((${#files[@]} == 0)) || add_called_scripts
}

add_boot_file() {
  [[ -f $1 ]] || return 0
  if [[ -r $1 ]]; then files+=("$1"); else hidden=yes; fi
}

# The operator's own scripts that those files run.
add_called_scripts() {
  local path start
  while IFS= read -r path; do
    path=$ROOT$path
    [[ -f $path && -r $path && " ${files[*]} " != *" $path "* ]] || continue
    read -r -n 2 start <"$path"
    [[ $start != '#!' && $path != *.sh ]] || files+=("$path")
  done < <(grep -hsv '^[[:space:]]*[#;]' -- "${files[@]}" |
    grep -aoE '/(usr/local|opt|root|etc|srv|home)/[A-Za-z0-9_./+-]+')
}
