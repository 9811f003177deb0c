# A drop-in for Suricata's systemd unit: an owned file, which counts once systemd has read it and Suricata has restarted.
import settings/owned-file
setting drop-in 115 restart ours

drop_in_describe() {
  owned_file_describe "$@"
  by_command systemctl daemon-reload
}

drop_in_show() { owned_file_show "$@"; }

drop_in_read() {
  local unit=${1%.d/*}
  owned_file_read "$@" || return
  was=("${now[@]}")
  # A revert that was killed may have removed the file, and not told systemd.
  [[ -z ${undoing-} || $(tool systemctl show --property=NeedDaemonReload -- "${unit##*/}") != *NeedDaemonReload=yes* ]] || now=()
}

drop_in_write() { owned_file_write "$@" && tool systemctl daemon-reload; }
