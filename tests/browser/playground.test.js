// The playground, as a student uses it. Each test has an address of its own, and so its own storage.
import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { serve } from "../../tools/playground/serve.js";
import { inEachBrowser, PLAYGROUND } from "./browsers.js";
import { fragmentOf, Playground } from "./playground_driver.js";

const example = (name) => ({
  name: `examples/${name}.mlir`,
  program: readFileSync(new URL(`../../examples/${name}.mlir`, import.meta.url), "utf8"),
});

const FOREVER = `func.func @main() {
  cf.br ^again
^again:
  cf.br ^again
}
`;

test("the whole folder is at most 1.5 MB, with no help from the host", () => {
  const sizes = readdirSync(PLAYGROUND).map((name) => statSync(join(PLAYGROUND, name)).size);
  assert.ok(sizes.reduce((a, b) => a + b) <= 1_500_000, `${sizes}`);
});

inEachBrowser((session) => {
  async function start(t, viewport) {
    const { server, url } = await serve(PLAYGROUND, 0);
    t.after(() => server.close().closeAllConnections());
    return Object.assign(await new Playground(await session.open(url, viewport)).settle(), { url, server });
  }

  /** Answers the page's questions, and lists them. */
  function answerWith(ui, answer) {
    return ui.page.evaluate((answer) => {
      window.questions = [];
      window.confirm = (question) => window.questions.push(question) && answer;
    }, answer);
  }

  test("a refusal, its help, and each view of the result", async (t) => {
    const ui = await start(t);
    assert.match(await ui.text("#result .card.error"), /cannot tile \(illegal\)/);
    assert.equal(await ui.text("#steps .cm-lintRange-error"), "tile %i,%j 4,4");
    assert.ok((await ui.texts("#program .tok-keyword")).includes("affine.load"));
    await ui.find("#result svg");

    await ui.choose("#result button.help");
    assert.equal(await ui.editor("steps"), "skew %j %i 1\ntile %i,%j 4,4\n");
    assert.match(await ui.text("#result .verdict.same"), /1 of 1 function the same/);
    assert.match(await ui.text("#result .row.changed"), /%i_tile/);
    await ui.choose("#cache");
    assert.match(await ui.text("#result"), /Misses in @stencil/);
    await ui.click("#result .tab", "C");
    assert.match(await ui.text("#result .panel"), /void stencil\(/);

    await ui.choose("#tabs button", "Output");
    assert.match(await ui.text("#result pre"), /cache at the start: \d+ misses[^]*affine.for %i_tile/);
    await ui.choose("#tabs button", "Analyses");
    assert.match(await ui.text("#result pre"), /flow .* %A/);
    await ui.until(() => document.querySelector("#result > img").naturalWidth > 0);
    await ui.choose("#topics button", "loops");
    assert.match(await ui.text("#result pre"), /depth 3 +affine.for %j/);
    await ui.choose("#tabs button", "Run");
    await ui.page.focus("#flags");
    await ui.press("End");
    await ui.after(() => ui.page.keyboard.type(" --arg A=ones"));
    assert.match(await ui.text("#result pre"), /\[ +1, +4, +8, +13, +19,/);

    await ui.load({ ...example("stencil"), steps: "tile %i,%j 4,4", flags: "--check" });
    await ui.choose("#force");
    assert.match(await ui.text("#result .card.error"), /DIFFERENT/);
    await ui.click("#examples");
    await ui.choose("dialog .choice", "layer");
    await ui.click("#result .tab", "Lifetimes");
    await ui.find("#result .panel svg");
    await ui.load({ ...example("mean"), commands: "minir run examples/mean.mlir --native\nls" }, { tab: "terminal" });
    assert.match(await ui.text("#result"), /a browser has no C compiler[^]*commands here are/);
  });

  test("errors are marked as one types, and steps and loops are completed", async (t) => {
    const ui = await start(t);
    await ui.load({ program: 'func.func @"größe😀"(%x: i32) -> i32 { return %x : i32 }\n' });
    await ui.typeAtEnd("program", 'func.func @"é😀"() -> i32 { return %nothing : i32 }');
    assert.equal(await ui.text("#program .cm-lintRange-error"), "%nothing");
    assert.match(await ui.text("#problem"), /Line 2.*undefined/);
    await ui.after(() => ui.press("Control+z"));

    await ui.load({ ...example("matmul"), steps: "tile %i 8\n" });
    await ui.typeAtEnd("steps", "unr");
    assert.match(await ui.text("#problem"), /Step 2.*unknown step/);
    assert.match(await ui.text("#result h2"), /tile %i 8/, "the finished steps are still shown");
    const accept = async (label) => {
      await ui.find(".cm-tooltip-autocomplete li[aria-selected]", label);
      // CodeMirror ignores keys for a moment after the list has opened.
      await new Promise((resolve) => setTimeout(resolve, 120));
      await ui.after(() => ui.press("Enter"));
    };
    await accept("unroll");
    await ui.find(".cm-completionLabel", "%i_tile");
    assert.deepEqual((await ui.texts(".cm-completionLabel")).slice(0, 4), ["%i_tile", "%i", "%j", "%k"]);
    await accept("%i_tile");
    await ui.typeAtEnd("steps", " 2; --affine-loop-norm");
    await accept("--affine-loop-normalize");
    await ui.page.keyboard.type("=");
    await accept("promote-single-iter");
    assert.equal(await ui.editor("steps"), "tile %i 8\nunroll %i_tile 2; --affine-loop-normalize=promote-single-iter");
    assert.equal(await ui.text("#problem"), "");
  });

  test("a loop offers steps, help applies, and the scheduler writes a script", async (t) => {
    const ui = await start(t);
    await ui.click("#program .loop", "%j");
    await ui.find(".offer");
    assert.match(await ui.text(".offer.illegal"),
      /permute %j,%i✗ illegalit would reverse a flow dependence/);
    await ui.choose(".offer.legal .choice", "skew %j %i 1");
    assert.equal(await ui.editor("steps"), "skew %j %i 1\ntile %i,%j 4,4\n", "it goes before the refused step");
    await ui.click("#loops button", "%j_tile");
    await ui.choose(".offer.legal .choice", "unroll %j_tile 2");
    assert.match(await ui.editor("steps"), /4,4\nunroll %j_tile 2\n$/);
    await ui.page.evaluate(() => [...document.querySelectorAll("#result .value")]
      .findLast((value) => value.textContent === "%i_tile").click());
    await ui.click("#result .inspector button", "Steps");
    await ui.find(".offer", "reverse %i_tile");
    await ui.press("Escape");

    await ui.load({ ...example("product"), steps: "// mine\nreverse %i" });
    await ui.choose("#schedule");
    assert.match(await ui.editor("steps"), /^\/\/ mine\nreverse %i\n[^]*vectorize %j \d+ +\/\/ it runs along/);
    assert.equal(await ui.text("#problem"), "");
    await ui.load({ ...example("product"), steps: "tile %i,%j 4,8; permute %k,%i,%j; vectorize %j 8; unroll %i full" });
    await ui.typeAtEnd("program", " ");
    assert.match(await ui.text("#result .tab"), /Iteration space/, "large pictures follow the edit");
    await ui.load(example("collatz"));
    await ui.click("#schedule");
    await ui.find("dialog", "no steps to add");
    await ui.press("Escape");

    const loop = (body) => `func.func @f(%A: memref<64xi32>, %n: index) {\n  ${body}\n  return\n}\n`;
    const copy = (to) => `{\n%x = affine.load %A[%i] : memref<64xi32>\naffine.store %x, %A[%i + ${to}] : memref<64xi32> }`;
    for (const [work, id, expected] of [
      [{ ...example("sweeps"), steps: "fuse %i %j // why" }, "steps", /^fuse %i %j shift \/\/ why$/],
      [{ ...example("stencil"), steps: "@stencil: tile %i,%j 4,4" }, "steps", /^@stencil: skew .*\n@stencil: tile/],
      [{ ...example("scratch"), steps: "hoist %buf" }, "steps", /^independent %buf %i\nhoist %buf$/],
      [{ ...example("temporaries"), steps: "tile %sums 4" }, "steps", /^--convert-elementwise-to-linalg\ntile/],
      [{ program: loop(`affine.for %i = 0 to 32 ${copy(4)}`), steps: "vectorize %i 8" }, "steps", /^vectorize %i 4$/],
      [{ program: loop("affine.for %i = 0 to %n + 1 {}") }, "program", /to affine_map<.*\[%n\] \{\}/],
      [{ program: 'func.func @f(%t: tensor<4xi32>) {\n"my.use"(%t) : (tensor<4xi32>) -> ()\nreturn }',
        steps: "--one-shot-bufferize=cache=false" }, "steps", /="cache=false allow-unknown-ops"$/],
    ]) {
      await ui.load(work, { tab: id === "steps" ? "stages" : "output" });
      await ui.choose("#result button.help");
      assert.match(await ui.editor(id), expected);
      assert.equal(await ui.text("#problem"), "");
    }
    await ui.load({ ...example("product"), steps: "unroll %k 2", flags: "--check --max-steps 100" }, { tab: "output" });
    await ui.choose("#result button.help");
    assert.match(await ui.page.$eval("#flags", (input) => input.value), /100 --max-steps \d+$/);
  });

  test("edits survive a reload, other work and another tab, and a link holds them", async (t) => {
    const ui = await start(t);
    await ui.typeAtEnd("program", "// first");
    await ui.choose("#tabs button", "Run");
    await ui.page.reload();
    await ui.settle();
    assert.match(await ui.editor("program"), /\/\/ first$/);
    assert.equal(await ui.text("#tabs [aria-current]"), "Run");

    // A new tab goes on from the latest edits. Neither overwrites what the other writes then.
    const other = await new Playground(await session.open(ui.url)).settle();
    await other.typeAtEnd("program", " B");
    await ui.page.bringToFront();
    await ui.typeAtEnd("program", " A");
    await ui.click("#lessons");
    await ui.click("dialog .choice", "4. Dependences");
    await ui.click("#page a", "loop transforms");
    await ui.find("#page h1", "Loop");
    await ui.click("#back");
    await ui.until(() => document.querySelector("#page h1").textContent.startsWith("4.") &&
      document.querySelector("#page").scrollTop > 0);
    await ui.click("#link");
    await ui.find("dialog input");
    const link = await ui.page.$eval("dialog input", (input) => input.value);
    await ui.press("Escape");
    await ui.click("#examples");
    await ui.choose("dialog .choice", "matmul");
    assert.match(await ui.text("#notices"), /kept/);
    for (const [row, ending] of [[1, "first A"], [2, "first B"]]) {
      await ui.click("#open");
      await ui.choose(`.draft:nth-of-type(${row}) .choice`);
      assert.ok((await ui.editor("program")).endsWith(ending));
    }
    await answerWith(ui, true);
    await ui.click("#open");
    await ui.click(".draft .delete");
    assert.equal(await ui.page.evaluate(() => localStorage.length), 1);

    await other.page.bringToFront();
    await other.page.goto("about:blank");
    await other.page.goto(link);
    await other.find("#page h1", "Dependences");
    await other.settle();
    assert.match(await other.editor("program"), /first A$/);
    assert.equal(await other.editor("steps"), "tile %i,%j 4,4\n");
    assert.equal(await other.text("#tabs [aria-current]"), "Run");
    await other.typeAtEnd("program", "!");
    await other.page.reload();
    await other.settle();
    assert.match(await other.editor("program"), /first A!$/, "the link does not come back");
  });

  test("where storage is full, damaged or blocked, it asks before it drops edits", async (t) => {
    const ui = await start(t);
    await ui.page.evaluate(() => {
      localStorage.setItem("minir draft a", "{");
      localStorage.setItem("minir draft b", '{"work": {"name": 7, "steps": null}}');
      for (let size = 1 << 22, key = 0; size > 0; ++key)
        try {
          localStorage.setItem(key, "x".repeat(size));
        } catch {
          size >>= 1;
        }
    });
    await ui.typeAtEnd("program", "// mine");
    await ui.find("#unkept:not([hidden])");
    await answerWith(ui, false);
    await ui.goTo({ work: example("mean") });
    await ui.until(() => window.questions.length === 1);
    assert.match(await ui.editor("program"), /mine$/);
    await ui.page.evaluate(() => {
      for (const name of ["localStorage", "sessionStorage"])
        Object.defineProperty(window, name, { get: () => JSON.parse("blocked") });
    });
    await answerWith(ui, true);
    await ui.click("#open");
    await ui.choose("dialog .choice", "empty");
    assert.equal(await ui.page.evaluate(() => window.questions.length), 1);
    assert.equal(await ui.editor("program"), "");
  });

  test("files open and save, and their text stays text", async (t) => {
    const ui = await start(t), folder = mkdtempSync(join(tmpdir(), "minir-"));
    t.after(() => rmSync(folder, { recursive: true }));
    const upload = async (files) => {
      for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
      await (await ui.page.$("#file")).uploadFile(...Object.keys(files).map((name) => join(folder, name)));
    };
    await ui.page.evaluate(() => {
      URL.createObjectURL = (blob) => (window.blob = blob) && "";
      HTMLAnchorElement.prototype.click = async function () {
        window.saved = [this.download, await window.blob.text()];
      };
    });
    const save = async (what) => {
      await ui.page.evaluate(() => (window.saved = null));
      await ui.click("#save");
      await ui.click("dialog .choice", what);
      await ui.until(() => window.saved !== null);
      return ui.page.evaluate(() => window.saved);
    };
    const program = `// Größe\n${example("mean").program}`.trimEnd();
    await ui.after(() => upload({
      "-my mean.txt": `\uFEFF${program.replaceAll("\n", "\r\n")}`, "a.steps": "unroll %i 2\r\n" }));
    assert.match(await ui.text("#result .verdict.same"), /the same/);
    assert.deepEqual(await save("The program"), ["_my mean.txt.mlir", program]);
    assert.equal((await save("The steps"))[1], "unroll %i 2\n");
    assert.match((await save("after the steps"))[1], /step 2/);
    assert.match((await save("as C"))[1], /int32_t mean\(/);

    await upload({ "huge.mlir": " ".repeat(17 << 20) });
    await ui.find("dialog", "16 MiB");
    await ui.press("Escape");
    await ui.after(() => upload({ "binary.mlir": Buffer.from([0x4d, 0x4c, 0xef, 0x52, 0, 0xff]) }));
    assert.match(await ui.text("#problem"), /Line 1/);

    const markup = "</script><img src=x onerror=window.pwned=1><b class=pwned>";
    const hostile = {
      name: `../${markup}`, steps: `unroll %i 2 // ${markup}\n${markup}`, flags: `--check '--arg=${markup}'`,
      commands: `cat '${markup}'\nminir show deps '${markup}'\nminir opt examples/mean.mlir -o '<b class=pwned>.mlir'`,
      program: example("stencil").program.replace("@stencil", `@"${markup}"`).replace("return", `"${markup}.op"() : () -> ()\nreturn`),
    };
    for (const tab of ["stages", "output", "show", "run", "terminal", markup])
      for (const work of [hostile, { ...hostile, steps: "", flags: "" }]) {
        await ui.load(work, { tab, page: markup, part: markup, stage: 0.5 });
        assert.equal(await ui.page.evaluate(() => window.pwned ?? document.querySelector(".pwned")), null);
        assert.ok((await ui.text("#result")).includes("<b class=pwned>"));
      }
    await ui.after(() => ui.goTo({ work: [], view: null }));
    for (const [fragment, reason] of [
      [fragmentOf({ work: example("mean") }).slice(0, -9), "cut short"], ["%", "cut short"],
      [fragmentOf({ work: { program: " ".repeat(17 << 20) } }), "16 MiB"],
    ]) {
      await ui.page.evaluate((fragment) => (location.hash = fragment), fragment);
      await ui.find("dialog", reason);
      await ui.press("Escape");
      await ui.until(() => !document.querySelector("dialog"));
    }
  });

  test("it outlives a runaway program, a lack of memory, deep nesting and a crash", async (t) => {
    const ui = await start(t);
    await ui.load({ program: FOREVER }, { tab: "run" }, "busy");
    await ui.until(() => getComputedStyle(document.querySelector("#stop")).visibility === "visible");
    await ui.choose("#stop", "", "stopped");
    await ui.choose("#again", "", "busy");
    await ui.page.focus("#program .cm-content");
    await ui.after(() => ui.page.keyboard.type("!"));
    assert.match(await ui.text("#result pre"), /error/, "an edit ends the run too");

    const run = async (program, flags = "") => {
      await ui.load({ program, flags }, { tab: "run" });
      return ui.text("#result pre");
    };
    const allocate = (size) => `func.func @main() -> i8 {
      %m = memref.alloc() : memref<${size}xi8>
      %one = arith.constant 1 : i8
      affine.store %one, %m[${size - 1}] : memref<${size}xi8>
      %x = affine.load %m[${size - 1}] : memref<${size}xi8>
      return %x : i8 }`;
    assert.match(await run(allocate(2 ** 32 + 8), "--max-heap 8G"), /no more memory/);
    assert.match(await run(allocate(2e9)), /no more memory/);
    assert.equal(await run(allocate(2e8)), "1\n");
    assert.match(await run("func.func @main() {\n call @main() : () -> ()\n return }"), /10000/);
    const nest = (depth) =>
      `func.func @main() {\n${"scf.execute_region {\n".repeat(depth)}${"scf.yield }\n".repeat(depth)}return }`;
    // The browser's stack may end before minir's limit on nesting does.
    await ui.goTo({ work: { program: nest(5000) } });
    await ui.until(() => /1000|stack/.test(document.querySelector("#result").textContent));
    await ui.load({ program: nest(200), steps: "--canonicalize", flags: "--check" });
    assert.match(await ui.text("#result .verdict.same"), /the same/);

    await ui.load({ program: `// ${"x".repeat(1e6)}\n${allocate(8)}`, steps: `--cse${" ".repeat(1e6)}!` });
    assert.match(await ui.text("#problem"), /Step 1/);

    // The worker is handed a job that it cannot do.
    await ui.page.evaluate(() => {
      const { postMessage } = Worker.prototype;
      Worker.prototype.postMessage = function () {
        Worker.prototype.postMessage = postMessage;
        this.postMessage({ files: null });
      };
    });
    await ui.load(example("mean"), {}, "stopped");
    assert.match(await ui.text("#result"), /crashed/);
    await ui.choose("#again");
    assert.match(await ui.text("#result"), /func.func @mean/);

    const fetched = await ui.page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
    assert.deepEqual(fetched.filter((name) => !name.startsWith(ui.url) && !/^(data|blob):/.test(name)), []);
  });

  test("it works by keyboard alone, at a phone's width", async (t) => {
    const ui = await start(t, { width: 360, height: 740 });
    const tabTo = async (selector, text = "") => {
      const isThere = (selector, text) =>
        document.activeElement.matches(selector) && document.activeElement.textContent.includes(text);
      for (let presses = 0; !(await ui.page.evaluate(isThere, selector, text)); ++presses) {
        assert.ok(presses < 40, `Tab does not reach ${selector}`);
        await ui.press("Tab");
      }
    };
    const assertFits = async () => assert.ok(await ui.page.evaluate(() =>
      [document.documentElement, ...document.querySelectorAll("dialog .content")]
        .every((each) => each.scrollWidth <= each.clientWidth)));
    await tabTo("#lessons");
    await ui.press("Enter", "ArrowDown", "ArrowDown", "ArrowDown", "ArrowDown", "Enter");
    await ui.find("#page h1", "Dependences");
    await tabTo("#page button", "tile %i,%j 4,4");
    await ui.after(() => ui.press("Enter"));
    await assertFits();
    await tabTo("#loops button", "%i");
    await ui.press("Enter");
    await ui.find(".offer");
    await assertFits();
    await ui.after(() => ui.press("Enter"));
    assert.equal(await ui.editor("steps"), "tile %i 4\ntile %i,%j 4,4\n");
    await tabTo("#steps .cm-content");
    await ui.after(() => ui.press("Control+z"));
    await tabTo("#problem .help");
    await ui.after(() => ui.press("Enter"));
    assert.match(await ui.editor("steps"), /^skew/);
    for (const tab of ["Output", "Analyses", "Run", "Terminal"]) {
      await tabTo("#tabs button", tab);
      await ui.after(() => ui.press("Enter"));
      await assertFits();
    }
  });
});
