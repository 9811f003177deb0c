# Reads `tar --list --verbose`, and stops at the first entry that makes the archive unsafe to unpack.

function refuse(reason) {
  print reason
  refused = 1
  exit 1
}

{
  type = substr($1, 1, 1)
  bytes += $3
  name = $0
  sub(/^[^ ]+ +[^ ]+ +[^ ]+ +[^ ]+ +[^ ]+ /, "", name)
  if (type == "l") sub(/ -> .*/, "", name)

  if (type !~ /[-dlh]/) refuse("it contains a device or a pipe: " name)
  if (name ~ /(^|\/| link to )\.\.(\/|$)/ || name ~ /(^| link to )\//) refuse("a path in it leads outside its directory: " name)
  if (bytes > most_mib * 1048576) refuse("it unpacks to more than the limit of " most_mib " MiB")
  if (NR > most_files) refuse("it contains more than the limit of " most_files " files")
}

END { exit refused || NR == 0 }
