// A chart with a row for each stage: its cache misses, in parts by buffer, and beside them its time.
import { button, element, grouped } from "./elements.js";
/** @import { Misses, Time } from "./data.js" */
/** @import { Stage } from "./stages.js" */

const NUM_FILLS = 6, MOST_NAMES_IN_KEY = 12, NARROWEST_NAMED_PART = 0.12;

/** @param {string} selector @param {number} share  Of the longest bar. @param {string} title
 * @param {string} [label] */
function makePart(selector, share, title, label) {
  const part = element(selector, share > NARROWEST_NAMED_PART && label);
  part.style.width = `${100 * share}%`;
  return Object.assign(part, { title });
}

/** @param {Misses} misses @param {number} most @param {(buffer: string) => string} swatchOf */
function makeMisses({ failure, total, accesses, deeper, buffers }, most, swatchOf) {
  if (failure) return element("span.failure", `not run: ${failure}`);
  const parts = buffers.map(([name, count]) =>
    makePart(swatchOf(name), count / most, `${name}: ${grouped(count)}`, name));
  const rates = [`${((100 * total) / (accesses || 1)).toFixed(1)}% of accesses`,
    ...deeper.map((count, index) => `${grouped(count)} in level ${index + 2}`)];
  return element("span.measure.misses", element("span.parts", ...parts),
    element("b", grouped(total)), element("small", rates.join("; ")));
}

/** @param {Time} time @param {number} longest @param {boolean} isFirst */
function makeTime({ failure, seconds, duration, method, speedUp }, longest, isFirst) {
  if (failure) return element("span.failure", `not run: ${failure}`);
  const gain = speedUp === 1 ? "within noise" : `${speedUp.toFixed(2)}× as fast`;
  return element("span.measure.time", element("span.parts", makePart("span.part", seconds / longest, method)),
    element("b", duration), element("small", !isFirst && gain));
}

/** Idle stages are left out. Null if nothing was measured.
 * @param {Stage[]} stages @param {Stage} current @param {string} cache
 * @param {(index: number) => void} choose */
export function makeMeasures(stages, current, cache, choose) {
  const measured = stages.filter((stage) => (stage.misses || stage.time) && (!stage.isIdle || stage === current));
  if (measured.length === 0) return null;
  const counts = measured.flatMap((stage) => stage.misses ?? []);
  const times = measured.flatMap((stage) => stage.time ?? []);
  const most = Math.max(1, ...counts.map((misses) => misses.total));
  const longest = Math.max(1e-12, ...times.map((time) => time.seconds));
  const names = [...new Set(counts.flatMap(({ buffers }) => buffers.map(([name]) => name)))];
  const swatchOf = (/** @type {string} */ name) => `span.part.fill${names.indexOf(name) % NUM_FILLS}`;

  const bars = measured.map(({ index, title, misses, time }) =>
    button(index === current.index ? "bar.current" : "bar", () => choose(index), element("code", title),
      misses && makeMisses(misses, most, swatchOf), time && makeTime(time, longest, index === 0)));
  const key = element("span.key",
    ...names.slice(0, MOST_NAMES_IN_KEY).map((name) => element("span", element(swatchOf(name)), name)));
  return element("section.chart",
    element("div.titles", element("span"),
      counts.length > 0 && element("div", element("h3", `Misses in ${counts[0].function}, with --cache ${cache}`), key),
      times.length > 0 && element("h3.key", element("span", element("span.part"), "Time of the compiled code"))),
    ...bars);
}
