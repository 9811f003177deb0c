# The HTML pages that link into the manual.
import core/records

# Sets MANUAL to a URL or a folder. An installed tree is PREFIX/share/suritune; a checkout has a Makefile.
find_manual() {
  local tree=${SCRIPTS%/*}
  MANUAL=${SURITUNE_MANUAL-}
  if [[ -n $MANUAL ]]; then
    [[ $MANUAL == @(http|https|file)://* || $MANUAL != *:* ]] ||
      die "SURITUNE_MANUAL must be a folder, or a URL that starts with https://, http:// or file://; it is '$MANUAL'"
  elif [[ -f $tree/Makefile ]]; then
    MANUAL=$tree/build/html
  else
    MANUAL=${tree%/*}/doc/suritune/html
  fi
}

# render_page NAME [JQ-ARGUMENT...]: runs reports/NAME/html.jq with its style, after `find_manual`.
render_page() {
  render "reports/$1/html" --arg manual "$MANUAL" --arg style "$(cat -- "$SCRIPTS"/reports/{page,verdicts,"$1"/style}.css)" "${@:2}"
}
