# The build lacks the matcher that mpm-algo or spm-algo names, or Hyperscan reports an error. Choose another matcher.
import causes/shared/log

cause 'The pattern matcher fails' certain answers-start order=2250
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
    advise "See that memory has not run out, and upgrade Suricata and Hyperscan. To do without it, set 'mpm-algo: ac' and 'spm-algo: bm' in suricata.yaml. $START_AGAIN"
  fi
}
