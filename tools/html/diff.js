// Lines up two lists of lines. Lines that occur once in each are matched first, which is fast and
// keeps a closing brace from pairing with a stranger; small gaps between them are solved exactly.
import { addToList } from "./elements.js";

const LARGEST_EXACT_GAP = 1e6;

/** The most pairs `[i, j]` of `pairs`, which rise in `i`, that also rise in `j`.
 * @param {number[][]} pairs @returns {number[][]} */
function longestRisingRun(pairs) {
  /** @type {number[]} The last pair of the best run of each length. */
  const ends = [];
  /** @type {(number|undefined)[]} For each pair, the one before it in its run. */
  const before = [];
  pairs.forEach(([, j], index) => {
    let low = 0;
    for (let high = ends.length; low < high;) {
      const middle = (low + high) >> 1;
      if (pairs[ends[middle]][1] < j) low = middle + 1;
      else high = middle;
    }
    before[index] = ends[low - 1];
    ends[low] = index;
  });
  const run = [];
  for (let index = ends.at(-1); index !== undefined; index = before[index]) run.push(pairs[index]);
  return run.reverse();
}

/** Pairs of equal lines that keep their order.
 * @param {string[]} left @param {string[]} right @returns {number[][]} */
function findAnchors(left, right) {
  const [inLeft, inRight] = [left, right].map((lines) => {
    /** @type {Map<string, number[]>} */
    const places = new Map();
    lines.forEach((line, at) => addToList(places, line, at));
    return places;
  });
  const unique = left.flatMap((line, i) => {
    const places = inRight.get(line);
    return inLeft.get(line)?.length === 1 && places?.length === 1 ? [[i, places[0]]] : [];
  });
  if (unique.length > 0) return longestRisingRun(unique);
  if (left.length * right.length > LARGEST_EXACT_GAP) return [];
  // With each line's partners in falling order, a rising run is a common subsequence.
  return longestRisingRun(
    left.flatMap((line, i) => (inRight.get(line) ?? []).map((j) => [i, j]).reverse()));
}

/** For each line of `left`, its place in `right`, or -1.
 * @param {string[]} left @param {string[]} right @returns {Int32Array} */
function matchLines(left, right) {
  const partners = new Int32Array(left.length).fill(-1);
  const gaps = [[0, left.length, 0, right.length]];
  for (let gap; (gap = gaps.pop());) {
    let [i, iEnd, j, jEnd] = gap;
    while (i < iEnd && j < jEnd && left[i] === right[j]) partners[i++] = j++;
    while (i < iEnd && j < jEnd && left[iEnd - 1] === right[jEnd - 1]) partners[--iEnd] = --jEnd;
    if (i === iEnd || j === jEnd) continue;
    const anchors = findAnchors(left.slice(i, iEnd), right.slice(j, jEnd))
      .map(([a, b]) => [a + i, b + j]);
    for (const [a, b] of anchors) {
      gaps.push([i, a, j, b]);
      partners[a] = b;
      [i, j] = [a + 1, b + 1];
    }
    if (anchors.length > 0) gaps.push([i, iEnd, j, jEnd]);
  }
  return partners;
}

/** @typedef {{lines: number[], isChanged: boolean}} Row  A line of each side; -1 for none. */

/** Of the lines that find no equal, those that agree in `kin` stand side by side.
 * @param {string[]} left @param {string[]} right @param {string[][]} [kin]  Keys for both sides.
 * @returns {Row[]} */
export function alignLines(left, right, kin) {
  const partners = matchLines(left, right), rows = [];
  for (let i = 0, j = 0; i < left.length || j < right.length;) {
    let next = i;
    while (next < left.length && partners[next] < 0) ++next;
    const partner = next < left.length ? partners[next] : right.length;
    if (kin && i < next && j < partner) {
      for (const { lines: [a, b] } of alignLines(kin[0].slice(i, next), kin[1].slice(j, partner))) {
        const lines = [a < 0 ? -1 : i++, b < 0 ? -1 : j++];
        rows.push({ lines, isChanged: left[lines[0]] !== right[lines[1]] });
      }
    }
    while (i < next || j < partner)
      rows.push({ lines: [i < next ? i++ : -1, j < partner ? j++ : -1], isChanged: true });
    if (next < left.length) rows.push({ lines: [i++, j++], isChanged: false });
  }
  return rows;
}
