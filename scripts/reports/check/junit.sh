# The audit as JUnit XML, which reports/check/junit.jq writes.

print_junit() { render reports/check/junit <"$1"; }
