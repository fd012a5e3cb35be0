// Ties the tabs, the filters and the keys to the views.

const views = [
  attentionView,
  testsView,
  skipsView,
  { name: "builds", title: "Slowest builds", panel: "builds" },
  accuracyView,
  { name: "about", title: "About", panel: "about" },
].filter((view) => view !== accuracyView || view.count > 0);
const FILTERS = ["search", "state", "column", "split"];
let query;

const tree = new Tree(byId("tree"), {
  onSelect(item) {
    const isCase = item?.row !== undefined;
    const parts = !item ? [] : isCase ? describeCase(item.row, query.columns) : describeGroup(item.group, query.columns);
    byId("detail").replaceChildren(...parts);
    byId("detail").scrollTop = 0;
    query.case = isCase ? caseId(item.row) : "";
    query.save();
  },
  onEnter(byKey) {
    if (byKey) byId("detail").focus({ preventScroll: true });
    // In a narrow window the pane is below the list.
    byId("detail").scrollIntoView({ block: "nearest" });
  },
});

const currentView = () => views.find((view) => view.name === query.view) ?? views[0];
const currentPanel = () => byId(currentView().panel ?? "tree");

function change(fields) {
  Object.assign(query, fields);
  render();
}

function render() {
  const view = currentView();
  for (const { tab } of views) Object.assign(tab, { ariaSelected: tab === view.tab, tabIndex: tab === view.tab ? 0 : -1 });
  byId("panel").setAttribute("aria-labelledby", view.tab.id);
  for (const panel of byId("panel").children) panel.hidden = panel.id !== (view.panel ?? "cases");
  for (const name of FILTERS) if (byId(name).value !== query[name]) byId(name).value = query[name];
  if (view.groups) renderList(view);
  if (view.panel === "builds") byId("builds").replaceChildren(...slowestBuilds(query, openFile));
  query.save();
}

function openFile(file) {
  change({ view: testsView.name, case: caseId(file.rows.find(query.rowTest())) });
  tree.element.focus();
}

function renderList(view) {
  const { columns } = query;
  const groups = view.groups(query);
  const count = rowCount(groups);
  byId("empty").hidden = groups.length > 0;
  if (groups.length === 0) byId("empty").replaceChildren(...explainEmptiness(view));
  byId("tally").textContent = plural(count, "case") + (count < view.count ? ` of ${counted(view.count)}` : "");
  byId("cases").dataset.view = view.name;
  byId("cases").style.setProperty("--columns", columns.length);
  const wanted = query.case ? fileOfRow.findIndex((_, row) => caseId(row) === query.case) : -1;
  tree.show(groups, view.look(columns), wanted);
}

function explainEmptiness(view) {
  const elsewhere = view === testsView ? 0 : rowCount(testsView.groups(query));
  const browse = () => {
    change({ view: testsView.name });
    tree.element.focus();
  };
  const words = make("p", query.isNarrowed ? "Nothing here matches." : view.nothing);
  return elsewhere > 0 ? [words, button("button", `Show ${plural(elsewhere, "case")} under Tests`, browse)] : [words];
}

function setUpTabs() {
  for (const view of views) {
    const label = [view.title, view.count !== undefined && make("span.count", counted(view.count))];
    view.tab = button("button", label, () => change({ view: view.name, case: "" }));
    Object.assign(view.tab, { role: "tab", id: `tab-${view.name}` });
    view.tab.setAttribute("aria-controls", "panel");
    byId("tabs").append(view.tab);
  }
  byId("tabs").onkeydown = (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step || event.altKey) return;
    const { tab } = views.at((views.indexOf(currentView()) + step) % views.length);
    tab.click();
    tab.focus();
  };
}

function setUpFilters() {
  const states = matrix.states.filter((state) => state !== ABSENT).sort((a, b) => a.rank - b.rank);
  const options = (words) => [...new Set(words)].map((word) => new Option(word));
  byId("state").append(new Option("Any result", ""), ...options(states.map((state) => state.word)));
  if (columnsByDevice.length > 1) byId("state").append(new Option("columns disagree", DISAGREE));
  byId("column").append(new Option("All columns", ""), ...options(columnsByDevice.map((column) => column.name)));
  byId("column").hidden = columnsByDevice.length < 2;
  byId("split").hidden = columnsByRun.length <= columnsByDevice.length;
  for (const name of FILTERS) {
    byId(name).oninput = ({ target }) => change({ [name]: target.value, ...(query.view === "about" && { view: testsView.name }) });
  }
}

/** Each target's counts get their bar, and lead to their cases. */
function setUpOverview() {
  for (const item of document.querySelectorAll("[data-column]")) {
    const column = columnsByDevice[item.dataset.column];
    item.querySelector(".bar").append(...slices(column.count(fileOfRow.keys())));
    for (const count of item.querySelectorAll("[data-word]")) {
      count.onclick = () => change({ view: testsView.name, state: count.dataset.word, column: column.name, search: "", case: "" });
    }
  }
  byId("theme").onclick = () => {
    const { style } = document.documentElement;
    const isDark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    style.colorScheme = isDark ? "light" : "dark";
  };
}

function pressAnywhere(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const search = byId("search");
  const isTyping = event.target.matches("input, select");
  if (event.key === "Escape") {
    if (event.target === search) change({ search: "" });
    currentPanel().focus();
  } else if (event.target === search && ["Enter", "ArrowDown"].includes(event.key)) {
    currentPanel().focus();
  } else if (!isTyping && event.key === "/") {
    search.focus();
    search.select();
  } else if (!isTyping && views[event.key - 1]) {
    views[event.key - 1].tab.click();
    currentPanel().focus();
  } else {
    return;
  }
  event.preventDefault();
}

function followAddress() {
  query = new Query();
  render();
}

byId("unscripted").remove();
for (const part of document.querySelectorAll(".scripted")) part.hidden = false;
setUpTabs();
setUpFilters();
setUpOverview();
addEventListener("keydown", pressAnywhere);
addEventListener("hashchange", followAddress);
followAddress();
tree.element.focus({ preventScroll: true });
