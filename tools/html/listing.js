// The program on the page: one version, or two side by side, with messages at their lines.
// Rows are made in chunks, when they come into view or are unfolded, so length costs little.

const ROWS_IN_CHUNK = 100, ROWS_OF_CONTEXT = 3, LONGEST_UNFOLDED = 60, LONGEST_PIECE = 600;

/** Makes an element from "tag.class.class". Strings among the children stay text.
 * @param {string} selector @param {...(Node|string|false|null)} children @returns {HTMLElement} */
function element(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const made = document.createElement(tag);
  made.classList.add(...classes);
  made.append(...children.filter(Boolean));
  return made;
}

/** @param {string} selector @param {() => void} action @param {...(Node|string)} children */
function button(selector, action, ...children) {
  return Object.assign(element(`button.${selector}`, ...children), { onclick: action });
}

/** @param {number} count @param {string} noun @returns {string} */
function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** One version of the program. listing.cpp describes the data. */
class Version {
  /** @param {{lines: Array[], values: Array[]}} data */
  constructor({ lines, values }) {
    this.lines = lines;
    this.values = values.map(([line, type, inputs, makers]) =>
      ({ line, type, inputs, makers, outputs: [], uses: [] }));
    for (const [id, { inputs }] of this.values.entries())
      for (const input of inputs) this.values[input].outputs.push(id);
    this.firstLineOf = new Map();  // By line of the source.
    this.texts = lines.map((pieces, line) => {
      if (!this.firstLineOf.has(pieces[0])) this.firstLineOf.set(pieces[0], line);
      for (let at = 2; at < pieces.length; at += 3) {
        const value = this.values[pieces[at]];
        if (value.line !== line && value.uses.at(-1) !== line) value.uses.push(line);
      }
      return pieces.filter((piece) => typeof piece === "string").join("").trim();
    });
    this.firstLineOf.delete(0);
    // A line is akin to one from the same line of the source that starts with the same value.
    this.kin = lines.map((pieces) => `${pieces[0]} ${pieces[3]}`);
  }

  /** Where a line of the source is; that of the op before, for a line on which none starts.
   * @param {number} sourceLine @returns {number|undefined} */
  lineOf(sourceLine) {
    while (sourceLine > 0 && !this.firstLineOf.has(sourceLine)) --sourceLine;
    return this.firstLineOf.get(sourceLine);
  }

  /** The lines that have to do with a value, by role. @param {number} id */
  linesAbout(id) {
    const value = this.values[id];
    const slice = (edges, linesOf) => {
      const reached = new Set([id]), lines = new Set();
      for (const at of reached) {
        this.values[at][edges].forEach((next) => reached.add(next));
        linesOf(this.values[at]).forEach((line) => lines.add(line));
      }
      return [...lines].filter((line) => line >= 0 && line !== value.line).sort((a, b) => a - b);
    };
    return {
      definition: [value.line].filter((line) => line >= 0),
      use: value.uses,
      backward: slice("inputs", (each) => each.makers),
      forward: slice("outputs", (each) => [each.line, ...each.uses]),
    };
  }
}

class Listing {
  /** @param {Version[]} sides @param {Row[]} rows @param {Object[]} messages
   * @param {(side: number, id: number, name: string) => void} onSelect */
  constructor(sides, rows, messages, onSelect) {
    Object.assign(this, { sides, rows, selection: null, chunks: [], notes: new Map() });
    this.rowOf = sides.map(() => []);
    rows.forEach((row, at) => sides.forEach((_, side) => (this.rowOf[side][row.lines[side]] = at)));
    for (const { kind, parts } of messages)
      parts.forEach(({ line, text }, index) => {
        const row = this.rowOf[0][sides[0].lineOf(line)];
        if (!this.notes.has(row)) this.notes.set(row, []);
        this.notes.get(row).push([`div.inline.${kind}${index > 0 ? ".note" : ""}`, text]);
      });
    this.watcher = new IntersectionObserver(
      (entries) => entries.forEach((entry) => entry.isIntersecting && entry.target.fill()),
      { rootMargin: "800px" });
    this.element = element(`div.listing.sides${sides.length}`);
    this.element.onclick = ({ target }) => {
      if (target.matches(".value"))
        onSelect(+target.closest(".cell").dataset.side, +target.dataset.id, target.textContent);
    };
    this.addRuns();
  }

