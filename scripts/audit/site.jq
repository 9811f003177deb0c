# The site file's part in an audit and in a plan. audit/site.sh writes its records.
include "core/records";

# From all the records.
def site:
  of_type("site")[0] as [$name, $today]
  | {name: $name,
     settings: values_of_type("site-setting"),
     bonds: (of_type("port") | map({(.[0]): (.[5] | or_null)}) | add // {}),
     waivers: (of_type("waiver") | map({
       id: .[0], port: (.[1] | or_null), reason: .[3], expires: (.[2] | or_null), line: (.[4] | tonumber),
       expired: (.[2] != "" and .[2] < $today)}))};

# The waiver in force for a result, or null. A port's own comes first, and a bond's covers its members.
# A port's second reader is named PORT@PID.
def waiver_in($site):
  .id as $id | (.subject | split("@")[0]) as $port
  | $site.waivers | map(select(.id == $id and (.expired | not)))
  | map(select(.port == $port)) + map(select(.port != null and .port == $site.bonds[$port])) + map(select(.port == null))
  | .[0];

# A fault of our own is nothing that a site can have accepted.
def can_be_waived: is_finding or (.verdict == "unknown" and (.found | endswith("a fault in suritune") | not));

def waiver_name: .id + (if .port then " on \(.port)" else "" end);

# A sentence for each waiver of a document that did nothing.
def idle_waivers:
  .waivers[]?
  | if .state == "expired" then "The waiver of \(waiver_name) (line \(.line)) expired on \(.expires): \(.reason)"
    elif .state == "unused" then "The waiver of \(waiver_name) (line \(.line)) is unused, as nothing was found to waive: \(.reason)"
    else empty end;

def site_summary:
  select(.site) | [.site, (.site_settings | to_entries[] | "\(.key) \(.value)")] | join("; ");

# From a plan: what `plan` and `apply` say of the site file.
def site_notes:
  (site_summary | "The site file is \(.)."),
  idle_waivers,
  (.held_back[] | (.id + of_subject) as $name
   | if .id == .waiver.id then "\($name) is waived, and left alone: \(.waiver.reason)"
     else "A step of \($name) is held back, as it changes or depends on what the waiver of \(.waiver.id) keeps." end);
