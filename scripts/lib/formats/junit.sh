# The audit as JUnit XML, which reports/junit.jq writes.

print_junit() { render junit <"$1"; }
