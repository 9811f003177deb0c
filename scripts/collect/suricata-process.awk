# Keeps what the audit needs of /proc/PID, and prints the process's age in seconds.
# The arguments are its threads' folders, in order of creation.

function copy(name, pattern,    line) {
  while ((getline line < (PROCESS "/" name)) > 0) if (line ~ pattern) print line > (FOLDER "/" name)
}

# Splits what follows the name in a stat file into STAT, so that STAT[1] is its third field. Gives the name.
function read_stat(folder,    line) {
  split("", STAT)
  getline line < (folder "/stat")
  close(folder "/stat")
  if (!match(line, /\(.*\) /)) return ""
  split(substr(line, RSTART + RLENGTH), STAT, " ")
  return substr(line, RSTART + 1, RLENGTH - 3)
}

function list_thread(folder,    name, line, field) {
  name = read_stat(folder)
  while ((getline line < (folder "/status")) > 0) if (line ~ /^Cpus_allowed_list:/) split(line, field, " ")
  close(folder "/status")
  sub(/.*\//, "", folder)
  if (name != "" && 2 in field) print folder, STAT[17], field[2], name > (FOLDER "/threads")
}

# An address has up to 64 bits and awk's numbers 53, but a ring's size shows in the last 40.
function low_bits(digits,    i, number) {
  for (i = length(digits) > 10 ? length(digits) - 9 : 1; i <= length(digits); i++)
    number = number * 16 + index("0123456789abcdef", substr(digits, i, 1)) - 1
  return number
}

function list_rings(    line, field, range, bytes) {
  while ((getline line < (PROCESS "/maps")) > 0) {
    if (line !~ /socket:\[[0-9]+\]$/) continue
    split(line, field, " ")
    split(field[1], range, "-")
    bytes = low_bits(range[2]) - low_bits(range[1])
    printf "%s %.0f\n", field[5], (bytes < 0 ? bytes + 2 ^ 40 : bytes) > (FOLDER "/rings")
  }
}

BEGIN {
  PROCESS = ENVIRON["PROCESS"]
  FOLDER = ENVIRON["FOLDER"]
  copy("status", "^(VmRSS|HugetlbPages|CapEff):")
  copy("limits", "^Max locked memory")
  for (i = 1; i < ARGC; i++) list_thread(ARGV[i])
  list_rings()
  # The start time is in hundredths of a second since boot.
  if (read_stat(PROCESS) != "" && (getline uptime < ENVIRON["UPTIME"]) > 0)
    printf "%.0f\n", int(uptime - STAT[20] / 100)
}
