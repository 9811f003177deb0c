# Adds to the edits of $instance the values of a port's file, which audit/drift-configuration.sh has dumped as $own.
# They come last, and so give way to a plan's.
include "parse/dump";

. + [$own[0] | {kind: "af-packet", $instance, target: .port, values: (.dump | dumped_values | section("af-packet")[0] // {})}]
