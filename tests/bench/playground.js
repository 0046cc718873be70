// Times the playground in each browser, served by this machine: the first result in a browser that
// has not seen the page, and the answer to a key pressed in each example.
//
//   ./dev playground --build && node tests/bench/playground.js build/playground
//
// An answer is the redrawn stages; the verdict of `--check` and large pictures follow.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { serve } from "../../tools/playground/serve.js";
import { launch } from "../browser/browsers.js";
import { Playground } from "../browser/playground_driver.js";

const LOADS = 3, KEYS = 9;
const folder = process.argv[2] ?? "build/playground";
const examples = new URL("../../examples/", import.meta.url);

/** @param {number[]} times */
const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1];

/** Runs in the page. Notes when the stages are first drawn, at the start and after each key. */
function watch() {
  /** @type {number[]} */
  const times = [];
  let since = 0;
  Object.assign(window, { times });
  addEventListener("keydown", ({ timeStamp }) => (since = timeStamp), true);
  new MutationObserver((changes) => {
    if (since < 0 || !changes.some(({ target }) => target instanceof Element && target.matches(".minir-pipeline")))
      return;
    document.body.getBoundingClientRect();  // Layout counts too.
    times.push(performance.now() - since);
    since = -1;
  }).observe(document, { childList: true, subtree: true });
}

/** @param {Playground} ui @returns {Promise<number[]>} */
const takeTimes = (ui) => ui.page.evaluate("times.splice(0)");

/** With its script, if it has one. @param {Playground} ui @param {string} name */
async function timeKeys(ui, name) {
  const [program, steps] = [name, name.replace(/mlir$/, "steps")].map((file) =>
    (readdirSync(examples).includes(file) ? readFileSync(new URL(file, examples), "utf8") : ""));
  await ui.load({ name, program, steps });
  await ui.page.focus("#program .cm-content");
  await ui.page.evaluate(() => document.getElementById("check")?.click());
  await takeTimes(ui);
  for (let key = 1; key <= KEYS; ++key) {
    await new Promise((resolve) => setTimeout(resolve, 200));
    await ui.press(" ");
    await ui.until(`times.length >= ${key}`);
  }
  return takeTimes(ui);
}

const { server, url } = await serve(folder, 0);
const bytes = readdirSync(folder).reduce((sum, name) => sum + statSync(join(folder, name)).size, 0);
console.log(`the folder: ${bytes.toLocaleString("en")} bytes`);
for (const name of process.env.BROWSERS?.split(",") ?? ["chromium", "firefox"]) {
  const loads = [];
  for (let load = 1; load <= LOADS; ++load) {
    const browser = await launch(name), ui = new Playground(await browser.newPage());
    await ui.page.setViewport({ width: 1300, height: 800 });
    await ui.page.evaluateOnNewDocument(watch);
    await new Promise((resolve) => setTimeout(resolve, 3000));  // The browser is still starting.
    await ui.page.goto(url);
    await ui.settle();
    loads.push(...await takeTimes(ui));
    if (load === LOADS) {
      console.log(`${name}: first result in ${median(loads).toFixed(0)} ms; a key, median and worst:`);
      for (const example of readdirSync(examples).filter((file) => file.endsWith(".mlir"))) {
        const times = await timeKeys(ui, example);
        console.log(`  ${example.padEnd(18)}${[median(times), Math.max(...times)]
          .map((time) => `${time.toFixed(0).padStart(5)} ms`).join("")}`);
      }
    }
    await browser.close();
  }
}
server.close();
