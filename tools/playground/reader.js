// The pane in which a lesson is read. build.js has made HTML of the project's docs, with a button
// for each command; here those are put to work.

import { element } from "../html/elements.js";
import { fetchPacked } from "./engine.js";
import { part } from "./parts.js";

export class Reader {
  /** @type {Promise<Map<string, string>> | null} By their paths under docs/. */
  #pages = null;
  #wanted = "";
  /** Where links have been followed from. @type {{target: string, scrollTop: number}[]} */
  #trail = [];

  /** @param {HTMLElement} article @param {(page: string) => Promise<void>} onLink
   * @param {(line: string, earlier: string[]) => void} onCommand */
  constructor(article, onLink, onCommand) {
    this.article = article;
    part("back").onclick = async () => {
      const { target = "", scrollTop = 0 } = this.#trail.pop() ?? {};
      await onLink(target);
      article.scrollTop = scrollTop;
    };
    article.onclick = (event) => {
      const chosen = event.target instanceof Element && event.target.closest("a, button");
      if (!(chosen instanceof HTMLElement)) return;
      event.preventDefault();
      if (chosen.dataset.page) {
        this.#trail.push({ target: this.#wanted, scrollTop: article.scrollTop });
        return onLink(chosen.dataset.page);
      }
      const buttons = [...article.querySelectorAll("button")];
      for (const each of buttons) each.ariaCurrent = each === chosen ? "true" : null;
      const earlier = buttons.slice(0, buttons.findIndex((each) => each === chosen));
      onCommand(chosen.textContent ?? "", earlier.map((each) => each.textContent ?? ""));
    };
  }

  /** @param {string} target Such as "loops.md#tiling". */
  async show(target) {
    const hadFocus = part("lesson").contains(document.activeElement);
    this.#wanted = target;
    part("back").hidden = this.#trail.length === 0;
    const [path, heading] = target.split("#");
    try {
      this.#pages ??= fetchPacked("docs.bin", "application/json")
        .then(async (response) => new Map(await response.json()));
      const html = (await this.#pages).get(path);
      if (this.#wanted !== target) return;
      this.article.innerHTML = html ?? "<p>There is no such page.</p>";
    } catch (fault) {
      this.#pages = null;
      this.article.replaceChildren(element("p", `The lessons did not load: ${fault}`));
    }
    if (hadFocus) this.article.focus({ preventScroll: true });
    const start = [...this.article.querySelectorAll("[data-anchor]")]
      .find((each) => each.getAttribute("data-anchor") === heading);
    this.article.scrollTop = start instanceof HTMLElement ? start.offsetTop : 0;
  }
}
