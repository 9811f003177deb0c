# The HTML pages, which carry the manual's sections for their findings.
import core/records

# A page links to the manual only where SURITUNE_MANUAL says that its readers can reach it.
check_manual_address() {
  local address=${SURITUNE_MANUAL-}
  [[ $address == @(http|https|file)://* || $address != *:* ]] ||
    die "SURITUNE_MANUAL must be a directory, or a URL that starts with https://, http:// or file://. Its value is '$address'"
}

# Every recommendation's section, for reports/reasons.jq. A copy of scripts/ alone has none.
print_sections() {
  local page chapter files=()
  for page in "$SCRIPTS"/../docs/*.rst; do
    chapter=${page##*/} chapter=$SCRIPTS/${chapter%.rst}
    [[ ! -d $chapter ]] || files+=("$chapter"/*.sh "$page")
  done
  awk -f "$SCRIPTS/reports/section.awk" "${files[@]}" </dev/null
}

# render_page NAME [JQ-ARGUMENT...]: runs reports/NAME/html.jq with its style.
render_page() {
  local sheets=("$SCRIPTS"/reports/{page,verdicts}.css)
  [[ ! -f $SCRIPTS/reports/$1/style.css ]] || sheets+=("$SCRIPTS/reports/$1/style.css")
  check_manual_address
  print_sections >"$WORK/sections" || die "cannot read the manual in ${SCRIPTS%/*}/docs, or write to $WORK"
  render "reports/$1/html" --arg manual "${SURITUNE_MANUAL-}" --rawfile sections "$WORK/sections" \
    --arg style "$(cat -- "${sheets[@]}")" "${@:2}"
}
