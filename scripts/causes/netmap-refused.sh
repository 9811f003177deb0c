# netmap has too little memory for the port's rings, or cannot take the port over.
import causes/shared/log

cause 'netmap cannot open the interface' certain answers-start order=2192
signs=('opening devname')

detect() { logged netmap-open; }

remedy() {
  if [[ $SAID == *'allocate memory'* ]]; then
    advise "netmap's memory is too small for the rings of all interfaces. Raise the sysctls dev.netmap.buf_num and dev.netmap.ring_num, or give the NIC fewer queues or descriptors. $START_AGAIN"
  else
    advise "Read 'dmesg', where netmap gives its reason. Check that no other program has the interface, and that its MTU is below dev.netmap.buf_size. $START_AGAIN"
  fi
}
