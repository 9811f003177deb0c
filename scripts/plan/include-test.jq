# Names each key of the configuration $after that is not as include.jq meant it to be, given $before.
include "parse/dump";

.whole as $whole
| .wanted as $wanted
| (($before | dumped_values | with_entries(select(.key as $key | any($whole[]; . as $name | $key | is_under($name)) | not)))
   + $wanted
   # A bare item of a list, such as a type of EVE, is no longer a value once it has a key of its own.
   | with_entries(select(.key as $key | any($wanted | keys[]; startswith($key + ".")) | not))) as $expected
| ($after | dumped_values) as $found
| ($expected + $found | keys_unsorted[]) | select($expected[.] != $found[.])
| if $wanted[.] then "\(.) would not take its new value" else "\(.) would change too" end
