// One line of MLIR or C as elements: colours, values that can be chosen, and marks of a search.
import { element } from "./elements.js";
/** @import { Token } from "./version.js" */

const LONGEST_PIECE = 600, DEEPEST_INDENT = 40;

/** Each group names the class of what it matches. Strings are matched only to be skipped. */
export const SYNTAX = {
  mlir: /"(?:[^"\\]|\\.)*"|(?<aside> : .*)|(?<keyword>(?<=^| = |\} )(?:[a-z]\w*\.[\w.]+|return|call|module|else)\b)/g,
  c: /"(?:[^"\\]|\\.)*"|(?<aside>\/\/.*|^#.*)|(?<keyword>\b(?:for|while|if|else|switch|case|goto|break|return|static|inline|typedef|struct|void)\b)/g,
};

/** @param {string} text @param {RegExp} syntax @returns {(HTMLElement|string)[]} */
function coloured(text, syntax) {
  const pieces = [];
  let end = 0;
  for (const { 0: found, index, groups = {} } of text.matchAll(syntax)) {
    const kind = Object.keys(groups).find((name) => groups[name]);
    if (!kind) continue;
    pieces.push(text.slice(end, index), element(`span.${kind}`, found));
    end = index + found.length;
  }
  return [...pieces, text.slice(end)];
}

/** @param {Token[]} tokens @param {number} indent @param {RegExp} syntax */
export function makeCode(tokens, indent, syntax) {
  const code = element("code");
  // The indentation becomes a margin, so that a long line wraps under itself.
  code.style.setProperty("--indent", `${Math.min(indent, DEEPEST_INDENT)}`);
  let parent = code;
  for (const { text, id, original } of tokens) {
    if (!original) parent = code;
    else if (parent === code)
      parent = code.appendChild(Object.assign(element("span.bound"), { title: original }));
    if (id === undefined) {
      const shown = text.length > LONGEST_PIECE ? `${text.slice(0, LONGEST_PIECE)} … ` : text;
      parent.append(...coloured(shown, syntax));
    } else {
      const value = Object.assign(element("span.value", text), { tabIndex: -1, role: "button" });
      parent.appendChild(value).dataset.id = `${id}`;
    }
  }
  return code;
}

/** Puts a `<mark>` around each match, in as many pieces as it has colours.
 * @param {HTMLElement} part @param {RegExp} pattern */
export function markMatches(part, pattern) {
  const matches = [...(part.textContent ?? "").matchAll(new RegExp(pattern, "gi"))];
  const walker = document.createTreeWalker(part, NodeFilter.SHOW_TEXT), ranges = [];
  for (let start = 0; matches.length > 0 && walker.nextNode();) {
    const node = /** @type {Text} */ (walker.currentNode);
    for (const { 0: found, index } of matches) {
      const from = Math.max(index - start, 0), to = Math.min(index + found.length - start, node.length);
      if (from >= to) continue;
      const range = new Range();
      range.setStart(node, from);
      range.setEnd(node, to);
      ranges.push(range);
    }
    start += node.length;
  }
  for (const range of ranges.reverse()) range.surroundContents(element("mark"));
}
