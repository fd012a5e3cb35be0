// The files that took longest to build.

const MOST_BUILDS = 50;

/** `open` is called with the file that the reader picks. */
function slowestBuilds(query, open) {
  const { columns } = query;
  const isShown = query.rowTest();
  const longest = (file) => Math.max(...columns.map((column) => column.buildTime(file)));
  const files = matrix.files.filter((file) => longest(file) > 0 && file.rows.some(isShown));
  if (files.length === 0) return [make("p.quiet", query.isNarrowed ? "No build matches." : "Nothing was built.")];
  files.sort((a, b) => longest(b) - longest(a));

  const cell = (time) => {
    const fill = make("i");
    fill.style.width = `${(time / longest(files[0])) * 100}%`;
    return make("td", time > 0 && make("div.timing", make("span", duration(time)), make("span.track", fill)));
  };
  const row = (file) => {
    const name = make("th", button("button.link", pathLabel(file.id), () => open(file)));
    name.scope = "row";
    return make("tr", name, columns.map((column) => cell(column.buildTime(file))));
  };
  const shown = files.slice(0, MOST_BUILDS);
  const head = make("tr", make("th", "File"), columns.map((column) => make("th", column.label)));
  return [
    make("p.quiet", `${plural(shown.length, "file")} of ${counted(files.length)}, each with its longest build. A warm kernel cache shortens it.`),
    make("table", make("thead", head), make("tbody", shown.map(row))),
  ];
}

