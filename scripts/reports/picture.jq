# A machine's sockets, nodes, cores and cards as SVG. It uses no style sheet, id or script, so that it can be inlined
# in a page. A part of it is {height, svg}, drawn from its own top left corner.
include "core/records";
include "core/terminal";
include "reports/markup";

def margin: 12;
def cell_width: 50;
def cell_height: 22;
def gap: 6;
def line_height: 18;
# Of a 12-pixel monospaced font, rounded up.
def letter_width: 7.4;

def escaped: legible | swap("\n"; "?") | @html;
def text($x; $y; $more): "<text x=\"\($x)\" y=\"\($y)\"\($more)>\(escaped)</text>";
def box($width; $height; $fill):
  "<rect width=\"\($width)\" height=\"\($height)\" fill=\"\($fill)\" stroke=\"#666\"/>";
def at($x; $y): "<g transform=\"translate(\($x) \($y))\">\(.)</g>";
def bold: " font-weight=\"bold\"";

def stack($space):
  reduce .[] as $part ({height: (0 - $space), svg: []};
    (.height + $space) as $top | {height: ($top + $part.height), svg: (.svg + [$part.svg | at(0; $top)])})
  | .svg |= join("\n");

def paragraph($width; $more):
  ($width / letter_width | floor) as $columns | wrap($columns) | map(clip($columns))
  | {height: (length * line_height),
     svg: ([to_entries[] | .key as $row | .value | text(0; $row * line_height + 13; $more)] | join(""))};

def framed($width; $fill; $inset):
  (.height + 2 * $inset) as $height | {height: $height, svg: (box($width; $height; $fill) + (.svg | at($inset; $inset)))};

def cell($look; $words):
  box(cell_width; cell_height; $look.fill)
  + ($words | text(cell_width / 2; 15; " text-anchor=\"middle\" fill=\"\($look.ink)\""));

# Takes arrays of CPUs. A core is a column of its threads.
def cores($width):
  (($width + gap) / (cell_width + gap) | floor) as $across | (map(length) | max * cell_height + gap) as $pitch
  | {height: ((((length - 1) / $across | floor) + 1) * $pitch - gap),
     svg: ([to_entries[] | .key as $core | .value | to_entries[] | .key as $thread | .value
       | (.ports | if . then " for " + join(", ") else "" end) as $owner
       | ("CPU \(.cpu): \(.look.name)\($owner)" | "<title>\(escaped)</title>") + cell(.look; "\(.role) \(.cpu)")
       | at($core % $across * (cell_width + gap); ($core / $across | floor) * $pitch + $thread * cell_height)]
       | join("\n"))};

def card($width):
  [("Interface \(.name)" + (if .capture != .name then ", member of \(.capture)" else "" end) | paragraph($width - 12; bold)),
   (.details | join("; ") | swap(","; ", ") | paragraph($width - 12; ""))]
  | stack(0) | framed($width; "#fff6dd"; 6);

def node($width; $cards):
  ($width - 16) as $inner
  | [(.[0].node | if . then "NUMA node \(.)" else "NUMA node unknown" end | paragraph($inner; bold)),
     (group_by(.core) | cores($inner)), ($cards[] | card($inner))]
  | stack(gap) | framed($width; "#fff"; 8);

# A node that spans sockets has its cards drawn in the first.
def socket($width; $cards):
  [(.[0].socket | if . then "Socket \(.)" else "Socket unknown" end | paragraph($width; bold)),
   (group_by(.node)[] | .[0] as $first
    | node($width - 16; [$cards[] | select(.home == [$first.socket, $first.node])]))]
  | stack(gap) | framed($width; "#eef1f4"; 8);

def legend($roles; $room):
  reduce .[] as $role ({height: cell_height, svg: "", x: 0};
    (cell_width + 24 + ($roles[$role].name | length) * letter_width | floor) as $width
    | if .x > 0 and .x + $width > $room then .x = 0 | .height += cell_height + gap else . end
    | . as {$x, $height}
    | .svg += (cell($roles[$role]; $role) + ($roles[$role].name | text(cell_width + gap; 15; "")) | at($x; $height - cell_height))
    | .x += $width);

def marks: map({key: tostring, value: true}) | from_entries;

# From the records cpu, NUMBER, SOCKET, NODE, SIBLINGS.
def cpus:
  of_type("cpu") | map({cpu: (.[0] | tonumber), socket: (.[1] | number_or_null), node: (.[2] | number_or_null),
                        core: (.[3] | split(" ")[0] | tonumber)});

# By CPU, the names of the cards that use it.
def users(cpus): reduce (.[] | {name, cpu: (cpus | unique[] | tostring)}) as $use ({}; .[$use.cpu] += [$use.name]);

# The letters of the roles say what these colours do.
def looks: {
  grey: {fill: "#d9d9d9", ink: "#000"}, blue: {fill: "#0b5fa5", ink: "#fff"}, green: {fill: "#00654a", ink: "#fff"},
  amber: {fill: "#f2b134", ink: "#000"}, pink: {fill: "#e6c3e0", ink: "#000"}, pale: {fill: "#cfe4f7", ink: "#000"},
  white: {fill: "#fff", ink: "#000"}};

# Takes {title, roles: {LETTER: look + {name}}, isolated, cpus: [cpu + {role, ports}], cards: [{name, capture, node, details}]}.
def picture($page_width):
  . as {$title, $roles} | ($page_width - 2 * margin) as $width
  | (.cpus | map(.look = $roles[.role])) as $cpus
  | (.cards | map(.node as $node | .home = ([$cpus[] | select($node and .node == $node) | [.socket, .node]] | min))) as $cards
  | [($title | paragraph($width; bold)),
     ([$roles | keys_unsorted[] | select(. as $role | any($cpus[]; .role == $role))] | legend($roles; $width)),
     ("Each box shows the role and the number of one CPU. Boxes that touch are the threads of one core. "
      + (.isolated | if . == null then "" elif . == [] then "No CPU is isolated."
                     else "Isolated CPUs: " + (cpu_ranges | swap(","; ", ")) + "." end)
      | paragraph($width; "")),
     ($cpus | group_by(.socket)[] | socket($width; $cards)),
     ($cards | map(select(.home == null)) | select(. != [])
      | ("NUMA node unknown, or without CPUs" | paragraph($width; bold)), (.[] | card($width)))]
  | stack(10) | (.height + 2 * margin) as $height
  | "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"\($page_width)\" height=\"\($height)\" viewBox=\"0 0 \($page_width) \($height)\""
    + " role=\"img\" font-family=\"monospace\" font-size=\"12\">",
    "<title>\($title | escaped)</title>",
    "<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>",
    (.svg | at(margin; margin)),
    "</svg>";
