# The site file's part in an audit and in a plan. audit/site.sh writes its records.
include "core/records";

# From all the records.
def site:
  of_type("site")[0] as [$name, $today]
  | {name: $name,
     settings: values_of_type("site-setting"),
     bonds: (of_type("port") | map({(.[0]): (.[5] | or_null)}) | add // {}),
     entries: (of_type("site-entry") | map({kind: .[0], name: .[1], line: (.[2] | tonumber), matches: (.[3] != "")})),
     waivers: (of_type("waiver") | group_by(.[4] | tonumber) | map(map(.[0]) as $ids | .[0] | {
       id: .[5], ids: $ids, port: (.[1] | or_null), reason: .[3], expires: (.[2] | or_null), line: (.[4] | tonumber),
       expired: (.[2] != "" and .[2] < $today)})
       # A later section's waiver of the same thing replaces the earlier one, whose date then no longer counts.
       | group_by([.id, .port]) | map(.[-1]) | sort_by(.line))};

def matches_pattern($pattern):
  test("^" + ($pattern | swap("."; "\\.") | swap("+"; "\\+") | swap("?"; ".") | swap("*"; ".*")) + "$");

# The waiver in force for a result, with the result's id, or null. A bond's covers its members.
# The narrowest comes first: by port, then by id. A port's second reader is named PORT@PID.
def waiver_in($site):
  .id as $id | (.subject | split("@")[0]) as $port | $site.bonds[$port] as $bond | (.subject == "machine") as $no_port
  | [$site.waivers[] | select((.expired | not) and (.ids | index([$id]))) | .port as $named
     | .breadth = if $named == null then 3 elif $named == $port then 0 elif $named == $bond then 1
                  elif $no_port then null elif any($port, $bond | values; matches_pattern($named)) then 2 else null end
     | select(.breadth)]
  | min_by([.breadth, (.ids | length)]) | if . then .id = $id else . end;

# A fault of our own is nothing that a site can have accepted.
def can_be_waived: is_finding or (.verdict == "unknown" and (.found | endswith("a bug in suritune") | not));

def waiver_name: .id + (if .port then " on \(.port)" else "" end);

# A sentence for each waiver of a document that did nothing.
def idle_waivers:
  .waivers[]?
  | if .state == "expired" then "The waiver of \(waiver_name) (line \(.line)) expired on \(.expires): \(.reason)"
    elif .state == "unused" then "The waiver of \(waiver_name) (line \(.line)) is unused, because it matches no finding: \(.reason)"
    else empty end;

def site_summary:
  select(.site) | [.site, (.site_settings | to_entries[] | "\(.key) \(.value)")] | join("; ");

# From a plan: what `plan` and `apply` say of the site file.
def site_notes:
  (site_summary | "The site file is \(.)."),
  idle_waivers,
  (.held_back[] | (.id + of_subject) as $name
   | if .id == .waiver.id then "\($name) is waived, so it is not changed: \(.waiver.reason)"
     else "A step of \($name) is held back, because it changes or depends on a setting that the waiver of \(.waiver.id) protects." end);
