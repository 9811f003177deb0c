# Read by every bash that a unit of the fake root starts. Nothing waits for real.
sleep() { SECONDS=$((SECONDS + 1)); }

# A watcher that is run for one event stands for one that started long before it. So until it first
# listens, its port has the index that it had then, and there are no stored settings for it to set.
if [[ -n ${FAKE_PORT-} ]]; then
  export -n FAKE_PORT
  FAKE_SETTINGS=$SURITUNE_ROOT/etc/suritune/settings
  echo "$FAKE_OLD_INDEX" >"$SURITUNE_ROOT/sys/class/net/$FAKE_PORT/ifindex"
  [[ ! -e $FAKE_SETTINGS ]] || mv "$FAKE_SETTINGS"{,.hidden}

  read() {
    if [[ " $* " == *' -u '* ]]; then
      unset -f read
      echo "$FAKE_INDEX" >"$SURITUNE_ROOT/sys/class/net/$FAKE_PORT/ifindex"
      [[ ! -e $FAKE_SETTINGS.hidden ]] || mv "$FAKE_SETTINGS"{.hidden,}
    fi
    # shellcheck disable=SC2162 # the caller's options
    builtin read "$@"
  }
fi
