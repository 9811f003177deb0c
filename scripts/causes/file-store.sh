cause 'Extracted files cannot be written' certain answers-alerts sensor-only order=1530
signs=(file_store.fs_errors)
reported_by=drops.log-disk

detect() {
  ((${COUNTER['lost/file-store']-0})) || return 0
  show_growth text file-store
  caution "extracted files could not be written: $text"
}

remedy() {
  advise "Check the free space and the permissions of file-store's directory; suricata.log has the error."
}
