// The docs as HTML, for reader.js. A command on an example becomes a button, and so does one that
// follows it in a transcript; links between pages stay inside the playground.

import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { Marked } from "marked";

/** @param {string} text */
const escape = (text) => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

/** @param {string} folder @param {Set<string>} examples Their paths.
 * @returns {[string, string][]} Each page's path under `folder`, and its HTML. */
export function renderDocs(folder, examples) {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith(".md")).sort();

  /** @param {string} path */
  function render(path) {
    /** @param {string} line @param {boolean} isTranscript */
    const buttonFor = (line, isTranscript) =>
      /^(minir|cat) /.test(line) && !/ --(time|native)\b|[|>]/.test(line) &&
      ((isTranscript && path.startsWith("lessons/")) || line.split(" ").some((word) => examples.has(word)))
        ? `<button>${escape(line)}</button>` : undefined;
    /** @param {string} href */
    const targetOf = (href) => href.startsWith("#") ? path + href : posix.join(posix.dirname(path), href);

    const marked = new Marked({
      renderer: {
        code({ text }) {
          const lines = text.split("\n").map((line) =>
            buttonFor(line.replace(/^\$ /, ""), line.startsWith("$ ")) ?? escape(line));
          return `<pre>${lines.join("\n")}</pre>`;
        },
        codespan: ({ text }) =>
          buttonFor(text.replace(/\s+/g, " "), false) ?? `<code>${escape(text)}</code>`,
        heading({ tokens, text, depth }) {
          const anchor = text.toLowerCase().replace(/[^\w -]/g, "").replaceAll(" ", "-");
          return `<h${depth} data-anchor="${anchor}">${this.parser.parseInline(tokens)}</h${depth}>`;
        },
        link({ href, tokens }) {
          const text = this.parser.parseInline(tokens), target = targetOf(href);
          return paths.includes(target.split("#")[0])
            ? `<a href="#" data-page="${escape(target)}">${text}</a>` : text;
        },
        image({ href, text }) {
          if (!href.endsWith(".svg")) return "";
          const svg = readFileSync(posix.join(folder, targetOf(href)), "utf8");
          return `<img alt="${escape(text)}" src="data:image/svg+xml,${encodeURIComponent(svg)}">`;
        },
      },
    });
    return marked.parse(readFileSync(posix.join(folder, path), "utf8"), { async: false });
  }
  return paths.map((path) => [path, render(path)]);
}
