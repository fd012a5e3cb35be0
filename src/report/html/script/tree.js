// A list of groups of cases that folds, is driven by keys, and makes only the rows that are in view.

const GROUP_HEIGHT = 34;
/** Rows are made this many pixels beyond each edge, so that scrolling shows no gap. */
const OVERSCAN = 300;

class Tree {
  /**
   * `onSelect` gets an item: `{group}` for a group, `{group, row}` for a case. `onMove` follows if the
   * reader chose it, and gets "key" or "click".
   */
  constructor(element, { onSelect, onMove, onEnter }) {
    Object.assign(this, { element, onSelect, onMove, onEnter, items: [], tops: [0], selected: -1 });
    this.head = make("div.row.head");
    this.head.ariaHidden = true;
    this.body = make("div.rows");
    element.append(this.head, this.body);
    element.addEventListener("scroll", () => this.paint());
    element.addEventListener("keydown", (event) => this.press(event));
    new ResizeObserver(() => this.paint()).observe(element);
  }

  /**
   * Each group has `rows` and `isOpen`. `look` has the `head` cells, a case's `height`, and the
   * functions `group` and `row`, which give an item's cells.
   */
  show(groups, look, wantedGroup, wantedRow) {
    Object.assign(this, { groups, look });
    const named = groups.find((group) => group.title === wantedGroup);
    const holder = [named, ...groups].find((group) => group?.rows.includes(wantedRow));
    if (holder) holder.isOpen = true;
    this.head.replaceChildren(...look.head);
    this.layOut();
    const wanted = this.items.findIndex((item) => item.group === (holder ?? named) && (!holder || item.row === wantedRow));
    this.element.scrollTop = wanted < 0 ? 0 : this.tops[wanted] - this.element.clientHeight / 2;
    this.select(wanted >= 0 ? wanted : Number(groups[0]?.isOpen ?? 0));
  }

  layOut() {
    this.items = [];
    this.tops = [0];
    const add = (item, height) => {
      this.items.push(item);
      this.tops.push(this.tops.at(-1) + height);
    };
    this.groups.forEach((group, place) => {
      add({ group, place, of: this.groups.length }, GROUP_HEIGHT);
      if (!group.isOpen) return;
      group.rows.forEach((row, place) => add({ group, row, place, of: group.rows.length }, this.look.height));
    });
    this.body.style.height = `${this.tops.at(-1)}px`;
    this.made = new Map();
    this.body.replaceChildren();
  }

  /** The item at `y` pixels from the top. */
  indexAt(y) {
    let [low, high] = [0, this.items.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.tops[middle] <= y) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  paint() {
    if (this.items.length === 0) return;
    const { scrollTop, clientHeight } = this.element;
    const [first, last] = [scrollTop - OVERSCAN, scrollTop + clientHeight + OVERSCAN].map((y) => this.indexAt(y));
    // The selected row stays, because a screen reader is pointed at it.
    for (const [index, row] of this.made) {
      if ((index >= first && index <= last) || index === this.selected) continue;
      row.remove();
      this.made.delete(index);
    }
    let previous;
    for (let index = first; index <= last; index++) {
      if (!this.made.has(index)) {
        this.made.set(index, this.makeRow(index));
        if (previous) previous.after(this.made.get(index));
        else this.body.prepend(this.made.get(index));
      }
      previous = this.made.get(index);
    }
    for (const [index, row] of this.made) row.ariaSelected = index === this.selected;
  }

  makeRow(index) {
    const { group, row, place, of } = this.items[index];
    const isGroup = row === undefined;
    const element = isGroup ? make("div.row.group", this.look.group(group)) : make("div.row", this.look.row(row));
    Object.assign(element, { id: `item-${index}`, role: "treeitem", ariaLevel: isGroup ? 1 : 2 });
    Object.assign(element, { ariaPosInSet: place + 1, ariaSetSize: of, ariaExpanded: isGroup ? group.isOpen : null });
    element.style.top = `${this.tops[index]}px`;
    element.style.height = `${this.tops[index + 1] - this.tops[index]}px`;
    element.onclick = () => {
      this.select(index);
      this.enter();
      this.onMove("click");
    };
    return element;
  }

  select(index) {
    this.selected = Math.min(Math.max(index, 0), this.items.length - 1);
    const item = this.items[this.selected];
    if (item) {
      const room = this.element.clientHeight - this.head.offsetHeight;
      const lowest = Math.max(this.element.scrollTop, this.tops[this.selected + 1] - room);
      this.element.scrollTop = Math.min(lowest, this.tops[this.selected]);
      this.element.setAttribute("aria-activedescendant", `item-${this.selected}`);
      this.paint();
    } else {
      this.element.removeAttribute("aria-activedescendant");
    }
    this.onSelect(item);
  }

  /** Folds or unfolds the selected group. */
  fold(isOpen) {
    this.items[this.selected].group.isOpen = isOpen;
    this.layOut();
    this.select(this.selected);
  }

  enter(byKey = false) {
    const item = this.items[this.selected];
    if (item.row === undefined) this.fold(!item.group.isOpen);
    else this.onEnter(byKey);
  }

  press(event) {
    const item = this.items[this.selected];
    if (!item || event.ctrlKey || event.metaKey || event.altKey) return;
    const isGroup = item.row === undefined;
    const page = this.element.clientHeight - this.head.offsetHeight - GROUP_HEIGHT;
    const by = (step) => () => this.select(this.selected + step);
    const actions = {
      ArrowDown: by(1),
      j: by(1),
      ArrowUp: by(-1),
      k: by(-1),
      PageDown: () => this.select(this.indexAt(this.tops[this.selected] + page)),
      PageUp: () => this.select(this.indexAt(this.tops[this.selected] - page)),
      Home: by(-Infinity),
      End: by(Infinity),
      ArrowLeft: isGroup ? () => this.fold(false) : by(-item.place - 1),
      ArrowRight: isGroup && !item.group.isOpen ? () => this.fold(true) : by(isGroup ? 1 : 0),
      Enter: () => this.enter(true),
      " ": () => this.enter(true),
    };
    if (!actions[event.key]) return;
    event.preventDefault();
    actions[event.key]();
    if (this.items[this.selected] === item) return;
    // In a narrow window the page scrolls too.
    this.made.get(this.selected).scrollIntoView({ block: "nearest" });
    this.onMove("key");
  }
}

