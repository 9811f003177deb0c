# A cause, as the pages of `drops` and `diagnose` show it.
include "core/records";
include "reports/reasons";

def cause($reasons):
  .commands as $commands
  | @html "<li><h3>\(.title)\(of_subject) <span class=\"tag\">\(.certainty)</span></h3><dl><dt>Evidence</dt>",
    (.evidence[] | @html "<dd>\(.)</dd>"),
    (.related | select(length > 0) | "<dt>Related</dt>", (.[] | "<dd>\(.id | id_link($reasons))" + @html ": \(.found)</dd>")),
    "<dt>Try first</dt>",
    (.fix | split("\n")[] | . as $line
     | if any($commands[]; . == $line) then @html "<dd><pre>\(.)</pre></dd>" else @html "<dd>\(.)</dd>" end),
    ((.id | values | "<dt>Reasoning</dt><dd>\(id_link($reasons))</dd>") // "") + "</dl></li>";
