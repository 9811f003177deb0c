# The keys, values and names that a saved snapshot may hold, by data/snapshot-words.tsv. It runs beside parse/keys.awk.

BEGIN {
  while ((getline < (ENVIRON["SCRIPTS"] "/data/snapshot-words.tsv")) > 0)
    for (i = split($2, words, " "); i; i--) LISTED[$1, words[i]]
  for (row in READ_IN) LISTED["key", substr(row, index(row, SUBSEP) + 1)]
  GROUP = "[0-9a-fA-F]+"
  # A process's name is cut at 15 bytes, which may leave three parts of an address.
  ADDRESS = "[0-9]+[._-][0-9]+[._-][0-9]+([._-][0-9]+)+|[0-9]+\\.[0-9]+\\.[0-9]+\\.?$|[0-9a-fA-F:]*::[0-9a-fA-F:]*|" \
    GROUP "[:-]" GROUP "[:-]" GROUP "[:-]" GROUP "([:-]" GROUP ")+|" GROUP ":" GROUP ":" GROUP ":[0-9a-fA-F:]*"
}

function without_addresses(text) {
  gsub(ADDRESS, "hidden", text)
  return text
}

# The name of a process or a file, up to where it turns into an argument, a login or a URL.
function public_name(name) {
  name = without_addresses(name)
  match(name, /^([A-Za-z0-9_.#@\/+()-]|:[0-9]+H?($|[-+]))*/)
  return RLENGTH && name !~ /^[^\/ ]*@/ ? substr(name, 1, RLENGTH) : "hidden"
}

function is_public_port(text) { return is_pci(text) || is_interface(text) && text !~ /^[0-9.]+$|:.*:/ }

# A path, or our own words around one.
function public_path(text) { return text ~ /^[A-Za-z0-9_.\/+' (),-]*$/ ? without_addresses(text) : "hidden" }

# Sets LISTED_PART to the start of a dotted key in which each name is listed, or a slip for one that is. Sets MEANT
# to the last name as it should be, and SECTION to where the first unlisted one stands. True if that is the whole key.
function is_listed(key,    name, depth, i, meant) {
  depth = split(key, name, ".")
  LISTED_PART = MEANT = ""
  SECTION = "."
  for (i = 1; i <= depth; i++) {
    if (name[i] ~ /^[0-9]+$/) meant = ("list", MEANT) in LISTED && length(name[i]) < 5 ? name[i] : ""
    else if (("key", name[i]) in LISTED) meant = name[i]
    else meant = SECTION in NAMES_IN ? nearest(SECTION, name[i], (SECTION, "*") in READ_IN) : ""
    if (meant == "") return 0
    LISTED_PART = LISTED_PART (i > 1 ? "." : "") name[i]
    SECTION = (i > 1 ? SECTION "." : "") placeholder(SECTION, MEANT = meant)
  }
  return 1
}

function is_word(text) { return ("value", tolower(text)) in LISTED || ("key", text) in LISTED }
