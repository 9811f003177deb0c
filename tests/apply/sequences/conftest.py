from collections import Counter


def pytest_terminal_summary(terminalreporter):
    """Says how many steps of each kind ran and passed. One that several sequences share counts once."""
    counts = Counter()
    for report in terminalreporter.getreports("passed") + terminalreporter.getreports("failed"):
        counts.update(dict(report.user_properties).get("sequences", {}))
    if counts:
        terminalreporter.section("random sequences")
        for name, count in sorted(counts.items()):
            terminalreporter.line(f"{count:6} {name}")
