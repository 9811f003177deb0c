# Text that a user saved, which from PowerShell is UTF-16.

# marks_utf16 BYTES: a file's first two.
marks_utf16() { [[ $1 == @($'\xff\xfe'|$'\xfe\xff') ]]; }

# as_utf8 FILE: prints a small one. Where UTF-16 lacks its mark, dropping the zero bytes leaves the ASCII that matters.
as_utf8() {
  local mark
  read -r -N 2 mark <"$1"
  if marks_utf16 "$mark"; then
    iconv -f UTF-16 -t UTF-8 <"$1" 2>/dev/null
  else
    tr -d '\000' <"$1"
  fi
}
