# How many letters must be added, dropped, changed or swapped to make one word of the other.
function distance(a, b,    cost, i, j, least) {
  for (i = 0; i <= length(a); i++) {
    for (j = 0; j <= length(b); j++) {
      least = i && j ? cost[i - 1, j - 1] + (substr(a, i, 1) != substr(b, j, 1)) : i + j
      if (i && cost[i - 1, j] < least) least = cost[i - 1, j] + 1
      if (j && cost[i, j - 1] < least) least = cost[i, j - 1] + 1
      if (i > 1 && j > 1 && substr(a, i - 1, 2) == substr(b, j, 1) substr(b, j - 1, 1) && cost[i - 2, j - 2] < least)
        least = cost[i - 2, j - 2] + 1
      cost[i, j] = least
    }
  }
  return least
}
