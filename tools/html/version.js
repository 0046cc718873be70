// One version of the program: its lines, its values, and the slices that follow from them.
import { findAliases, withReadableBounds } from "./bounds.js";
/** @import { VersionData } from "./data.js" */

/** A piece of a line.
 * @typedef {object} Token
 * @property {string} text
 * @property {number} [id]  The number of the value that it names.
 * @property {string} [original]  For a piece of a readable bound: the bound as it is printed. */

/** @typedef {"definition"|"use"|"backward"|"forward"} Role  What a line is to a value. */

export class Version {
  /** @param {VersionData} data */
  constructor({ lines, values }) {
    this.lines = lines.map(([sourceLine, ...pieces]) => {
      /** @type {Token[]} */
      const tokens = [{ text: `${pieces[0]}`.trimStart() }];
      for (let at = 1; at < pieces.length; at += 3)
        tokens.push({ id: Number(pieces[at]), text: `${pieces[at + 1]}` }, { text: `${pieces[at + 2]}` });
      return { sourceLine, tokens, indent: `${pieces[0]}`.length - tokens[0].text.length };
    });
    this.texts = this.lines.map(({ tokens }) => tokens.map((token) => token.text).join(""));
    // A line is akin to one from the same line of the source that starts with the same value.
    this.kin = this.lines.map(({ sourceLine, tokens }) => `${sourceLine} ${tokens[1]?.text}`);
    this.aliases = findAliases(this.texts);

    this.values = values.map(([line, type, inputs, makers]) => ({
      line, type, inputs, makers,
      outputs: /** @type {number[]} */ ([]), uses: /** @type {number[]} */ ([]),
    }));
    for (const [id, { inputs }] of this.values.entries())
      for (const input of inputs) this.values[input].outputs.push(id);
    for (const [line, { tokens }] of this.lines.entries())
      for (const { id } of tokens) {
        const value = id === undefined ? null : this.values[id];
        if (value && value.line !== line && value.uses.at(-1) !== line) value.uses.push(line);
      }
  }

  /** Text without values, such as C. @param {string} text */
  static ofText(text) {
    return new Version({ lines: text.trimEnd().split("\n").map((line) => [0, line]), values: [] });
  }

  /** @param {number} line @param {boolean} isReadable  Whether bounds are written as expressions. */
  tokensOf(line, isReadable) {
    const { tokens } = this.lines[line];
    const mayHaveBound = isReadable && /affine_|#/.test(this.texts[line]);
    return mayHaveBound ? withReadableBounds(tokens, this.aliases) : tokens;
  }

  /** A line with readable bounds. @param {number} line */
  readableText(line) {
    return this.tokensOf(line, true).map((token) => token.text).join("");
  }

  /** The lines that have to do with a value. @param {number} id @returns {[Role, number[]][]} */
  linesAbout(id) {
    const value = this.values[id];
    /** @param {"inputs"|"outputs"} edges @param {(each: typeof value) => number[]} linesOf */
    const slice = (edges, linesOf) => {
      const reached = new Set([id]), lines = /** @type {Set<number>} */ (new Set());
      for (const at of reached) {
        this.values[at][edges].forEach((next) => reached.add(next));
        linesOf(this.values[at]).forEach((line) => lines.add(line));
      }
      return [...lines].filter((line) => line >= 0 && line !== value.line).sort((a, b) => a - b);
    };
    return [
      ["definition", [value.line].filter((line) => line >= 0)],
      ["use", value.uses],
      ["backward", slice("inputs", (each) => each.makers)],
      ["forward", slice("outputs", (each) => [each.line, ...each.uses])],
    ];
  }
}
