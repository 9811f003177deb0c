# Takes one run out of a file of ours that has been edited. The run found $was, and wrote $set; the file has $now.
# Prints, each ended by a NUL: the keys that are left; the edited sections that go, as they hold our values; the new text.
include "parse/dump";
include "parse/own-file";

def block($key): map(select(.key == $key))[-1];

($was | blocks) as $found
| ($set | blocks) as $written
| ($now | blocks) as $present
| [[$found[], $written[] | .key | strings] | unique[] | . as $key
    | select(($found | block($key) | code) != ($written | block($key) | code))] as $changed
| [$changed[] | . as $key | select(($present | block($key) | code) != ($written | block($key) | code))] as $edited
| [$edited[] | . as $key | select(. == ("af-packet", "af-xdp", "dpdk", "threading"))
    | select(($present | block($key) | code) | . != [] and . != ($found | block($key) | code))] as $dropped
| reduce ($changed - $edited + $dropped)[] as $key ($present;
    ($found | block($key)) as $old | if $old then set_block($key; $old | code) else drop_blocks(. == $key) end)
| [.[].key | strings] as $keys
| ($was | record // {}) as $old_record
| (($now | record) + $old_record
   | with_entries(select(.key as $key | any($keys[]; . as $name | $key | is_under($name)) or ($old_record | has($key))))) as $record
| ($keys, $dropped | join(", ")), (if $set | contains(port_heading[0]) then port_text else main_text($record) end)
| ., "\u0000"
