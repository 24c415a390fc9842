# For scripts/peers: looks each pair up in clpeak's output and in the suite's CSV, and prints a table.

function best_of_peer(pattern,    line, heading, parts, best) {
  while ((getline line < peer) > 0) {
    sub(/^ */, "", line)
    if (split(line, parts, / *: /) < 2) heading = line
    else if ((heading ": " parts[1]) ~ pattern && parts[2] + 0 > best) best = parts[2] + 0
  }
  close(peer)
  return best
}

# The columns after the metric's name are unit, forks, samples and mean.
function mean_of_suite(benchmark, parameter, metric,    line, parts, mean) {
  unit = ""
  while ((getline line < suite) > 0) {
    if (index(line, "." benchmark ",") && line ~ parameter && sub(".*,ok,," metric ",", "", line)) {
      split(line, parts, ",")
      unit = parts[1]
      if (parameter ~ /float|double/) sub(/OP/, "FLOP", unit)
      mean = parts[4] + 0
    }
  }
  close(suite)
  return mean
}

function shown(value, format) { return value ? sprintf(format, value) : "none" }

BEGIN {
  row = "| %-36s | %-6s | %10s | %10s | %6s |\n"
  printf row, "Case", "Unit", "clgauge", "clpeak", "Ratio"
  printf row, "---", "---", "---:", "---:", "---:"
}

{
  ours = mean_of_suite($4, $5, $6)
  theirs = best_of_peer($3)
  printf row, $4 " " ($5 ? $5 : $6), unit, shown(ours, "%.2f"), shown(theirs, "%.2f"),
    shown(theirs ? ours / theirs : 0, "%.3f")
}
