# Makes a snapshot fit for a public ticket. An audit of this machine skips it, and so can name any key or file.
import core/port-names parse/log

# public_awk PROGRAM ARGUMENT...: the keys' table and its rule for a near miss are those of the audit.
public_awk() {
  export SCRIPTS
  awk -f "$SCRIPTS/parse/common.awk" -f "$SCRIPTS/core/distance.awk" -f "$SCRIPTS/parse/keys.awk" \
    -f "$SCRIPTS/collect/public-words.awk" -f "$SCRIPTS/collect/public-$1.awk" "${@:2}"
}

# Where a later collector keeps a name or another program's words, its file belongs here.
make_public() {
  local file commands=$SNAPSHOT/commands
  for file in "$commands"/suricata/*/dump-confi[g]; do
    { public_awk config <"$file" >"$WORK/public" && mv -f -- "$WORK/public" "$file"; } || die "cannot write to $WORK"
  done
  if [[ -d $commands/log ]]; then
    { parse_logs | public_awk log >"$WORK/public" && rm -f -- "$commands"/log/* && mv -- "$WORK/public" "$commands/log/facts"; } ||
      die "cannot write to $WORK"
  fi
  public_awk lines "$SNAPSHOT/proc/cmdline" "$commands"/{drift,tasks,tuned,irqbalance.*,{,*/,*/*/}*.error} \
    "$commands"/{suricata/{namespace,*/process},packet-sockets/owners,ports/persistence} \
    "$commands"/{before/,}counters/{tasks,threads,*.logs,*.source} || die "cannot write to $WORK"
}
