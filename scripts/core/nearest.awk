# Prints the one of WORDS that is nearest to WORD. An id is also known by its part after the dot.
BEGIN {
  word = substr(ENVIRON["WORD"], 1, 40)
  count = split(ENVIRON["WORDS"], words, " ")
  for (i = 1; i <= count; i++) {
    slips = distance(word, words[i])
    if (index(words[i], ".")) {
      by_name = 1 + distance(substr(word, index(word, ".") + 1), substr(words[i], index(words[i], ".") + 1))
      if (by_name < slips) slips = by_name
    }
    if (i == 1 || slips < fewest) {
      fewest = slips
      best = words[i]
    }
  }
  print best
}
