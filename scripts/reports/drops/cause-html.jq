# A cause, as the pages of `drops` and `diagnose` show it.
include "core/records";

def cause:
  .commands as $commands
  | @html "<li><h3>\(.title)\(of_subject) <span class=\"tag\">\(.certainty)</span></h3><dl><dt>Evidence</dt>",
    (.evidence[] | @html "<dd>\(.)</dd>"),
    (.related | select(length > 0) | "<dt>Related</dt>", (.[] | @html "<dd><code>\(.id)</code>: \(.found)</dd>")),
    "<dt>Try first</dt>",
    (.fix | split("\n")[] | . as $line
     | if any($commands[]; . == $line) then @html "<dd><pre>\(.)</pre></dd>" else @html "<dd>\(.)</dd>" end),
    ((.id | values | @html "<dt>More</dt><dd><code>suritune explain \(.)</code></dd>") // "") + "</dl></li>";
