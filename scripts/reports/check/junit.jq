# The audit as JUnit XML: a suite for each chapter, and a case for each id and subject.
include "core/records";
include "core/terminal";
include "audit/finding";
include "audit/site";
include "reports/markup";

# A parser turns a bare line break or tab in an attribute into a space.
def attributes: [to_entries[] | select(.value != null) | " \(.key)=\"\(.value | @html | swap("\n"; "&#10;") | swap("\t"; "&#9;"))\""] | add;

def outcome($strict):
  if fails($strict) then "failure"
  elif .verdict == "pass" or .verdict == "warn" then "passed" else "skipped" end;

def counts:
  {tests: length, failures: (map(select(.outcome == "failure")) | length), errors: 0,
   skipped: (map(select(.outcome == "skipped")) | length)};

def in_full: [.title, ([.] | finding_lines([]; 100; infinite))] | join("\n");

def message:
  if .waiver then "waived\(.waiver.expires | if . then " until \(.)" else "" end): \(.waiver.reason) (\(.waiver.verdict): \(.found))"
  elif .verdict == "fail" then .found else "\(.verdict): \(.found)" end;

def testcase:
  "    <testcase\({classname: "suritune.\(chapter)", name: (.id + of_subject), time: 0} | attributes)>",
  if .outcome == "failure" then "      <failure\({type: .verdict, message: message} | attributes)>\(in_full | @html)</failure>"
  elif .outcome == "skipped" then "      <skipped\({message: message} | attributes)/>"
  elif .verdict == "warn" then @html "      <system-out>warn: \(in_full)</system-out>"
  else @html "      <system-out>\(message)</system-out>" end,
  "    </testcase>";

def properties($name):
  "    <properties>",
  ((({profile, strict} + .versions | to_entries[] | select(.value != null) | {name: .key, value}),
    (.waivers[]? | select(any({id: (.ids // [.id])[]}; chapter == $name) and .state != "used")
     | {name: "\(.state) waiver of \(waiver_name)", value: .reason}))
   | "      <property\(attributes)/>"),
  "    </properties>";

.strict as $strict | .results |= map(.outcome = outcome($strict))
| "<?xml version=\"1.0\" encoding=\"UTF-8\"?>",
  "<testsuites\({name: "suritune"} + (.results | counts) + {time: 0} | attributes)>",
  ((.results | map(chapter) | distinct[]) as $name | (.results | map(select(chapter == $name))) as $cases
   | "  <testsuite\({name: $name} + ($cases | counts) + {time: 0, hostname: .host, timestamp: (.time | rtrimstr("Z"))} | attributes)>",
     properties($name), ($cases[] | testcase), "  </testsuite>"),
  "</testsuites>"
| legible
