#!/usr/bin/env bash
# Turn a Debian 13 system into the stock lab sensor. Only for the lab's image and Vagrant guests.
# Usage: provision.sh suricata8|suricata7
set -euo pipefail
export DEBIAN_FRONTEND=noninteractive
variant=${1:?name the variant: suricata8 or suricata7}
lab=$(dirname "$0")
marker=/etc/suritune-lab

packages=(
  # the system
  systemd-sysv udev dbus kmod procps util-linux iproute2 irqbalance sudo openssh-server
  grub-pc-bin grub2-common tiny-initramfs xz-utils less nano
  # suritune
  bats make jq hwloc-nox ethtool pciutils dmidecode bpftrace linux-perf
  # scenarios and experiments
  rsync tcpreplay tcpdump tuned
  # DPDK: the igb card's poll-mode driver, a virtual device, and the command that binds a port
  librte-mempool-ring25 librte-net-e1000-25 librte-net-af-packet25 driverctl
)

install_packages() {
  local newer=(linux-image-amd64 suricata) mirror
  apt-get update -q
  if [[ $variant == suricata8 ]]; then
    # shellcheck disable=SC2016 # apt expands it
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
    echo "deb $mirror trixie-backports main" >/etc/apt/sources.list.d/lab-backports.list
    apt-get update -q
  fi
  apt-get install -qy --no-install-recommends "${packages[@]}"
  [[ $variant == suricata7 ]] || newer+=(--target-release trixie-backports)
  apt-get install -qy --no-install-recommends "${newer[@]}"
}

# name_port NAME MAC [LINE]...: the addresses are those in machine.json.
name_port() {
  printf '%s\n' '[Match]' "PermanentMACAddress=$2" '[Link]' "Name=$1" "${@:3}" >"/etc/systemd/network/10-$1.link"
}

configure_network() {
  name_port mgmt0 52:54:00:00:00:01
  name_port cap0 52:54:00:00:01:00
  name_port cap1 52:54:00:00:01:01
  name_port feed0 52:54:00:00:02:00 MTUBytes=9216
  name_port feed1 52:54:00:00:02:01 MTUBytes=9216
  cd /etc/systemd/network
  printf '%s\n' '[Match]' Name=mgmt0 '[Network]' DHCP=ipv4 '[DHCPv4]' ClientIdentifier=mac >50-mgmt.network
  printf '%s\n' '[Match]' 'Name=cap*' >50-cap.network
  # With no address, a traffic port sends only what is replayed, so packets can be counted.
  printf '%s\n' '[Match]' 'Name=feed*' '[Network]' LinkLocalAddressing=no IPv6AcceptRA=no >50-feed.network
  cd "$OLDPWD"
  systemctl enable systemd-networkd
}

configure_suricata() {
  sed -i 's/interface: eth0/interface: cap0/' /etc/suricata/suricata.yaml
  install -D -m 644 "$lab/flows/planted.rules" /var/lib/suricata/rules/suricata.rules
  systemctl enable suricata
}

# Emulated CPUs are slow, and a restored guest's clock jumps, which would fire every timer.
trim_services() {
  local generator
  systemctl disable tuned
  systemctl mask systemd-networkd-wait-online.service e2scrub_reap.service getty.target \
    systemd-{logind,random-seed,binfmt,pstore,network-generator,udev-load-credentials}.service \
    grub-common.service proc-sys-fs-binfmt_misc.automount sys-fs-fuse-connections.mount \
    ldconfig.service systemd-journal-catalog-update.service systemd-hwdb-update.service \
    {apt-daily,apt-daily-upgrade,dpkg-db-backup,e2scrub_all,fstrim,logrotate,systemd-tmpfiles-clean}.timer \
    modprobe@{drm,efi_pstore,fuse,configfs}.service
  mkdir -p /etc/systemd/system-generators
  for generator in ssh getty gpt-auto hibernate-resume sysv tpm2 rc-local system-update run debug; do
    ln -sf /dev/null "/etc/systemd/system-generators/systemd-$generator-generator"
  done
  printf 'blacklist %s\n' i2c_i801 lpc_ich psmouse pcspkr evdev joydev serio_raw button \
    intel_pmc_core intel_rapl_msr qemu_fw_cfg vga16fb cfg80211 aesni_intel >/etc/modprobe.d/lab.conf
  # At boot, udev need look at the ports and the disk only.
  mkdir -p /etc/systemd/system/systemd-udev-trigger.service.d
  printf '%s\n' '[Service]' ExecStart= 'ExecStart=udevadm trigger --action=add -s pci -s virtio -s net -s block' \
    >/etc/systemd/system/systemd-udev-trigger.service.d/lab.conf
}

[[ ! -e $marker ]] || exit 0
install_packages
configure_network
configure_suricata
trim_services
ln -sf /opt/suritune/scripts/suritune /usr/local/bin/suritune
echo "$variant" >"$marker"
