// A text on the page: one version, or two side by side, with messages at their lines.
// Rows are made in chunks, when they come into view or are asked for, so length costs little.
import { makeCode, markMatches } from "./code.js";
import { addToList, button, counted, element, elementsIn } from "./elements.js";
/** @import { Message } from "./data.js" */
/** @import { Row } from "./diff.js" */
/** @import { Role, Version } from "./version.js" */

const ROWS_IN_CHUNK = 50, ROWS_OF_CONTEXT = 3, LONGEST_UNFOLDED = 60;

/** @typedef {{sides: Version[], rows: Row[]}} Comparison */
/** @typedef {{start: number, end: number, element: HTMLElement}} Chunk */

export class Listing {
  /** @type {Map<number, {style: string, text: string}[]>} By row. */
  notes = new Map();
  /** @type {Chunk[]} */
  chunks = [];
  /** @type {?{side: number, id: number, roles: Map<number, Role>}} The roles are by line. */
  selection = null;
  /** @type {?RegExp} What is being searched for. */
  pattern = null;
  /** The row that is outlined. */
  target = -1;

  /** @param {Comparison} comparison @param {Message[]} messages  About the first side.
   * @param {RegExp} syntax @param {boolean} isReadable  Whether bounds are written as expressions. */
  constructor({ sides, rows }, messages, syntax, isReadable) {
    this.sides = sides;
    this.rows = rows;
    this.syntax = syntax;
    this.isReadable = isReadable;
    /** @type {number[][]} By side and line. */
    this.rowOf = sides.map((_, side) => rows.flatMap((row, at) => (row.lines[side] < 0 ? [] : [at])));
    for (const message of messages) this.addNotes(message);
    this.watcher = new IntersectionObserver((entries) => {
      for (const { isIntersecting, target } of entries)
        if (isIntersecting) this.chunks.filter((chunk) => chunk.element === target).forEach(this.fill, this);
    }, { rootMargin: "800px" });
    this.element = element(`div.listing.sides${sides.length}`);
    this.addRuns();
    this.chunks.filter((chunk) => !chunk.element.closest(".folded")).slice(0, 1).forEach(this.fill, this);
  }

  /** @param {Message} message */
  addNotes({ kind, parts }) {
    for (const [index, { at, text }] of parts.entries()) {
      if (at < 0) continue;
      const row = this.rowOf[0][at];
      if (!this.notes.get(row)?.some((note) => note.text === text))
        addToList(this.notes, row, { style: index > 0 ? `${kind}.note` : kind, text });
    }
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
    for (let start = 0, end; start < rows.length; start = end) {
      end = isNear.indexOf(!isNear[start], start);
      if (end < 0) end = rows.length;
      const run = this.element.appendChild(element("div"));
      if (!isNear[start] && end - start > ROWS_OF_CONTEXT) {
        const unfold = this.unfold.bind(this, start);
        run.classList.add("folded");
        run.append(button("fold", unfold, `show ${counted(end - start, "unchanged line")}`));
      }
      for (let from = start; from < end; from += ROWS_IN_CHUNK) {
        const chunk = { start: from, end: Math.min(from + ROWS_IN_CHUNK, end), element: element("div.chunk") };
        chunk.element.style.minHeight = `calc(${chunk.end - from} * var(--line))`;
        this.chunks.push(chunk);
        this.watcher.observe(run.appendChild(chunk.element));
      }
    }
  }

  /** @param {Chunk} chunk */
  fill({ start, end, element: parent }) {
    if (parent.firstChild) return;
    for (let at = start; at < end; ++at) parent.append(this.makeRow(at));
    parent.style.minHeight = "";
    this.paint(parent);
  }

  /** Makes the rows again, after a change of `pattern` or `isReadable`: now if they are in view. */
  redraw() {
    const filled = this.chunks.filter((chunk) => chunk.element.firstChild);
    const boxes = filled.map((chunk) => chunk.element.getBoundingClientRect());
    for (const [index, chunk] of filled.entries()) {
      const { top, bottom, height } = boxes[index];
      chunk.element.replaceChildren();
      if (bottom >= 0 && top <= innerHeight) {
        this.fill(chunk);
      } else {
        chunk.element.style.minHeight = `${height}px`;
        this.watcher.unobserve(chunk.element);  // So that it is reported afresh.
        this.watcher.observe(chunk.element);
      }
    }
  }

  /** @param {number} at */
  makeRow(at) {
    const row = this.rows[at];
    const made = element(row.isChanged ? "div.row.changed" : "div.row",
      ...this.sides.map((_, side) => this.makeCell(row, side)),
      ...(this.notes.get(at) ?? []).map(({ style, text }) => element(`div.inline.${style}`, text)));
    made.dataset.row = `${at}`;
    made.classList.toggle("target", at === this.target);
    if (this.pattern) for (const part of elementsIn(made, "code, .inline")) markMatches(part, this.pattern);
    return made;
  }

  /** @param {Row} row @param {number} side */
  makeCell(row, side) {
    const line = row.lines[side], version = this.sides[side];
    if (line < 0) return element("div.cell.absent");
    const { sourceLine, indent } = version.lines[line];
    const cell = element("div.cell", element("span.number", sourceLine > 0 && `${sourceLine}`),
      element("span.sign", row.isChanged && "−+"[side]),
      makeCode(version.tokensOf(line, this.isReadable), indent, this.syntax));
    Object.assign(cell.dataset, { side, line });
    return cell;
  }

  /** Marks a value and the lines about it; `null` clears the marks.
   * @param {Listing["selection"]} selection */
  select(selection) {
    this.selection = selection;
    this.element.classList.toggle("prefers-before", selection?.side === 0);
    this.paint(this.element);
  }

  /** @param {HTMLElement} part */
  paint(part) {
    for (const each of elementsIn(part, "[data-role]")) delete each.dataset.role;
    if (!this.selection) return;
    const { side, id, roles } = this.selection;
    for (const cell of elementsIn(part, `.cell[data-side="${side}"]`)) {
      const role = roles.get(Number(cell.dataset.line));
      if (!role) continue;
      cell.dataset.role = role;
      for (const name of elementsIn(cell, `[data-id="${id}"]`)) name.dataset.role = "chosen";
    }
  }

  /** The element of a row, which is made and unfolded if need be. @param {number} at */
  rowAt(at) {
    const chunk = /** @type {Chunk} */ (this.chunks.find((each) => at < each.end));
    chunk.element.parentElement?.classList.remove("folded");
    this.fill(chunk);
    return /** @type {HTMLElement} */ (chunk.element.children[at - chunk.start]);
  }

  /** The button that unfolds a run goes away, so its first row takes the focus. @param {number} at */
  unfold(at) {
    Object.assign(this.rowAt(at), { tabIndex: -1 }).focus({ preventScroll: true });
  }

  /** Outlines a row, and scrolls to it. @param {number} at */
  reveal(at) {
    this.element.querySelector(".target")?.classList.remove("target");
    // Rows that came into being above it later would push it away.
    this.chunks.filter(({ start, end }) => start < at + ROWS_IN_CHUNK && at - ROWS_IN_CHUNK < end)
      .forEach(this.fill, this);
    const row = this.rowAt(at);
    this.target = at;
    row.classList.add("target");
    row.scrollIntoView({ block: "center" });
  }
}
