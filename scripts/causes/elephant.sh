import causes/shared/rings

cause 'One worker gets too much: a large flow, a tunnel or a poor hash' possible stage=capture-ring order=270
signs=(capture.kernel_drops)
reported_by=drops.capture
shown_by=drops.balance
explains=(overflow periodic)
confirmed_by=(drops.balance)
needs=(CAPTURE.load_busy)

# An uneven spread costs nothing until a ring overflows.
detect() {
  ((LOAD_OVERWORKED)) && ! was_found saturated || return 0
  certainty=likely
  evidence "$LOAD_BUSIEST is $LOAD_MOST% busy, while the others average $LOAD_OTHERS%"
}

remedy() {
  caused_by drops.balance
  advise_on_elephants "$LOAD_BUSIEST"
}
