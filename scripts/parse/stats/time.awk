# The times of records, as numbers.

# Seconds since 1970 of an ISO 8601 time, or "" for other text. One without a zone is taken for UTC.
function epoch(time,    year, month, days, zone, seconds) {
  if (time !~ /^[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9]T[0-9][0-9]:[0-9][0-9]:[0-9][0-9]/) return ""
  # The year starts in March, so that a leap day comes last.
  month = (substr(time, 6, 2) + 9) % 12
  year = substr(time, 1, 4) - (month > 9)
  days = 365 * year + int(year / 4) - int(year / 100) + int(year / 400) + int((153 * month + 2) / 5) + substr(time, 9, 2) - 719469
  seconds = ((days * 24 + substr(time, 12, 2)) * 60 + substr(time, 15, 2)) * 60 + substr(time, 18, 2)
  time = substr(time, 20)
  if (match(time, /^[.][0-9]+/)) seconds += substr(time, 1, RLENGTH)
  if (!match(time, /[+-][0-9][0-9]:?[0-9][0-9]$/)) return seconds
  zone = substr(time, RSTART + 1, 2) * 3600 + substr(time, length(time) - 1) * 60
  return substr(time, RSTART, 1) == "+" ? seconds - zone : seconds + zone
}
