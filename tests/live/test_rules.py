"""The rules of a real Suricata, as the audit and the metrics give them."""

import os
import signal
import time

from live.harness import configuration, wait_for
from product import as_json, worst

RULE = 'alert udp any any -> any {0} (content:"word {0}"; sid:{0};)\n'
ODD_ONES = """# alert udp any any -> any any (sid:1;)
 alert udp any any -> any any (msg:"indented, and so passed over"; sid:2;)

alert udp any any -> any any (msg:"two lines"; \\
    sid:3;)
alert udp any any -> any any (no_such_keyword; sid:4;)
alert udp any any -> any any (requires: version >= 99; sid:5;)
"""


def test_rules_are_counted_and_an_update_shows_until_it_is_loaded(bench, both_versions, tmp_path):
    main = tmp_path / "main.rules"

    def write_rules(count):
        main.write_text(ODD_ONES + "".join(RULE.format(1000 + at) for at in range(count)))

    def collected(name):
        """The collector's figures. The file is dated ahead, so that it is newer than any load."""
        os.utime(main, (time.time() + 3600,) * 2)
        assert bench.suritune("snapshot", "--window", "1", "--output", f"{tmp_path}/{name}/").returncode == 0
        (file,) = (tmp_path / name).glob("commands/suricata/*/rules")
        return file, dict(line.split("=") for line in file.read_text().split())

    def judged_two_days_on(name, file, figures):
        ages = {"written": 2 * 86400, "changed": 2 * 86400, "loaded": 3 * 86400}
        file.write_text("".join(f"{key}={value}\n" for key, value in (figures | ages).items()))
        audit = as_json("check", "--from", tmp_path / name, "--only", "suricata.rules")
        return audit["instances"][0]["rules"], worst(audit, "suricata.rules")["found"]

    began = time.time()
    write_rules(120)
    bench.add_port("cap0")
    suricata = bench.start(configuration(["cap0"], {"rule-files": [str(main)], "mpm-algo": "ac"}))
    wait_for(suricata.counters, "statistics")

    write_rules(150)
    file, figures = collected("updated")
    assert 0 <= int(figures["loaded"]) <= time.time() - began + 1
    rules, found = judged_two_days_on("updated", file, figures)
    assert [rules[key] for key in ("loaded", "failed", "skipped", "reload_overdue")] == [121, 1, 1, True]
    assert "changed 2 days ago and contain 153 rules" in found
    assert not any(b"word 1000" in path.read_bytes() for path in file.parent.iterdir())

    # The same file, written again, is no update. Without the log, the counts come from the statistics.
    suricata.process.send_signal(signal.SIGUSR2)
    wait_for(lambda: "reload complete" in (suricata.folder / "console").read_text(), "the reload")
    (suricata.folder / "suricata.log").unlink()
    rules, found = judged_two_days_on("reloaded", *collected("reloaded"))
    assert [rules[key] for key in ("loaded", "failed", "skipped", "reload_overdue")] == [151, 1, 1, False]
    assert "changed" not in found
