recommend 'Give the toy enough slots' required per-capture by-hand method=toy
needs=(CAPTURE.ring_size)

judge() {
  ((CAPTURE[ring_size] >= 1024)) || unmet "it has ${CAPTURE[ring_size]} slots"
  met 'it has enough slots'
}

fix() { want toy "$subject" slots 1024; }
