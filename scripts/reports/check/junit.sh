# The audit as JUnit XML, which reports/check/junit.jq writes.
import core/records

print_junit() { render reports/check/junit <"$1"; }
