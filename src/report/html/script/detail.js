// The pane that shows one case, from the data that details.rs writes.

let details;

/** It can be large, so it is parsed when a case first needs it. */
function detailOf(column, row) {
  details ??= JSON.parse(byId("details-data").textContent);
  return details.columns[column.target][row];
}

const lineOf = (key) => details.lines[key];

/** In an explanation, a line that is not indented starts a finding, and a bar starts a line of a log. */
function explanation(lines) {
  const kindOf = (line) => (/^\s*\|/.test(line) ? "div.log" : /^\S/.test(line) ? "div.finding" : "div");
  const link = (href) => Object.assign(make("a", href), { href, rel: "noreferrer" });
  const parts = (line) => (/^bug: https?:\/\/\S+$/.test(line) ? ["bug: ", link(line.slice(5))] : line || " ");
  return make("pre.explanation", lines.map((line) => make(kindOf(line), parts(line))));
}

function source(quotes) {
  return [...Map.groupBy(quotes, (quote) => quote.path)].map(([path, parts]) => {
    const blocks = parts.map((quote) => {
      const lines = quote.lines.map((key, index) => {
        const number = quote.first_line + index;
        const line = make(quote.marked.includes(number) ? "div.marked" : "div", lineOf(key));
        line.dataset.number = number;
        return line;
      });
      return make("div.block", lines);
    });
    return make("div.source", make("h4", lineOf(path)), make("pre", blocks));
  });
}

function wholeLog({ title, lines }) {
  return make("details", make("summary", `${title} (${plural(lines.length, "line")})`), make("pre", lines.map(lineOf).join("\n")));
}

function command(text) {
  const code = make("code", text);
  const copy = button("button", "Copy", async () => {
    getSelection().selectAllChildren(code);
    try {
      await navigator.clipboard.writeText(text);
      copy.textContent = "Copied";
    } catch {
      copy.textContent = "Selected";
    }
  });
  return make("div.command", code, copy);
}

/** `quoted` holds the source that the pane shows already, which another column need not repeat. */
function resultOn(column, row, quoted) {
  const state = column.state(row);
  const time = column.data.run_us[row];
  const title = make("h3", pill(state), column.label, time > 0 && make("span.quiet", duration(time)));
  const reason = column.reason(row) && make("p", column.reason(row));
  const accuracy = column.accuracy(row)?.words && make("p", column.accuracy(row).words);
  const detail = detailOf(column, row);
  if (!detail) {
    const lack = detail === null && make("p.quiet", "The page has no room for more on this case; the record has it all.");
    return make("article", title, reason, accuracy, lack);
  }
  const quotes = (detail.source ?? []).filter((key) => !quoted.has(key) && quoted.add(key));
  return make(
    "article",
    title,
    detail.explanation.length > 0 && explanation(detail.explanation.map(lineOf)),
    accuracy,
    command(lineOf(detail.rerun)),
    (detail.figures ?? []).map((it) => figure(lineOf(it.subject), it.pictures)),
    source(quotes.map((key) => details.quotes[key])),
    (detail.logs ?? []).map(wholeLog),
  );
}

function describeCase(row, columns) {
  const quoted = new Set();
  const results = byGravity(columns, row).map((column) => resultOn(column, row, quoted));
  return [make("p.quiet.owner", fileOfRow[row].id), make("h2", caseName(row)), ...results];
}

function describeGroup({ title, rows, file }, columns) {
  const summary = (column) => {
    const counts = column.count(rows).map(([state, count]) => pill(state, `${counted(count)} ${state.word}`));
    const build = file && column.buildTime(file) > 0 && make("span.quiet", `built in ${duration(column.buildTime(file))}`);
    return counts.length > 0 && make("article", make("h3", column.label, build), make("div.counts", counts));
  };
  return [make("p.quiet.owner", plural(rows.length, "case")), make("h2", title), ...columns.map(summary).filter(Boolean)];
}

