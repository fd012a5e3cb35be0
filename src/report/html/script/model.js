// The data that matrix.rs writes. A row is a case, by its number; a column is a target.

const matrix = JSON.parse(byId("matrix-data").textContent);

/** From what matters most, as in state.rs. */
const TONES = ["bad", "fixed", "warn", "missing", "known", "good", "skip", "absent"];
const ABSENT = matrix.states[0];
for (const state of matrix.states) state.rank = TONES.indexOf(state.tone);

const fileOfRow = [];
matrix.files.forEach((file, index) => {
  file.index = index;
  file.firstRow = fileOfRow.length;
  file.rows = file.cases.map(() => fileOfRow.push(file) - 1);
});

const caseName = (row) => fileOfRow[row].cases[row - fileOfRow[row].firstRow];
const caseId = (row) => `${fileOfRow[row].id}::${caseName(row)}`;
const rowOfId = (id) => (id ? fileOfRow.findIndex((_, row) => caseId(row) === id) : -1);

/** A column as it is shown: all of a target, or the files that one run gave it. */
class Column {
  constructor(target, run) {
    this.target = target;
    this.data = matrix.columns[target];
    this.name = this.data.name;
    this.run = run?.name;
    this.label = run ? `${this.name} (${run.name})` : this.name;
    this.files = run && new Set(run.files);
  }

  has(file) {
    return !this.files || this.files.has(file.index);
  }

  state(row) {
    return this.has(fileOfRow[row]) ? matrix.states[this.data.states[row]] : ABSENT;
  }

  reason(row) {
    return this.has(fileOfRow[row]) ? matrix.reasons[this.data.reasons[row]] : "";
  }

  accuracy(row) {
    return this.has(fileOfRow[row]) ? this.data.accuracy[row] : undefined;
  }

  buildTime(file) {
    return this.has(file) ? this.data.build_us[file.index] : 0;
  }

  /** Pairs of a state and how many of `rows` are in it, the gravest first. */
  count(rows) {
    const counts = new Map();
    for (const row of rows) counts.set(this.state(row), (counts.get(this.state(row)) ?? 0) + 1);
    counts.delete(ABSENT);
    return [...counts].sort(([a], [b]) => a.rank - b.rank);
  }
}

const columnsByDevice = matrix.columns.map((_, target) => new Column(target));
const columnsByRun = matrix.runs.flatMap((run) =>
  run.columns.filter((target) => target in matrix.columns).map((target) => new Column(target, run)),
);

/** The columns that have a case, the gravest first. */
function byGravity(columns, row) {
  const having = columns.filter((column) => column.state(row) !== ABSENT);
  return having.sort((a, b) => a.state(row).rank - b.state(row).rank);
}

