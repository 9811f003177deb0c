# A small file that a user saved, as UTF-8.

# as_utf8 FILE. PowerShell saves UTF-16. Without its mark, dropping the zero bytes leaves the ASCII that matters.
as_utf8() {
  local mark
  read -r -N 2 mark <"$1"
  if [[ $mark == @($'\xff\xfe'|$'\xfe\xff') ]]; then
    iconv -f UTF-16 -t UTF-8 <"$1" 2>/dev/null
  else
    tr -d '\000' <"$1"
  fi
}
