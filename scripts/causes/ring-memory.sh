# A ring is too large for the kernel, or for the limit on locked memory. Lower ring-size, or turn mmap-locked off.
import causes/shared/log

cause 'The kernel refuses the memory for the AF_PACKET ring' certain answers-start method=af-packet order=2150
signs=('failed to mmap' 'Unable to mmap' 'failed to setup RX Ring' 'Unable to allocate RX Ring')

remedy() {
  if [[ $SAID == *mmap*@(temporarily|permitted)* ]]; then
    advise "The ring is larger than the memory that Suricata may lock. Set 'mmap-locked: no' in the af-packet entry of suricata.yaml, or LimitMEMLOCK=infinity in the unit. $START_AGAIN"
  else
    advise "Lower ring-size, block-size or threads in the af-packet entry${SAID_PORT:+ of $SAID_PORT} in suricata.yaml. Each worker has a ring, which must be under 4 GiB and fit in free memory. $START_AGAIN"
  fi
}
