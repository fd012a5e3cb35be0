// The views that list cases. Each has `groups(query)` and `look(columns)`, as Tree.show takes them.

/** Up to this many matches, a search unfolds its groups. */
const MOST_UNFOLDED = 500;

function columnHeads(title, columns) {
  const head = (column) => make("div.cell", make("span", column.name), column.run && make("small", column.run));
  return [make("div.name", title), ...columns.map(head)];
}

function caseCells(row, columns) {
  return columns.map((column) => {
    const state = column.state(row);
    const cell = make("div.cell", state !== ABSENT && [make("span.spoken", column.label), pill(state)]);
    cell.title = column.reason(row);
    return cell;
  });
}

/** The count of the gravest state, over a bar of them all. */
function groupCells(rows, columns) {
  return columns.map((column) => {
    const counts = column.count(rows);
    if (counts.length === 0) return make("div.cell");
    const [state, count] = counts[0];
    const label = make(`span.tally.${state.tone}`, `${counted(count)} ${state.word}`);
    return make("div.cell", make("span.spoken", column.label), label, make("span.bar", slices(counts)));
  });
}

const groupName = (label, group) => make("div.name", label, make("span.count", counted(group.rows.length)));
const wholeId = (row) => pathLabel(fileOfRow[row].id, `::${caseName(row)}`);

/** The groups that have a row which passes the query, with only those rows. */
function narrowed(groups, query, areOpen = false) {
  const isShown = query.rowTest();
  const left = groups.map((group) => ({ ...group, rows: group.rows.filter(isShown) })).filter((it) => it.rows.length > 0);
  const isOpen = areOpen || left.length === 1 || (query.isNarrowed && rowCount(left) <= MOST_UNFOLDED);
  return left.map((group) => ({ ...group, isOpen }));
}

const rowCount = (groups) => new Set(groups.flatMap((group) => group.rows)).size;

const attentionView = {
  name: "attention",
  title: "Attention",
  nothing: "No new failures, fixes, flakes or warnings.",
  count: rowCount(matrix.attention.overall),
  groups(query) {
    const chosen = columnsByDevice.findIndex((column) => column.name === query.column);
    return narrowed(matrix.attention.by_target[chosen] ?? matrix.attention.overall, query, true);
  },
  look: (columns) => ({
    head: columnHeads("Case", columns),
    height: 48,
    group: (group) => [groupName(make("span.clipped", group.title), group)],
    row: (row) => {
      const reason = make("span.quiet.clipped", byGravity(columns, row)[0].reason(row));
      return [make("div.name.stacked", wholeId(row), reason), ...caseCells(row, columns)];
    },
  }),
};

const testsView = {
  name: "tests",
  title: "Tests",
  nothing: "There are no cases.",
  count: fileOfRow.length,
  groups: (query) => narrowed(matrix.files.map((file) => ({ title: file.id, rows: file.rows, file })), query),
  look: (columns) => ({
    head: columnHeads("File and case", columns),
    height: 30,
    group: (group) => [groupName(pathLabel(group.title), group), ...groupCells(group.rows, columns)],
    row: (row) => [make("div.name", make("span.clipped", caseName(row))), ...caseCells(row, columns)],
  }),
};

/** A case that two columns skip for different reasons is under both. */
function skipsByReason(columns) {
  const reasons = new Map();
  fileOfRow.forEach((_, row) => {
    for (const column of columns) {
      if (column.state(row).tone !== "skip") continue;
      const title = column.reason(row);
      if (!reasons.has(title)) reasons.set(title, { title, rows: [] });
      if (reasons.get(title).rows.at(-1) !== row) reasons.get(title).rows.push(row);
    }
  });
  return [...reasons.values()].sort((a, b) => b.rows.length - a.rows.length);
}

const skipsView = {
  name: "skips",
  title: "Skips",
  nothing: "Nothing was skipped.",
  count: rowCount(skipsByReason(columnsByDevice)),
  groups: (query) => narrowed(skipsByReason(query.columns), query),
  look: (columns) => ({
    head: columnHeads("Reason and case", columns),
    height: 30,
    group: (group) => {
      const own = (column) => groupCells(group.rows.filter((row) => column.reason(row) === group.title), [column]);
      return [groupName(make("span.clipped", group.title), group), ...columns.flatMap(own)];
    },
    row: (row) => [make("div.name", wholeId(row)), ...caseCells(row, columns)],
  }),
};

