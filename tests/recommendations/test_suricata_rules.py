"""Rule files that have moved on from what Suricata runs."""

from cases import case

HOUR, DAY = 3600, 86400


def updated(sensor, ago, loaded, holding):
    sensor.suricata.uptime = 90 * DAY
    sensor.suricata.rule_ages = {"written": ago, "changed": ago, "loaded": loaded, "in_files": holding}


@case("suricata.rules", "warn", found="changed 3 days ago and contain 45120 rules", fix="reload-rules")
def test_an_update_that_was_never_loaded(sensor):
    updated(sensor, 3 * DAY, 5 * DAY, 45120)


@case("suricata.rules", "warn", found="loaded 12 days ago", fix="reload-rules")
def test_daily_updates_that_nothing_loads(sensor):
    updated(sensor, 5 * HOUR, 12 * DAY, 45120)


@case("suricata.rules", "warn", found="now contain only 900 rules", fix="Do not reload")
def test_files_that_the_next_restart_would_lose_rules_to(sensor):
    updated(sensor, HOUR, DAY, 900)


@case("suricata.rules", "pass")
def test_an_update_that_waits_for_the_nights_reload(sensor):
    updated(sensor, 10 * HOUR, 7 * DAY, 45120)


@case("suricata.rules", "pass")
def test_a_file_that_is_being_written(sensor):
    updated(sensor, 2, 20 * DAY, 900)


@case("suricata.rules", "pass")
def test_an_unchanged_set_that_is_written_again_every_day(sensor):
    updated(sensor, 5 * HOUR, 20 * DAY, 45000)


@case("suricata.rules", "pass", found="loaded 31 days ago")
def test_a_monthly_update(sensor):
    sensor.suricata.uptime = 90 * DAY
    sensor.suricata.rule_ages = dict.fromkeys(("written", "changed", "loaded"), 31 * DAY)
