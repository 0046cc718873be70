// Uses the playground as a person does, for its tests and its benchmark.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { deflateSync } from "node:zlib";

const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 120_000);

/** What follows the `#` of a link to this state. */
export const fragmentOf = (state) => deflateSync(JSON.stringify(state)).toString("base64url");

export class Playground {
  constructor(page) {
    this.page = page;
  }

  /** The page's policy forbids the `eval` with which Puppeteer's own waiting works. */
  async until(holds, ...args) {
    for (const end = Date.now() + PATIENCE_MS; !(await this.page.evaluate(holds, ...args)); await sleep(15))
      assert.ok(Date.now() < end, `waited in vain for ${holds} with ${args}`);
  }

  async settle(status = "done") {
    await this.until((status) => [status, "stopped"].includes(document.body.dataset.status), status);
    assert.equal(await this.page.evaluate(() => document.body.dataset.status), status,
      await this.text("#result"));
    return this;
  }

  /** Does something that makes the page work, and waits for the end of that. */
  async after(action, status) {
    await this.page.evaluate(() => {
      window.hasBegun = false;
      new MutationObserver((_, observer) => {
        window.hasBegun = true;
        observer.disconnect();
      }).observe(document.body, { attributeFilter: ["data-status"] });
    });
    await action();
    await this.until(() => window.hasBegun);
    return this.settle(status);
  }

  /** Does not wait. */
  goTo(state) {
    return this.page.evaluate((fragment) => (location.hash = fragment), fragmentOf(state));
  }

  load(work, view = {}, status = "done") {
    return this.after(() => this.goTo({ work: { flags: "", ...work }, view }), status);
  }

  texts(selector) {
    return this.page.evaluate((selector) =>
      [...document.querySelectorAll(selector)].map((each) => each.textContent), selector);
  }

  async text(selector) {
    return (await this.texts(selector)).join("\n");
  }

  /** The text of the editor `#program` or `#steps`, as far as it is drawn. */
  async editor(id) {
    return (await this.texts(`#${id} .cm-line:not(:has(.cm-placeholder))`)).join("\n");
  }

  /** Waits for the first element that holds the text. */
  async find(selector, text = "") {
    const lookUp = (selector, text) =>
      [...document.querySelectorAll(selector)].find((each) => each.textContent.includes(text));
    await this.until((selector, text) =>
      [...document.querySelectorAll(selector)].some((each) => each.textContent.includes(text)), selector, text);
    return this.page.evaluateHandle(lookUp, selector, text);
  }

  async click(selector, text) {
    await (await this.find(selector, text)).click();
  }

  choose(selector, text, status) {
    return this.after(() => this.click(selector, text), status);
  }

  /** Such as "Control+End". */
  async press(...strokes) {
    for (const stroke of strokes) {
      const keys = stroke.split("+");
      for (const key of keys) await this.page.keyboard.down(key);
      for (const key of keys.reverse()) await this.page.keyboard.up(key);
    }
  }

  async typeAtEnd(id, text) {
    await this.page.focus(`#${id} .cm-content`);
    await this.press("Control+End");
    await this.after(() => this.page.keyboard.type(text));
  }
}
