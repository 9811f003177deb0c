# From a rule in the rules.json of --engine-analysis: its sid, whether it is a suspect, and what may make it costly.
# A hint only orders the search, and explains what the search finds. tune/costs.jq has the words.

def short_pattern: 4;

# What much ordinary traffic contains.
def is_common:
  test("^(?:\\|..(?: ..)*\\||[ /]|get|post|http|1\\.[01]?|host|user-agent|mozilla|5\\.0|accept|content-(?:type|length)?|text|html"
       + "|cookie|referer|connection|www|\\.com|\\.net|\\.php|\\.|:|\\?|=)+$"; "i")
  and (test("\\|(?!(?:00|0D|0A|20|3A|FF)[ |])[0-9A-F]{2}[ |]| (?!00|0D|0A|20|3A|FF)[0-9A-F]{2}[ |]") | not);

def flagged($flag): any(.flags[]?; . == $flag);

select(.type != "ip_only") | .id as $sid
| any((.lists[]?, .engines[]?) | .matches[]?; .name == "pcre") as $pcre
| [if .mpm == null then (if $pcre then "pcre-alone" else "no-pattern" end)
   elif .mpm.negated then "negated-pattern"
   elif .mpm.length <= short_pattern then "short-pattern"
   elif .mpm.length <= 20 and (.mpm.pattern | is_common) then "common-pattern"
   else empty end] as $weak
| (.app_proto == "unknown" and flagged("sp_any") and flagged("dp_any")) as $any_port
| ($weak + [select($pcre and .mpm) | "pcre"] + [select($any_port) | "any-port"])
| select(. != [])
| "\($sid) \(if $weak != [] or ($pcre and $any_port) then 1 else 0 end) \(join(" "))"
