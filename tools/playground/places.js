// Places in a text. minir counts lines and bytes, and a string counts UTF-16 units.

/** @import { Place } from "./engine.js" */
/** @import { Text } from "@codemirror/state" */

/** @typedef {{from: number, to: number}} Range */

/** What `pattern` matches at a place, within its line.
 * @param {Text} text @param {Place} place @param {RegExp} pattern @returns {Range} */
export function rangeAt(text, [number, byte], pattern) {
  const line = text.line(Math.min(number, text.lines));
  const { read } = new TextEncoder().encodeInto(line.text, new Uint8Array(byte - 1));
  const from = line.from + read;
  return { from, to: from + (pattern.exec(line.text.slice(read))?.[0].length ?? 0) };
}

export const TOKEN = /^[%@#!^]?[\w.$]+|^./u;
export const STEP = /^(?:\s*(?!\/\/)[^\s;])*/;