  /** Cuts the rows into runs that are shown and runs, far from any change, that are folded. */
  addRuns() {
    const { rows } = this;
    const isNear = rows.map(() => false);
    rows.forEach((row, at) => {
      if (row.isChanged || this.notes.has(at))
        isNear.fill(true, Math.max(at - ROWS_OF_CONTEXT, 0), at + ROWS_OF_CONTEXT + 1);
    });
    if (rows.length <= LONGEST_UNFOLDED || !isNear.includes(true)) isNear.fill(true);
    for (let start = 0; start < rows.length;) {
      let end = isNear.indexOf(!isNear[start], start);
      if (end < 0) end = rows.length;
      const run = element("div");
      const unfold = () => run.classList.remove("folded");
      if (!isNear[start] && end - start > ROWS_OF_CONTEXT) {
        run.classList.add("folded");
        run.append(button("fold", unfold, counted(end - start, "unchanged line")));
      }
      for (; start < end; start = this.chunks.at(-1).end)
        run.append(this.addChunk(start, Math.min(start + ROWS_IN_CHUNK, end), unfold));
      this.element.append(run);
    }
  }

  /** @param {number} start @param {number} end @param {() => void} unfold */
  addChunk(start, end, unfold) {
    const chunk = Object.assign(element("div.chunk"), { start, end, unfold });
    chunk.style.minHeight = `calc(${end - start} * var(--line))`;
    chunk.fill = () => {
      if (chunk.firstChild) return;
      for (let at = start; at < end; ++at) chunk.append(this.makeRow(at));
      this.paint(chunk);
    };
    this.chunks.push(chunk);
    if (start === 0) chunk.fill();
    else this.watcher.observe(chunk);
    return chunk;
  }

  /** @param {number} at */
  makeRow(at) {
    const row = this.rows[at];
    return element(row.isChanged ? "div.row.changed" : "div.row",
      ...this.sides.map((_, side) => this.makeCell(row, side)),
      ...(this.notes.get(at) ?? []).map((note) => element(...note)));
  }

  /** @param {Row} row @param {number} side */
  makeCell(row, side) {
    const line = row.lines[side];
    if (line < 0) return element("div.cell.absent");
    const [sourceLine, ...pieces] = this.sides[side].lines[line];
    const code = element("code");
    // The indentation becomes a margin, so that a long line wraps under itself.
    code.style.marginLeft = `${Math.min(pieces[0].length - pieces[0].trimStart().length, 40)}ch`;
    pieces[0] = pieces[0].trimStart();
    for (let at = 0; at < pieces.length; at += 3) {
      const [text, id, name] = pieces.slice(at, at + 3);
      code.append(text.length > LONGEST_PIECE ? `${text.slice(0, LONGEST_PIECE)} … ` : text);
      if (name) code.appendChild(element("span.value", name)).dataset.id = id;
    }
    const cell = element("div.cell", element("span.number", sourceLine > 0 && `${sourceLine}`),
      element("span.sign", row.isChanged && "−+"[side]), code);
    Object.assign(cell.dataset, { side, line });
    return cell;
  }

  /** Marks a value and the lines about it; `null` clears the marks.
   * @param {?{side: number, id: number, roles: Map<number, string>}} selection */
  select(selection) {
    this.selection = selection;
    this.paint(this.element);
  }

  /** @param {HTMLElement} part */
  paint(part) {
    const { side, id, roles } = this.selection ?? {};
    part.querySelectorAll("[data-role]").forEach((each) => delete each.dataset.role);
    for (const cell of part.querySelectorAll(`.cell[data-side="${side}"]`)) {
      if (!roles.has(+cell.dataset.line)) continue;
      cell.dataset.role = roles.get(+cell.dataset.line);
      cell.querySelectorAll(`[data-id="${id}"]`).forEach((name) => (name.dataset.role = "chosen"));
    }
  }

  /** Unfolds a line, and scrolls to it. @param {number} side @param {number} line */
  reveal(side, line) {
    const at = this.rowOf[side][line];
    const chunk = this.chunks.find((each) => at < each.end);
    chunk.unfold();
    chunk.fill();
    this.element.querySelector(".target")?.classList.remove("target");
    const cell = chunk.children[at - chunk.start].children[side];
    cell.classList.add("target");
    cell.scrollIntoView({ block: "center" });
  }
}
