# netmap has too little memory for the port's rings, or cannot take the port over.
import causes/shared/log

cause 'netmap cannot open the port' certain answers-start order=2192
signs=('opening devname')

detect() { logged netmap-open; }

remedy() {
  if [[ $SAID == *'allocate memory'* ]]; then
    advise "netmap's memory is too small for the rings of all ports. Raise the sysctls dev.netmap.buf_num and dev.netmap.ring_num, or give the card fewer queues or descriptors. $START_AGAIN"
  else
    advise "Read 'dmesg', where netmap gives its reason. See that no other program has the port, and that its MTU is below dev.netmap.buf_size. $START_AGAIN"
  fi
}
