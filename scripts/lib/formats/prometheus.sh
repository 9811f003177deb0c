# An audit as Prometheus text, with the loss at each stage from the same snapshot.
import lib/drops/input lib/drops/funnel

# print_prometheus AUDIT.json: the snapshot's facts must still be loaded.
print_prometheus() {
  SOURCE_KIND=snapshot print_funnel >"$WORK/funnel" || die "cannot write the results to $WORK"
  render prometheus --rawfile stages "$WORK/funnel" <"$1" || die 'cannot write the metrics'
}
