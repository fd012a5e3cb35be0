// What the reader has asked to see. It lives in the address, so that a link can be shared.

const DISAGREE = "disagree";
const disputed = new Set(matrix.disagreements);
let lowerIds, lowerReasons;

class Query {
  static FIELDS = ["view", "search", "state", "column", "split", "group", "case"];
  /** A run of one of these steps is one entry in the history. */
  static RUNNING_STEPS = ["search", "key"];

  constructor() {
    const given = new URLSearchParams(location.hash.slice(1));
    for (const field of Query.FIELDS) this[field] = given.get(field) ?? "";
  }

  /** `step` names what the reader did, which Back then undoes. With none, the address is only tidied. */
  save(step) {
    const fields = Query.FIELDS.filter((field) => this[field]).map((field) => [field, this[field]]);
    const address = `#${new URLSearchParams(fields)}`;
    if (address === location.hash) return;
    const isNewEntry = step && !(step === this.lastStep && Query.RUNNING_STEPS.includes(step));
    this.lastStep = step;
    try {
      history[isNewEntry ? "pushState" : "replaceState"](null, "", address);
    } catch {
      // A sandboxed frame refuses, and so does Safari when a key is held down.
    }
  }

  get isNarrowed() {
    return this.search.trim() !== "" || this.state !== "";
  }

  /** The columns to show. */
  get columns() {
    const all = this.split && columnsByRun.length > 0 ? columnsByRun : columnsByDevice;
    const chosen = all.filter((column) => column.name === this.column);
    return chosen.length > 0 ? chosen : all;
  }

  /** Each word must be found, or not be found if it starts with `-`. Quotes join words. */
  get terms() {
    const words = this.search.toLowerCase().matchAll(/(-(?=\S))?(?:"([^"]+)"?|(\S+))/g);
    return [...words].map(([, minus, quoted, word]) => ({ text: quoted ?? word, isWanted: !minus }));
  }

  /** A function that says whether a row is to be shown. */
  rowTest() {
    const { columns, terms, state } = this;
    if (terms.length > 0) {
      lowerIds ??= fileOfRow.map((_, row) => caseId(row).toLowerCase());
      lowerReasons ??= matrix.reasons.map((reason) => reason.toLowerCase());
    }
    const holds = (row, text) =>
      lowerIds[row].includes(text) || columns.some((column) => lowerReasons[column.data.reasons[row]].includes(text));
    const isWanted = state && state !== DISAGREE ? (it) => it.word === state : (it) => it !== ABSENT;
    return (row) =>
      (state !== DISAGREE || disputed.has(row)) &&
      columns.some((column) => isWanted(column.state(row))) &&
      terms.every((term) => holds(row, term.text) === term.isWanted);
  }
}

