# How a process allocates memory, as words: an allocator's library, and each tunable of glibc's own as NAME-VALUE.

# read_allocator VARIABLE PID
read_allocator() {
  local _word _words _found
  _found=$(grep -aosE -m 1 'lib(tc|je|mi)malloc[a-z_]*' -- "$ROOT/proc/$2/maps")
  _found=${_found##*$'\n'}
  # Some versions of glibc overwrite the colons between the tunables with NULs.
  while IFS=: read -r -d '' -a _words; do
    [[ ${_words[0]-} == @(GLIBC_TUNABLES=|glibc.)* ]] || continue
    for _word in "${_words[@]#GLIBC_TUNABLES=}"; do
      [[ $_word != glibc.malloc.+([a-z_])=+([0-9]) ]] || _found+=" ${_word/=/-}"
    done
  done 2>/dev/null <"$ROOT/proc/$2/environ"
  printf -v "$1" %s "${_found# }"
}

# allocator_has WORDS VALUE: whether they show this value of LD_PRELOAD or GLIBC_TUNABLES in force.
allocator_has() {
  local words word=${2##*/}
  IFS=: read -ra words <<<"${word%%.so*}"
  for word in "${words[@]}"; do [[ " $1 " == *" ${word/=/-} "* ]] || return 1; done
}
