# What the HTML, XML and SVG outputs share. Every text from outside goes through @html.

# XML forbids most control characters, and those that reverse the direction of text can disguise it.
def legible:
  if test("[\\x00-\\x08\\x0b-\\x1f\\x7f-\\x{9f}\\x{202a}-\\x{202e}\\x{2066}-\\x{2069}\\x{fffe}\\x{ffff}]") then
    explode | map(if (. < 32 and . != 9 and . != 10) or (. >= 127 and . <= 159) or (. >= 8234 and . <= 8238)
                     or (. >= 8294 and . <= 8297) or . == 65534 or . == 65535 then 63 else . end) | implode
  else . end;

# One page that asks for no other file and runs no script. Its policy has the browser hold it to that.
def page($title; $style; body):
  "<!DOCTYPE html>",
  "<html lang=\"en\"><head><meta charset=\"utf-8\"><meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">",
  "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">",
  (@html "<title>\($title)</title>" | legible),
  "<style>", $style, "</style></head><body><main>",
  (body | legible),
  "</main></body></html>";

# Takes pairs of a label and a text.
def definitions: "<dl>", (.[] | @html "<dt>\(.[0])</dt><dd>\(.[1])</dd>"), "</dl>";
def field($name): select(length > 0) | "<dt>\($name)</dt>", (.[] | @html "<dd>\(.)</dd>");

def badge: @html "<span class=\"badge \(split("/") | join(""))\">\(.)</span>";

# $manual is a URL, or a folder.
def manual_url($manual; $page):
  ($manual | rtrimstr("/index.html") | rtrimstr("/")
   | if contains("://") then . else (if startswith("/") then "file://" else "" end) + (split("/") | map(@uri) | join("/")) end)
  + "/" + $page;

def footer($manual; $page):
  select($manual != "") | @html "<footer class=\"quiet\"><a href=\"\(manual_url($manual; $page))\">The suritune manual</a> has more.</footer>";

# A page is read on other machines, where the directories of this one mean nothing. Keeps the last $parts of a path.
def short_path($parts): if startswith("/") then split("/")[1:][0 - $parts:] | join("/") else . end;
