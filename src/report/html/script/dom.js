// Small helpers for making elements. Strings only ever become text nodes, never markup.

const byId = (id) => document.getElementById(id);

/** `kind` is a tag and its classes, such as `span.pill.bad`. Children that are false or null are dropped. */
function make(kind, ...children) {
  const [tag, ...classes] = kind.split(".");
  const element = document.createElement(tag);
  if (classes.length > 0) element.className = classes.join(" ");
  for (const child of children.flat()) if (child) element.append(child);
  return element;
}

function button(kind, label, onclick) {
  return Object.assign(make(kind, label), { onclick });
}

const counted = (count) => count.toLocaleString("en");
const plural = (count, noun) => `${counted(count)} ${noun}${count === 1 ? "" : "s"}`;

function duration(microseconds) {
  if (microseconds >= 1e6) return `${(microseconds / 1e6).toFixed(2)} s`;
  return `${(microseconds / 1e3).toFixed(microseconds < 1e4 ? 1 : 0)} ms`;
}

const pill = (state, text = state.word) => make(`span.pill.${state.tone}`, text);

/** The parts of a stacked bar, from pairs of a state and its count. */
function slices(counts) {
  return counts.map(([state, count]) => {
    const slice = make(`i.${state.tone}`);
    slice.style.flexGrow = count;
    return slice;
  });
}

/** An id whose folders are the first to give way when there is no room. */
function pathLabel(file, rest = "") {
  const stem = file.lastIndexOf("/") + 1;
  const label = make("span.path", make("span.folder", file.slice(0, stem)), make("span.leaf", file.slice(stem) + rest));
  label.title = file + rest;
  return label;
}

