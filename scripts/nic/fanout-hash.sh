recommend 'Run a kernel with a symmetric cluster_flow hash' required by-hand method=af-packet
needs=(MACHINE.kernel)
read_from='uname -r'
expected='Linux 4.4.16, 4.6.5, 4.7 or later'

judge() {
  if [[ ! ${MACHINE[kernel]} =~ ^([0-9]{1,3})\.([0-9]{1,3})(\.([0-9]{1,4}))?(-[0-9])? ]]; then
    unseen "the kernel's release, ${MACHINE[kernel]}, is not a version number"
    return
  fi
  local series=$((10#${BASH_REMATCH[1]} * 1000 + 10#${BASH_REMATCH[2]})) patch=$((10#${BASH_REMATCH[4]:-0}))
  if ((series >= 4007 || series == 4006 && patch >= 5 || series == 4004 && patch >= 16)); then
    met "Linux ${MACHINE[kernel]} gives both directions of a flow the same hash"
  elif [[ -n ${BASH_REMATCH[5]} ]]; then
    caution "Linux ${MACHINE[kernel]} has no symmetric fanout hash, unless its vendor backported the fix"
  else
    unmet "Linux ${MACHINE[kernel]} can send the two directions of a flow to different workers"
  fi
}

fix() {
  advise 'Upgrade the kernel to a release that is still maintained.'
}
