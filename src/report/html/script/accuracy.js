// A chart of each built-in function's worst error against its limit.

/** The limit lies this far along a bar. The scale is linear up to it, and logarithmic beyond. */
const LIMIT_AT = 0.7;
const DECADES_PAST_LIMIT = 6;

/** How much of its limit an error takes, or -1 where there is no limit or no measurement. */
function shareOfLimit(accuracy) {
  if (!accuracy || accuracy.limit === null) return -1;
  if (accuracy.worst === null) return Number.MAX_VALUE;
  return accuracy.worst > 0 ? accuracy.worst / accuracy.limit : 0;
}

function ulps(count) {
  return count >= 1e5 ? count.toExponential(1).replace("+", "") : `${+count.toFixed(count < 100 ? 2 : 0)}`;
}

function gauge(share) {
  // Even the least excess must show past the line.
  const past = Math.min(0.1 + Math.log10(share) / DECADES_PAST_LIMIT, 1);
  const fill = make(share > 1 ? "i.bad" : "i.good");
  fill.style.width = `${(share > 1 ? LIMIT_AT + (1 - LIMIT_AT) * past : LIMIT_AT * share) * 100}%`;
  const track = make("span.gauge", fill);
  track.style.setProperty("--limit", `${LIMIT_AT * 100}%`);
  return track;
}

function describeError({ worst, limit }) {
  if (worst === null) return make("b", "not exact");
  return [make("b", ulps(worst)), make("span.quiet", limit === null ? ", no limit" : ` of ${ulps(limit)}`)];
}

function accuracyCell(column, row) {
  const [accuracy, state] = [column.accuracy(row), column.state(row)];
  if (state === ABSENT) return make("div.cell");
  const figures = accuracy && describeError(accuracy);
  // A case within its limit may still fail, on a NaN or the sign of a zero.
  const word = (state.tone !== "good" || !accuracy) && make(`span.tally.${state.tone}`, state.word);
  const share = shareOfLimit(accuracy);
  return make("div.cell", make("span.spoken", column.label), make("span.figures", figures, word), share >= 0 && gauge(share));
}

/** A group for each type, in which the function that is nearest to its limit, or furthest past, comes first. */
function measuredByType(columns) {
  const rows = [...fileOfRow.keys()].filter((row) => columns.some((column) => column.accuracy(row)));
  const shares = new Map(rows.map((row) => [row, Math.max(...columns.map((it) => shareOfLimit(it.accuracy(row))))]));
  const byShare = (a, b) => shares.get(b) - shares.get(a) || a - b;
  return [...Map.groupBy(rows, caseName)].map(([title, rows]) => ({ title, rows: rows.sort(byShare) }));
}

const accuracyView = {
  name: "accuracy",
  title: "Accuracy",
  nothing: "No error was measured.",
  count: rowCount(measuredByType(columnsByDevice)),
  groups: (query) => narrowed(measuredByType(query.columns), query, true),
  look: (columns) => ({
    head: columnHeads("Worst error in ulp; the line is the limit", columns),
    height: 36,
    group: (group) => [groupName(make("span.clipped", group.title), group)],
    row: (row) => [make("div.name", pathLabel(fileOfRow[row].id)), ...columns.map((it) => accuracyCell(it, row))],
  }),
};

