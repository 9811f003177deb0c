# The reasoning that a page carries for its findings: the manual's sections, as reports/section.awk marks them.
include "reports/markup";

# Takes the ids that the page explains. An id of another release may have no section.
def reasons($sections; $manual):
  (map({(.): true}) | add // {}) as $wanted
  | {$manual, sections: ([$sections | split("\u001e")[1:][] | (.[:80] | split("\u001f")[0]) as $id | select($wanted[$id]) | {($id): .}] | add // {})};

def anchor: split(".") | join("-");
def section_url($manual): manual_url($manual; @uri "\(split(".")[0]).html#\(anchor)");

# An id, as a link to its reasoning on this page, or else to the manual where that has an address.
def id_link($reasons):
  @html "<code>\(.)</code>" as $code
  | if $reasons.sections[.] then @html "<a href=\"#why-\(anchor)\">" + $code + "</a>"
    elif $reasons.manual != "" then @html "<a href=\"\(section_url($reasons.manual))\">" + $code + "</a>"
    else $code end;

def between($mark; $tag):
  split($mark) | [range(length) as $at | if $at % 2 == 1 then "<\($tag)>\(.[$at])</\($tag)>" else .[$at] end] | join("");

def unindented: if startswith(" ") then .[1:] | unindented else . end;

# Takes lines. The manual's lines are too long for a phone, so those of a paragraph are joined.
def blocks:
  reduce .[] as $line ({done: [], gap: true};
    ($line | unindented) as $text | (.done | length - 1) as $last
    | if $line == "" then .
      elif $line[:1] == "\u001d" then ($line[1:] | unindented) as $code
        | .done += [{code: $code, margin: (($line | length) - ($code | length))}]
      elif $line[:1] == "\u001f" then .done[$last].code += (if .gap then "\n\n" else "\n" end) + $line[.done[$last].margin:]
      elif $text[:2] == "- " or $text[:2] == "* " then .done += [{text: $text[2:], item: true}]
      elif .gap or .done[$last].code then .done += [{text: $text}]
      else .done[$last].text += " " + $text end
    | .gap = ($line == ""))
  | .done[];

def block:
  if .code then @html "<pre>\(.code)</pre>"
  else "<p\(if .item then " class=\"item\"" else "" end)>\(.text | @html | between("\u001c"; "code") | between("\u0002"; "b"))</p>" end;

def reasons_section:
  .manual as $manual | .sections | select(length > 0)
  | "<h2 id=\"reasons\">Why each finding matters</h2>",
    "<p class=\"quiet\">These sections are from the manual. <code>suritune explain ID</code> prints the same text. "
    + "Their commands and values are examples, with <code>eth1</code> as the capture interface.</p>",
    (.[] | split("\n") | (.[0] | split("\u001f")) as [$id, $title]
     | @html "<section class=\"reason\" id=\"why-\($id | anchor)\"><h3>\($title) <code>\($id)</code></h3>",
       (.[1:] | blocks | block),
       (select($manual != "") | @html "<p><a href=\"\($id | section_url($manual))\">Read this section in the manual</a></p>"),
       "</section>");
