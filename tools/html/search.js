// Searching a listing. The browser's own search cannot see rows that are folded or not yet made.
import { button, counted, element, grouped } from "./elements.js";
/** @import { Listing } from "./listing.js" */

/** The rows in which a line, with its bounds in either form, or a message matches.
 * @param {Listing} listing @param {RegExp} pattern @returns {number[]} */
function findRows({ rows, sides, notes }, pattern) {
  return rows.flatMap(({ lines }, at) => {
    const texts = sides.flatMap((version, side) =>
      (lines[side] < 0 ? [] : [version.texts[lines[side]], version.readableText(lines[side])]));
    texts.push(...(notes.get(at) ?? []).map((note) => note.text));
    return texts.some((text) => pattern.test(text)) ? [at] : [];
  });
}

export class Search {
  /** @type {number[]} */
  found = [];
  position = -1;

  /** @param {Listing} listing @param {{query: string}} kept  It outlives the listing. */
  constructor(listing, kept) {
    this.listing = listing;
    this.kept = kept;
    this.input = Object.assign(document.createElement("input"), {
      type: "search", value: kept.query, placeholder: "Search  /", ariaLabel: "Search all lines",
      spellcheck: false, autocapitalize: "off",
    });
    this.input.oninput = () => {
      listing.target = -1;
      this.update();
      this.step(1);
    };
    this.input.onkeydown = ({ key, shiftKey }) => {
      if (key === "Enter") this.step(shiftKey ? -1 : 1);
      if (key !== "Escape") return;
      this.input.value = "";
      this.update();
    };
    this.count = element("output");
    this.buttons = [
      Object.assign(button("step", () => this.step(-1), "↑"), { ariaLabel: "Previous match" }),
      Object.assign(button("step", () => this.step(1), "↓"), { ariaLabel: "Next match" }),
    ];
    this.element = element("div.search", this.input, ...this.buttons, this.count);
    this.update();
  }

  /** Finds and marks the matches, and goes to none of them. */
  update() {
    const query = (this.kept.query = this.input.value);
    const pattern = query ? new RegExp(query.replace(/[^\w\s]/g, "\\$&"), "i") : null;
    this.listing.pattern = pattern;
    this.listing.redraw();
    this.found = pattern ? findRows(this.listing, pattern) : [];
    this.position = -1;
    this.count.textContent = pattern && counted(this.found.length, "line");
    for (const each of this.buttons) each.hidden = this.found.length === 0;
  }

  /** @param {1|-1} way */
  step(way) {
    const { length } = this.found;
    if (length === 0) return;
    this.position = this.position < 0 && way < 0 ? length - 1 : (this.position + way + length) % length;
    this.count.textContent = `${grouped(this.position + 1)} of ${grouped(length)}`;
    this.listing.reveal(this.found[this.position]);
  }
}
