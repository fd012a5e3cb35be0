// Ties the tabs, the filters and the keys to the views.

const views = [
  causesView,
  attentionView,
  testsView,
  skipsView,
  { name: "builds", title: "Slowest builds", panel: "builds" },
  accuracyView,
  ...(byId("coverage") ? [{ name: "coverage", title: "Coverage", panel: "coverage" }] : []),
  { name: "about", title: "About", panel: "about" },
].filter((view) => ![causesView, accuracyView].includes(view) || view.count > 0);
const openingView = matrix.causes.some((cause) => !cause.is_known) ? causesView : attentionView;
const FILTERS = ["search", "state", "column", "split"];
let query;

const tree = new Tree(byId("tree"), {
  onSelect(item) {
    const isCase = item?.row !== undefined;
    const ofGroup = currentView().describeGroup ?? describeGroup;
    const parts = !item ? [] : isCase ? describeCase(item.row, query.columns) : ofGroup(item.group, query.columns);
    byId("detail").replaceChildren(...parts);
    byId("detail").scrollTop = 0;
    query.case = isCase ? caseId(item.row) : "";
    query.group = item?.group.title ?? "";
  },
  onMove: (step) => query.save(step),
  onEnter(byKey) {
    if (byKey) byId("detail").focus({ preventScroll: true });
    // In a narrow window the pane is below the list.
    byId("detail").scrollIntoView({ block: "nearest" });
  },
});

const currentView = () => views.find((view) => view.name === query.view) ?? openingView;
const currentPanel = () => byId(currentView().panel ?? "tree");

function change(fields, step = "view") {
  Object.assign(query, fields);
  render();
  query.save(step);
}

function render() {
  const view = currentView();
  notify();
  for (const { tab } of views) Object.assign(tab, { ariaSelected: tab === view.tab, tabIndex: tab === view.tab ? 0 : -1 });
  byId("panel").setAttribute("aria-labelledby", view.tab.id);
  for (const panel of byId("panel").children) panel.hidden = panel.id !== (view.panel ?? "cases");
  for (const name of FILTERS) if (byId(name).value !== query[name]) byId(name).value = query[name];
  if (view.groups) renderList(view);
  if (view.panel === "builds") byId("builds").replaceChildren(...slowestBuilds(query, openFile));
}

function openFile(file) {
  change({ view: testsView.name, case: caseId(file.rows.find(query.rowTest())) });
  tree.element.focus();
}

function renderList(view) {
  const { columns } = query;
  const groups = view.groups(query);
  const [count, all] = [rowCount(groups), view.caseCount ?? view.count];
  byId("empty").hidden = groups.length > 0;
  byId("empty").textContent = query.isNarrowed ? "Nothing here matches." : view.nothing;
  byId("tally").textContent = plural(count, "case") + (count < all ? ` of ${counted(all)}` : "");
  byId("cases").dataset.view = view.name;
  byId("cases").style.setProperty("--columns", columns.length);
  if (view !== testsView && (query.isNarrowed || count === 0)) offerTheRest(count);
  tree.show(groups, view.look(columns), query.group, rowOfId(query.case));
}

/** Says something above the list, or with no parts takes that away. */
function notify(...parts) {
  byId("notice").replaceChildren(...parts);
  byId("notice").hidden = parts.length === 0;
}

/** The other views hold only some of the cases, so they must not pass for all that match. */
function offerTheRest(shown) {
  const all = rowCount(testsView.groups(query));
  const browse = () => {
    change({ view: testsView.name });
    tree.element.focus();
  };
  if (all <= shown) return;
  notify(`This view leaves out ${plural(all - shown, "case")}. `, button("button", `Show all ${counted(all)} under Tests`, browse));
}

function setUpTabs() {
  for (const view of views) {
    const label = [view.title, view.count !== undefined && make("span.count", counted(view.count))];
    view.tab = button("button", label, () => change({ view: view.name, group: "", case: "" }));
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
    byId(name).oninput = ({ target }) => change({ [name]: target.value, ...(query.view === "about" && { view: testsView.name }) }, name);
  }
}

/** Each target's counts get their bar, and lead to their cases. */
function setUpOverview() {
  for (const item of document.querySelectorAll("[data-column]")) {
    const column = columnsByDevice[item.dataset.column];
    item.querySelector(".bar").append(...slices(column.count(fileOfRow.keys())));
    for (const count of item.querySelectorAll("[data-word]")) {
      count.onclick = () => change({ view: testsView.name, state: count.dataset.word, column: column.name, search: "", group: "", case: "" });
    }
  }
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
  const [wanted, row] = [query.case, rowOfId(query.case)];
  render();
  if (row >= 0 && query.case !== wanted) {
    Object.assign(query, { view: testsView.name, search: "", state: "", column: "", group: "", case: wanted });
    render();
  }
  if (wanted && row < 0) notify(`This report has no case ${wanted}.`);
  else query.save();
}

byId("unscripted").remove();
for (const part of document.querySelectorAll(".scripted")) part.hidden = false;
setUpTabs();
setUpFilters();
setUpOverview();
setUpScheme();
addEventListener("keydown", pressAnywhere);
addEventListener("hashchange", followAddress);
followAddress();
tree.element.focus({ preventScroll: true });
