# Names each key of the configuration $after that is not as include.jq meant it to be, given $before.
include "parse/dump";

.whole as $whole
| .wanted as $wanted
| (($before | dumped_values | with_entries(select(.key as $key | any($whole[]; . as $name | $key | is_under($name)) | not)))
   + $wanted) as $expected
| ($after | dumped_values) as $found
| ($expected + $found | keys_unsorted[]) | select($expected[.] != $found[.])
| if $wanted[.] then "\(.) would not take its new value" else "\(.) would change too" end
