// Choosing a value in a listing, by a click or with keys, and the bar that then tells of it.
//
// A listing is one stop of the Tab key, however many values it has. From there the arrow keys move
// among the values, and Enter chooses one.
import { button, counted, element, elementsIn } from "./elements.js";
/** @import { Listing } from "./listing.js" */
/** @import { Role } from "./version.js" */

const ROLE_NAMES = {
  definition: "definition", use: "uses", backward: "backward slice", forward: "forward slice",
};

/** @param {HTMLElement} inner @param {"row"|"side"} name @returns {number} */
function numberAround(inner, name) {
  return Number(inner.closest(`[data-${name}]`)?.getAttribute(`data-${name}`));
}

/** A narrow listing hides one of two equal cells. @param {ParentNode} part */
function visibleValuesIn(part) {
  return elementsIn(part, ".value").filter((value) => value.offsetParent);
}

export class Inspector {
  /** @param {Listing} listing
   * @param {(name: string, sourceLine: number) => HTMLElement | undefined} [buttonForValue]  The
   *   host's own, for the bar. */
  constructor(listing, buttonForValue) {
    this.buttonForValue = buttonForValue;
    this.listing = listing;
    this.element = Object.assign(element("aside.inspector"), { hidden: true, ariaLive: "polite" });
    const area = listing.element;
    Object.assign(area, { tabIndex: 0, role: "group", ariaLabel: "Program. The arrow keys move among its values" });
    area.onclick = ({ target }) => {
      const value = /** @type {HTMLElement} */ (target).closest(".value");
      if (value instanceof HTMLElement) this.choose(value);
    };
    area.onkeydown = (event) => {
      if (!event.altKey && !event.ctrlKey && !event.metaKey && this.press(event)) event.preventDefault();
    };
    area.onfocus = ({ relatedTarget }) => {
      const isComingBack = relatedTarget instanceof Element && relatedTarget.matches(".value");
      if (area.matches(":focus-visible") && !isComingBack) this.enter();
    };
    // While a value has the focus, Shift+Tab leaves the listing and does not stop at its frame.
    area.addEventListener("focusin", ({ target }) => (area.tabIndex = target === area ? 0 : -1));
    area.addEventListener("focusout", () => (area.tabIndex = 0));
  }

  /** Puts the focus on the first value of the outlined row, or else of the listing. */
  enter() {
    const area = this.listing.element, target = area.querySelector(".target");
    ((target && visibleValuesIn(target)[0]) ?? visibleValuesIn(area)[0])?.focus();
  }

  /** @param {KeyboardEvent} event @returns {boolean} Whether the key means something here. */
  press({ target, key }) {
    if (!(target instanceof HTMLElement) || !target.matches(".value")) return false;
    if (key === "Enter" || key === " ") this.choose(target);
    else if (key === "ArrowLeft" || key === "ArrowRight") this.moveAlong(target, key === "ArrowLeft" ? -1 : 1);
    else if (key === "ArrowUp" || key === "ArrowDown") this.valuesNextTo(target, key === "ArrowUp" ? -1 : 1)[0]?.focus();
    else return false;
    return true;
  }

  /** @param {HTMLElement} value @param {1|-1} way */
  moveAlong(value, way) {
    const inRow = visibleValuesIn(this.listing.rowAt(numberAround(value, "row")));
    (inRow[inRow.indexOf(value) + way] ?? this.valuesNextTo(value, way).at(way < 0 ? -1 : 0))?.focus();
  }

  /** Those of the nearest row above or below that has any: on the same side, if there are some.
   * @param {HTMLElement} value @param {1|-1} way */
  valuesNextTo(value, way) {
    const { rows, sides } = this.listing, side = numberAround(value, "side");
    for (let at = numberAround(value, "row") + way; rows[at]; at += way) {
      if (!sides.some((version, each) => version.lines[rows[at].lines[each]]?.tokens.length > 1)) continue;
      const values = visibleValuesIn(this.listing.rowAt(at));
      const onSide = values.filter((each) => numberAround(each, "side") === side);
      return onSide.length > 0 ? onSide : values;
    }
    return [];
  }

  /** Each role is a button that goes to the next of its lines. @param {HTMLElement} value */
  choose(value) {
    const { listing } = this, side = numberAround(value, "side"), id = Number(value.dataset.id);
    const version = listing.sides[side], about = version.linesAbout(id);
    /** @type {Map<number, Role>} */
    const roles = new Map();
    for (const [role, lines] of about) for (const line of lines) if (!roles.has(line)) roles.set(line, role);
    listing.select({ side, id, roles });

    const buttons = about.map(([role, lines]) => {
      let next = 0;
      const made = button("role", () => listing.reveal(listing.rowOf[side][lines[next++ % lines.length]]),
        ROLE_NAMES[role], role !== "definition" && element("b", counted(lines.length, "line")));
      made.dataset.role = role;
      return Object.assign(made, { disabled: lines.length === 0, title: "Go to the next line" });
    });
    const close = () => {
      this.clear();
      value.focus({ preventScroll: true });
    };
    const definition = version.lines[version.values[id].line];
    this.element.replaceChildren(
      element("code", element("b", value.textContent), ` : ${version.values[id].type}`),
      this.buttonForValue?.(value.textContent ?? "", definition?.sourceLine ?? 0) ?? "",
      ...buttons, button("link", close, "close"));
    this.element.hidden = false;
  }

  clear() {
    this.element.hidden = true;
    this.listing.select(null);
  }
}
