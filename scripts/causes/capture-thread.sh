# In the autofp run mode, one thread reads for all workers, and it is the first to run out of time.
# Use the workers run mode.
cause 'The capture thread of autofp is saturated' likely stage=capture-ring order=277
reported_by=drops.capture
explains=(overflow)
needs=(CAPTURE.load_reader)
signs=('RX#01')

detect() {
  ((CAPTURE[load_reader] >= SATURATED_PERCENT && !LOAD_OVERWORKED)) && evidence "the capture thread is ${CAPTURE[load_reader]}% busy"
}

remedy() { advise "In suricata.yaml set 'runmode: workers', so that each worker captures for itself. Then restart Suricata."; }
