// The pictures of a stage, before and after: iteration spaces, and the lifetimes of buffers.
import { element, elementsIn } from "./elements.js";
/** @import { Picture, PipelineData } from "./data.js" */
/** @import { Stage } from "./stages.js" */

/** Numbers alone do not show an order at a glance, so each circle is tinted by its own.
 * @param {HTMLElement} figure */
function shadeByOrder(figure) {
  const numbers = elementsIn(figure, ".point text");
  for (const number of numbers) {
    const lightness = 100 - (38 * Number(number.textContent)) / numbers.length;
    number.previousElementSibling?.setAttribute("fill", `hsl(40 95% ${lightness}%)`);
  }
  if (numbers.length > 0) figure.append(element("p", "The later an iteration runs, the darker it is."));
}

/** @param {string} caption @param {Picture} picture */
function makeFigure(caption, { svg, notes }) {
  const frame = element("div.frame");
  frame.innerHTML = svg;  // minir has drawn it, and escaped the text in it.
  const figure = element("figure", element("figcaption", caption), frame, ...notes.map((note) => element("p", note)));
  if (svg) figure.style.setProperty("--width", `${frame.firstElementChild?.getAttribute("width")}px`);
  return figure;
}

/** @param {Stage} stage @param {Picture} before @param {Picture} after */
function makePair({ index, hasFailed, sides }, before, after) {
  if (before === after) return element("div.pictures", makeFigure(index === 0 ? "As written" : "Unchanged", after));
  const caption = hasFailed && sides.length === 1 ? "What --force would do" : "After";
  return element("div.pictures", makeFigure("Before", before), makeFigure(caption, after));
}

/** The nests that a stage reorders, or else all. @param {PipelineData} data @param {Stage} stage */
export function makeSpaces({ pictures }, stage) {
  const shown = stage.reordered.length > 0 ? stage.reordered : stage.pictures;
  const pairs = shown.map(([before, after]) => makePair(stage, pictures[before], pictures[after]));
  const spaces = element("div.spaces", ...pairs);
  elementsIn(spaces, "figure").forEach(shadeByOrder);
  return spaces;
}

/** @param {PipelineData} data @param {Stage} stage */
export function makeLifetimes({ lifetimes }, stage) {
  const [before, after] = [lifetimes[stage.previous], lifetimes[stage.version]]
    .map((svg) => ({ svg, notes: svg ? [] : ["No buffer is allocated."] }));
  return element("div", makePair(stage, before.svg === after.svg ? after : before, after));
}
