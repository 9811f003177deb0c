import causes/shared/log

title='The pattern matcher cannot be set up'
question=start
about=machine
order=2250
typical_percent=100
certainty=certain
signs=(
  'Invalid mpm algo supplied in the yaml conf file'
  'Hyperscan (hs) support for mpm-algo is not compiled into Suricata'
  'failed to compile hyperscan database'
  'Hyperscan returned error'
)

detect() { logged no-hyperscan hyperscan; }

remedy() {
  if [[ -n ${LOG['said_no-hyperscan']-} ]]; then
    advise "This build lacks that matcher. In suricata.yaml, set 'mpm-algo: auto' and 'spm-algo: auto'. $START_AGAIN"
  else
    advise "Hyperscan fails when memory runs out, or where the CPU lacks SSSE3. To do without it, set 'mpm-algo: ac' and 'spm-algo: bm' in suricata.yaml. $START_AGAIN"
  fi
}
