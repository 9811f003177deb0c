toy_collect() { keep "$ROOT/proc/toy"; }
