// The bad cases by cause, as causes.rs groups them. The groups start folded, so that they read as a table.

function causeGroups(columns) {
  const shown = matrix.causes.filter((cause) => columns.some((column) => column.target === cause.target));
  return shown.map((cause) => ({ ...cause, title: (cause.is_known ? "Known: " : "") + cause.title }));
}

const causesView = {
  name: "causes",
  title: "Causes",
  nothing: "Nothing went wrong.",
  count: matrix.causes.length,
  caseCount: rowCount(matrix.causes),
  groups: (query) => narrowed(causeGroups(query.columns), query),
  look: (columns) => ({
    head: columnHeads("Cause and case", columns),
    height: 30,
    group: (group) => {
      const title = Object.assign(make("span.clipped", group.title), { title: group.title });
      const cell = (column) => (column.target === group.target ? groupCells(group.rows, [column]) : make("div.cell"));
      return [groupName(title, group), ...columns.flatMap(cell)];
    },
    row: (row) => [make("div.name", wholeId(row)), ...caseCells(row, columns)],
  }),
  describeGroup({ title, rows, target }, columns) {
    const column = columns.find((it) => it.target === target && it.state(rows[0]) !== ABSENT);
    return [
      make("p.quiet.owner", plural(rows.length, "case")),
      make("h2", title),
      make("p", `The simplest is ${caseId(rows[0])}`),
      ...(column ? [resultOn(column, rows[0], new Set())] : []),
    ];
  },
};

