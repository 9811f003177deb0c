# Settings as a file that Suricata includes. There a dotted key changes one value, and leaves its neighbours in force.
def setting_lines: to_entries[] | "\(.key | if test("\\A[A-Za-z0-9_.-]+\\z") then . else tojson end): \(.value | tojson)";
def include_text: "%YAML 1.1", "---", setting_lines;
