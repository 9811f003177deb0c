# Suricata's log and console, the journal, `systemctl status`, dmesg and `suricata --build-info`.
# parse/log/line.awk knows their lines.

BEGIN {
  LOG_KINDS["suricata"] = LOG_KINDS["shell"] = "suricata-log"
  LOG_KINDS["systemd"] = "systemd"
  LOG_KINDS["kernel"] = "kernel-log"
  LOG_KINDS["build"] = "build-info"
}

# The journal has the lines of Suricata, systemd and the kernel in turn. They stay in one part, to keep their order.
split_message($0) || KIND != "build-info" && quoted_kind() != "" {
  LOG_LINE = $0
  claim(STAMP != "" && KIND ~ /^(suricata-log|systemd|kernel-log)$/ ? KIND : LOG_KINDS[ORIGIN])
  next
}

KIND ~ /^(suricata-log|systemd|kernel-log)$/ && wrapped_kind(LOG_LINE, $0) != "" {
  claim(KIND)
  LOG_LINE = ""
  next
}

is_unit_heading($0) || KIND == "systemd" && /^ *(Loaded|Drop-In|Docs|Process|Main PID|Tasks|Memory|CPU|CGroup|Duration|Invocation): / {
  claim("systemd")
  next
}

KIND == "build-info" && /^(Features|Atomic intrinsics|[0-9]+-bits|GCC version|compiled with|L1 cache|thread local|[A-Z][a-z]+ (Configuration|build parameters|settings):|  +[A-Za-z-])/ {
  claim("build-info")
  next
}
