// Writes a map that is applied to values as the expression that it stands for.
//
//   affine_map<(d0) -> (d0 + 8)>(%i)              %i + 8
//   min #map(%i)[%n]                        =>    min(%i + 8, %n)
//   affine_set<(d0) : (d0 - 2 >= 0)>(%i)          %i - 2 >= 0
//
// It works on the printer's text, in which dimensions are always d0, d1 and symbols s0, s1.
/** @import { Token } from "./version.js" */

// While a line is matched, a value stands in it as its position between two line breaks.
const OPERANDS = String.raw`(?:\n\d+\n(?:, )?)*`;
const MAP_OR_SET = String.raw`affine_(?:map|set)<[^>]*? (?:->|:) \([-+*=>\w(), ]*\)>`;
const ALIAS_DEFINITION = new RegExp(String.raw`^(#[\w$.-]+) = (${MAP_OR_SET})$`);
// A string is matched as a whole, so that nothing in it is taken for a map.
const APPLICATION = new RegExp(String.raw`"(?:[^"\\]|\\.)*"|(?<extreme>(?<= )(?:min|max) )?` +
  String.raw`(?<map>${MAP_OR_SET}|#[\w$.-]+) ?\((?<d>${OPERANDS})\)(?:\[(?<s>${OPERANDS})\])?`, "g");

/** The maps and sets that have a name, such as `#map`.
 * @param {string[]} texts  The lines of a program. @returns {Map<string, string>} */
export function findAliases(texts) {
  return new Map(texts.flatMap((text) => {
    const found = ALIAS_DEFINITION.exec(text);
    return found ? [[found[1], found[2]]] : [];
  }));
}

/** @param {Record<string, string|undefined>} application  The groups of `APPLICATION`.
 * @param {Map<string, string>} aliases @returns {string|undefined} */
function expressionOf({ extreme, map = "", d, s }, aliases) {
  const [, arrow, results] = / (->|:) \((.+)\)>$/.exec(aliases.get(map) ?? map) ?? [];
  if (!results) return undefined;
  const filled = results.replace(/\b([ds])(\d+)\b/g,
    (name, kind, position) => (kind === "d" ? d : s)?.split(", ")[position] || name);
  if (arrow === ":") return filled.replaceAll(", ", " and ");
  if (extreme) return `${extreme.trim()}(${filled})`;
  return filled.includes(", ") ? `(${filled})` : filled;
}

/** @param {Token[]} tokens  Text and values. @param {Map<string, string>} aliases
 * @returns {Token[]} */
export function withReadableBounds(tokens, aliases) {
  const line = tokens.map((token, at) => (token.id === undefined ? token.text : `\n${at}\n`)).join("");
  /** @param {string} text @returns {Token[]} */
  const toTokens = (text) =>
    text.split("\n").map((piece, at) => (at % 2 === 0 ? { text: piece } : tokens[Number(piece)]));
  const rewritten = [];
  let end = 0;
  for (const { 0: whole, index, groups = {} } of line.matchAll(APPLICATION)) {
    const expression = expressionOf(groups, aliases);
    if (expression === undefined) continue;
    const original = toTokens(whole).map((token) => token.text).join("");
    rewritten.push(...toTokens(line.slice(end, index)),
      ...toTokens(expression).map((token) => ({ ...token, original })));
    end = index + whole.length;
  }
  return [...rewritten, ...toTokens(line.slice(end))];
}
