// Writes pages with `minir opt --html`, and reads and uses them as a person would.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { MINIR } from "./browsers.js";

const folder = mkdtempSync(join(tmpdir(), "minir-pages-"));
process.on("exit", () => rmSync(folder, { recursive: true }));
let numPages = 0;

export const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** Returns the path of a new file. */
export function temporaryFile(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

/** Returns what it prints. */
export function minir(args, status = 0) {
  const run = spawnSync(MINIR, args, { encoding: "utf8", maxBuffer: Infinity });
  assert.equal(run.status, status, run.stderr ?? run.error);
  return run.stdout;
}

/** Returns the address of the page. */
export function writePage(args, status = 0) {
  const path = join(folder, `${++numPages}.html`);
  minir(["opt", ...args, "--html", path], status);
  return pathToFileURL(path).href;
}

export class Reader {
  constructor(page) {
    this.page = page;
  }

  /** Calls `question` in the page, on all that match. `$$eval` would fetch a handle for each. */
  ask(selector, question, argument) {
    const [query, extra] = [selector, argument].map((each) => JSON.stringify(each));
    return this.page.evaluate(`(${question})([...document.querySelectorAll(${query})], ${extra})`);
  }
  texts(selector) {
    return this.ask(selector, (all) => all.map((each) => each.textContent));
  }
  async text(selector) {
    return (await this.texts(selector)).join("|");
  }
  async count(selector) {
    return (await this.texts(selector)).length;
  }
  /** The numbers beside the code. */
  async sourceLines(selector) {
    return (await this.texts(`${selector} .number`)).map(Number);
  }
  boxes(selector) {
    return this.ask(selector, (all) => all.map((each) => each.getBoundingClientRect().toJSON()));
  }
  async isInView(selector) {
    const [{ top, bottom, height }] = await this.boxes(selector);
    return height > 0 && top > -1 && bottom < this.page.viewport().height + 1;
  }

  /** With the mouse, on the first that has `text`. It has to be uncovered. */
  async click(selector, text) {
    const [x, y] = await this.ask(selector, (all, wanted) => {
      const found = all.find((each) => each.offsetParent && (!wanted || each.textContent === wanted));
      found.scrollIntoView({ block: "center", inline: "nearest" });
      const [{ left, top, width, height }] = found.getClientRects();
      return [left + width / 2, top + height / 2];
    }, text);
    await this.page.mouse.click(Math.round(x), Math.round(y));
  }
  /** Each is a key, or two that are held together, as in "Shift+Tab". */
  async press(...chords) {
    const { keyboard } = this.page;
    for (const keys of chords.map((chord) => chord.split("+"))) {
      for (const key of keys) await keyboard.down(key);
      for (const key of keys.reverse()) await keyboard.up(key);
    }
  }
}
