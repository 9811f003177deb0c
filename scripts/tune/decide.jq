# When a difference in CPU time is a gain.
#
# The noise is itself an estimate, and differs from run to run. So on a quiet machine a fixed floor decides, and the
# noise only where it is larger. What lies near that bar is measured longer, which narrows the band in which two runs
# of tune can disagree.

# The same setting was seen to gain from 0 to 5% as the load on the machine changed.
def floor_gain: 0.05;
# Two processes with the same settings differ by about this much however often they are compared, as their memory
# lies differently in the caches. Only a new process averages it out.
def process_bias: 0.01;

def mean: add / length;
def median: sort | (.[(length - 1) / 2 | floor] + .[length / 2 | floor]) / 2;
def root_mean_square: map(. * .) | mean | sqrt;
def rounded: . * 10000 | round / 10000;

# Of five or more, the two extremes count as their neighbours do, so that one disturbed repeat decides nothing.
def tamed: sort | if length < 5 then . else [.[1]] + .[1:-1] + [.[-2]] end;

# From the ratios of the baseline to its twin.
def noise: map(log) | root_mean_square;

# From the ratios of the baseline's time to a variant's, over that many processes of the variant.
def standing($noise; $trials):
  length as $repeats
  | median as $speedup
  | (map(log) | tamed | mean as $mean | map(. - $mean) | root_mean_square * ($repeats / ([$repeats - 1, 1] | max) | sqrt)) as $scatter
  # A few repeats may agree by chance, so they are not trusted to scatter less than the twin's.
  | (2 * ([$scatter, $noise] | max) / ($repeats | sqrt)) as $error
  | ($speedup * ($error * $error + $noise * $noise | sqrt)) as $spread
  | ($speedup - 1 - ([floor_gain, $noise] | max) | fabs) as $distance
  | {
      speedup: $speedup, spread: $spread, repeats: $repeats,
      gain: ($repeats >= 3 and $speedup - 1 >= floor_gain and $speedup - 1 > $spread),
      settled: ($distance > ($error * $error + process_bias * process_bias / $trials | sqrt) * $speedup),
      borderline: ($distance <= 1.5 * process_bias)
    }
  # One repeat can rule a variant out, but not in.
  | .settled = (.settled and (.gain or $speedup - 1 < ([floor_gain, $noise] | max)))
  | .borderline = (.borderline and (.settled | not));

# From pairs of [name, trial, the baseline's time, its own], a line for each name:
# speedup, spread, the share of time saved, repeats, and the words that hold of it. The twin's spread is the noise.
def standings:
  def ratios: map((.[2] | tonumber) / (.[3] | tonumber));
  (map(select(.[0] == "twin")) | ratios | noise) as $noise
  | group_by(.[0])[] | .[0][0] as $name | (map(.[1]) | unique | length) as $trials
  | ratios | standing($noise; $trials)
  | [$name, (.speedup, if $name == "twin" then $noise else .spread end, 1 - 1 / .speedup | rounded), .repeats,
     ([to_entries[] | select(.value == true).key] | join(" "))]
  | @tsv;
