// All that the page holds, and the same as a link: JSON, deflated, in base64 after the `#`.

import { examples } from "built:contents";

/**
 * @typedef {object} Work What the user writes.
 * @property {string} name The program's file.
 * @property {string} program
 * @property {string} steps
 * @property {string} flags
 * @property {string} commands The lines of the terminal.
 *
 * @typedef {object} View What the user looks at.
 * @property {string} tab
 * @property {string} topic Of `show`.
 * @property {number} stage Of the pipeline; -1 for the last.
 * @property {string} part Of the stage.
 * @property {string} page The lesson that is open, or "".
 *
 * @typedef {{work: Work, view: View}} State
 */

export const MOST_BYTES = 16 << 20;
export const TOO_LARGE = "it passes the playground's limit, 16 MiB";

/** @type {Work} */
const EMPTY_WORK = { name: "program.mlir", program: "", steps: "", flags: "--check", commands: "" };
/** @type {View} */
const FIRST_VIEW = { tab: "stages", topic: "deps", stage: -1, part: "", page: "" };

/** `defaults`, with those fields of `given` that have the right type.
 * @template {object} T @param {T} defaults @param {any} given @returns {T} */
function fill(defaults, given) {
  const entries = Object.entries(defaults).map(([key, value]) =>
    [key, typeof given?.[key] === typeof value ? given[key] : value]);
  return Object.fromEntries(entries);
}

/** A name that a command takes for a file, and that lies in a folder that exists.
 * @param {string} name */
function usableName(name) {
  if (examples.some(([path]) => path === name)) return name;
  const plain = name.replace(/^.*\//s, "").replace(/^[-.]|[^\p{L}\p{N}_ .+-]/gu, "_").slice(-100);
  return plain.endsWith(".mlir") ? plain : `${plain || "program"}.mlir`;
}

/** Takes anything, since links and storage may hold anything. @param {any} given @returns {State} */
export function stateFrom(given) {
  const work = fill(EMPTY_WORK, given?.work);
  const lines = (/** @type {string} */ text) => text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  return {
    work: {
      name: usableName(work.name),
      program: lines(work.program),
      steps: lines(work.steps),
      flags: work.flags.replace(/[\r\n]+/g, " "),
      commands: lines(work.commands),
    },
    view: fill(FIRST_VIEW, given?.view),
  };
}

/** @param {State} state @returns {Promise<string>} What follows the `#`. */
export async function toFragment(state) {
  const packed = new Blob([JSON.stringify(state)]).stream()
    .pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""))
    .replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} fragment @returns {Promise<State>} */
export async function fromFragment(fragment) {
  let json = "";
  try {
    const bytes = Uint8Array.from(atob(fragment.replaceAll("-", "+").replaceAll("_", "/")),
      (character) => character.charCodeAt(0));
    const reader = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))
      .pipeThrough(new TextDecoderStream()).getReader();
    for (let piece; json.length <= MOST_BYTES && (piece = (await reader.read()).value);) json += piece;
    return stateFrom(JSON.parse(json));
  } catch (cause) {
    throw new Error(json.length > MOST_BYTES ? TOO_LARGE : "it is damaged or cut short", { cause });
  }
}
