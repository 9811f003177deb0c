# A filter of the table LOG. A message may quote an address, a rule or a path, so only its kind stays.

BEGIN { FS = "\t" }

$3 ~ /^said_/ { print $3 "\t(hidden)" }
$3 ~ /^(times_.*|state|started|test|explained|failures|method|major|cpus|workers|failed_worker|(rules|verdicts)_.*|alerts|seconds|resident|memory_limit)$/ ||
  $3 == "version" && $4 ~ /^[0-9.]+$/ || $3 ~ /^port_/ && is_public_port($4) ||
  $3 ~ /^(threads|mtu|packets|drops|checksums)_/ && is_public_port(substr($3, index($3, "_") + 1)) { print $3 "\t" $4 }
$3 == "ports" {
  for (count = split($4, ports, " "); count; count--) if (!is_public_port(ports[count])) next
  print $3 "\t" $4
}
