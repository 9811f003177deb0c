# Reads a unit's file and its drop-ins, in systemd's order. Prints three lines: its ExecStart, the same without the
# drop-in OURS, and the file that gives the first. Several commands are joined by " ; ".

function added(list, command) { return command == "" ? "" : list == "" ? command : list " ; " command }

function read_unit_file(file,    line, whole, section) {
  while ((getline line < file) > 0) {
    gsub(/^[ \t]+|[ \t\r]+$/, "", line)
    if (line ~ /^[#;]/) continue
    whole = whole line
    if (sub(/\\$/, " ", whole)) continue
    if (whole ~ /^\[/) section = whole
    if (section == "[Service]" && sub(/^ExecStart[ \t]*=[ \t]*/, "", whole)) {
      now = added(now, whole)
      source = file
      if (substr(file, length(file) - length(ENVIRON["OURS"])) != "/" ENVIRON["OURS"]) theirs = added(theirs, whole)
    }
    whole = ""
  }
}

BEGIN {
  for (i = 1; i < ARGC; i++) read_unit_file(ARGV[i])
  print now "\n" theirs "\n" source
  exit
}
