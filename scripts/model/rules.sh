# Whether the rules of the instance in use are current, and are those that its files hold.

# Judged: a monthly update stays within it. The site file's rule-age replaces it.
OLDEST_RULE_DAYS=35

# All judged. An update is followed by its reload within minutes. A site may keep the reload for the night, or for a
# weekly window.
UPDATE_SECONDS=1800
RELOAD_SECONDS=86400
RELOAD_WINDOW_SECONDS=$((8 * 86400))

rule_file_is_old() { ((${SURICATA[age_written]-0} > OLDEST_RULE_DAYS * 86400)); }
rule_load_is_old() { ((${SURICATA[age_loaded]-0} > OLDEST_RULE_DAYS * 86400)); }

# An updater writes its file again even where nothing changed, so a newer file alone proves nothing.
files_differ_from_load() {
  [[ -n ${SURICATA[rules_in_files]-} && -n ${SURICATA[rules_loaded]-} ]] &&
    ((${SURICATA[age_changed]-0} >= UPDATE_SECONDS && ${SURICATA[age_loaded]-0} > ${SURICATA[age_changed]-0})) &&
    ((SURICATA[rules_in_files] != SURICATA[rules_loaded] + ${SURICATA[rules_failed]-0} + ${SURICATA[rules_skipped]-0}))
}

# A daily update keeps the files young, so the age of the last load counts too.
reload_is_overdue() {
  files_differ_from_load && ((SURICATA[age_changed] > RELOAD_SECONDS || SURICATA[age_loaded] > RELOAD_WINDOW_SECONDS))
}

files_have_shrunk() { files_differ_from_load && ((SURICATA[rules_in_files] * 2 < SURICATA[rules_loaded])); }
