# What busy polling needs of each interface, and the mode of the AF_XDP sockets.

af_xdp_collect() {
  local folder=$SNAPSHOT/commands/af-xdp pid used=''
  for pid in "${SURICATA_PIDS[@]}"; do
    read_arguments "$pid" && [[ ${LAUNCH[method]} == AF_XDP ]] && used=yes
  done
  [[ -n $used ]] && mkdir -p -- "$folder" || return 0
  (cd "$ROOT/sys/class/net" && grep -sH . -- /dev/null */{gro_flush_timeout,napi_defer_hard_irqs}) >"$folder/napi" 2>/dev/null
  # Asking `ss` about these sockets would make the kernel load the module.
  [[ ! -d $ROOT/sys/module/xsk_diag ]] || record af-xdp/ss timeout 10 ss --xdp --extended
  return 0
}
