# Prints one fact of one driver, for facts/drivers.sh.
BEGIN {
  read_drivers()
  print driver_fact(ENVIRON["DRIVER_ASKED"], ENVIRON["FACT_ASKED"])
}
