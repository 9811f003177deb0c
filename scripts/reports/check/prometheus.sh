# An audit as Prometheus text, with the loss at each stage from the same snapshot.
import core/records

# print_prometheus AUDIT.json
print_prometheus() { render reports/check/prometheus --rawfile stages "$WORK/funnel" <"$1"; }
