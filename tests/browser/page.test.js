// What a reader does with the page of `opt --html`, and has to see.
import { deepEqual, equal, match, ok } from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { inEachBrowser } from "./browsers.js";
import { inProject, minir, Reader, temporaryFile, writePage } from "./pages.js";

const PHONE = { width: 375, height: 700 };
const AWKWARD_NAME = `é "q" 'q' <b>&amp; <!--<script>.mlir`;
const BUFFERIZE = "--one-shot-bufferize=bufferize-function-boundaries";
const example = (name) => inProject(`examples/${name}.mlir`);
const input = (name) => inProject(`tests/browser/${name}.mlir`);
const holds = (text, part) => ok(text.includes(part), `no ${part} in ${text}`);

/** Over 10,000 ops in one chain, every other of which --canonicalize removes. */
function largeProgram() {
  const lines = ["func.func @chain(%v0: i32) -> i32 {", "%zero = arith.constant 0 : i32"];
  for (let n = 0; n < 10_000; n += 2)
    lines.push(`%v${n + 1} = arith.addi %v${n}, %zero : i32`, `%v${n + 2} = arith.muli %v${n + 1}, %v0 : i32`);
  return [...lines, "return %v10000 : i32", "}", readFileSync(example("stencil"))].join("\n");
}

function repeatedProgram() {
  const nest = "affine.for %i = 0 to 8 {\naffine.store %x, %A[%i] : memref<8xf32>\n}\n";
  return `func.func @f(%A: memref<8xf32>, %x: f32) {\n${nest.repeat(500)}return\n}`;
}

const pages = {
  refused: writePage([example("stencil"), "-e", "tile %i,%j 4,4; unroll %j 2"], 1),
  different: writePage([example("stencil"), "-e", "tile %i,%j 4,4", "--force", "--check"], 1),
  measured: writePage([example("transpose"), "--cse", "--canonicalize", "-e", "tile %i,%j 8,8",
    "--check", "--trials=1", "--cache=1K,16,64", "--time"]),
  copies: writePage([input("copies"), BUFFERIZE]),
  slices: writePage([input("slices")]),
  bounds: writePage([input("bounds")]),
  awkward: writePage([temporaryFile(AWKWARD_NAME, readFileSync(input("awkward"))), "--affine-loop-tile=tile-size=2"]),
  repeated: writePage([temporaryFile("repeated.mlir", repeatedProgram()), "--affine-loop-tile=tile-size=2"]),
  large: writePage([temporaryFile("large.mlir", largeProgram()), "--canonicalize", "-e", "unroll %j 2"]),
  copied: writePage([example("matmul"), "-e", "tile %i,%j,%k 8,8,8; unroll %k 2",
    "--affine-loop-invariant-code-motion", "--affine-parallelize"]),
  scripted: writePage([example("stencil"), "--script", temporaryFile("tile.steps", "\n\n\n\ntile %i,%j 4,4")], 1),
  permuted: writePage([example("matmul"), "-e", "permute %k,%j; tile %i,%k,%j 16,16,16"]),
  fused: writePage([example("squares"), "-e", "fuse %i %j"]),
  freed: writePage([example("temporaries"), BUFFERIZE, "--buffer-deallocation-pipeline"]),
};

/** For each value, the source lines of both slices, as `minir slice` gives them. */
const slices = [...new Set(readFileSync(input("slices"), "utf8").match(/%\w+\b(?:#\d)?(?!:\d)/g))].map((value) => {
  const lines = (way) => [...minir(["slice", input("slices"), value, `--${way}`]).matchAll(/\.mlir:(\d+):\d+: /g)]
    .map((found) => Number(found[1])).sort((a, b) => a - b);
  return [value, { backward: lines("backward"), forward: lines("forward") }];
});

inEachBrowser((session) => {
  // An address that differed from the last one only after `#` would not load the page afresh.
  let numVisits = 0;
  const open = async (url, viewport) =>
    new Reader(await session.visit(url.replace(".html", `.html?${++numVisits}`), viewport));

  /** Each message in the listing, after the start of the line above it. */
  const messagesAtOps = (reader) => reader.ask(".inline", (all) => all.map((each) =>
    `${each.parentElement.querySelector("code").textContent.split(/ = |,/)[0]}: ${each.textContent}`));
  /** The place of each point of a picture in the order of execution. */
  const ranksIn = async (reader, figure) => (await reader.texts(`figure:nth-child(${figure}) .point text`)).map(Number);
  /** Of each picture, on the screen. */
  const scales = (reader) => reader.ask("figure svg",
    (all) => all.map((svg) => svg.getBoundingClientRect().width / svg.viewBox.baseVal.width));

  test("a refusal shows what --force would reverse, and its witness stands at its lines", async () => {
    const reader = await open(pages.refused);
    holds(await reader.text(".card.error"), "cannot tile (illegal)");
    deepEqual(await reader.texts(".skipped code"), ["unroll %j 2"]);
    deepEqual(await reader.texts("figcaption"), ["Before", "What --force would do"]);
    deepEqual([await reader.count("figure:first-child .reversed"), await reader.count(".reversed")], [0, 12]);
    await reader.click(".card .link", "line 8");
    deepEqual(await reader.sourceLines(".target"), [8]);
    deepEqual(await reader.sourceLines(".row:has(.inline.error)"), [3, 5, 8]);
  });

  test("a difference shows the verdict, the changed lines and the tiles", async () => {
    const reader = await open(pages.different);
    holds(await reader.text("h2 .different"), "DIFFERENT");
    holds(await reader.text(".card.error"), "@stencil is DIFFERENT in");
    deepEqual(await reader.sourceLines('.changed [data-side="0"]'), [3, 4]);
    holds(await reader.text('.changed [data-side="1"]'), "%j_tile");
    holds(await reader.text('.row:has(.inline.remark) [data-side="1"]'), "affine.for %i =");
    await reader.click(".tab", "Iteration space");
    equal(await reader.count(".tile"), 6);
  });

  test("idle passes are folded, the arrow keys reach them, and the address follows", async () => {
    const reader = await open(pages.measured);
    deepEqual(await reader.texts("nav details:not([open]) code"), ["--cse", "--canonicalize"]);
    holds(await reader.text(".verdict.same"), "tested, not proved");
    await reader.click(".tab", "As C");
    await reader.press("ArrowLeft");
    equal(await reader.text("h2 code, nav details[open] [aria-current] code"), "--canonicalize|--canonicalize");
    equal(await reader.page.evaluate(() => location.hash), "#2/c");
    await reader.page.reload();
    equal(await reader.text('h2 code, [aria-pressed="true"]'), "--canonicalize|As C");
  });

  test("the bars are as long as the misses are many, and the times stand beside them", async () => {
    const reader = await open(pages.measured);
    const misses = (await reader.texts(".misses b")).map((text) => Number(text.replaceAll(",", "")));
    const lengths = await reader.ask(".misses .parts", (bars) => bars.map((bar) =>
      [...bar.children].reduce((sum, part) => sum + part.getBoundingClientRect().width, 0)));
    equal(misses.length, 2);
    ok(misses[1] * 2 < misses[0], "tiling saves misses");
    ok(Math.abs(lengths[1] / lengths[0] - misses[1] / misses[0]) < 0.005, "in proportion");
    match(await reader.text(".time"), /^[\d.]+ .s\|[\d.]+ .s([\d.]+× as fast|within noise)$/);
    const [left, right] = await reader.boxes(".bar.current .parts");
    ok(left.right < right.left && Math.abs(left.top - right.top) < 1, "side by side");
  });

  test("a copy links its definition, write and read", async () => {
    const reader = await open(pages.copies);
    holds(await reader.text(".card .text"), "copy of %t");
    const reached = [];
    for (const part of [2, 3, 4]) {
      await reader.click(`.part-of-card:nth-child(${part}) .link`);
      reached.push((await reader.text(".target code")).match(/\w+\.\w+/)[0]);
    }
    deepEqual(reached, ["func.func", "tensor.insert", "tensor.extract"]);
  });

  test("after tiling and unrolling, a message stands at the copy that it means, once", async () => {
    const reader = await open(`${pages.copied}#3`);
    deepEqual((await messagesAtOps(reader)).map((text) => text.replace(/: .*(hoist|read|written).*/, " $1")),
      ["%c hoist", "%c read", "affine.store %sum written", "%c_1 hoist", "%c_1 read"]);
    deepEqual(await reader.texts(".card .badge"), ["2 times"]);
    await reader.press("ArrowRight");
    deepEqual((await messagesAtOps(reader)).filter((text) => text.includes("made")),
      ["%i_tile", "%j_tile", "%i", "%j"].map((name) => `affine.for ${name}: made ${name} parallel`));
    deepEqual(await reader.texts(".part-of-card:first-child code"),
      ["affine.for %k_tile = 0 to 64 step 8 {", "affine.for %k = %k_tile to %k_tile + 8 step 2 {"]);
  });

  test("a line of a script is not taken for one of the program", async () => {
    const reader = await open(`${pages.scripted}#1/program`);
    holds(await reader.text(".card"), "in this line of the script");
    ok(!(await reader.text(".listing")).includes("script"));
  });

  test("a click marks the definition and the uses, and Escape clears them", async () => {
    const reader = await open(pages.slices);
    await reader.click(".value", "%one");
    deepEqual(await reader.sourceLines('.cell[data-role="definition"]'), [4]);
    deepEqual(await reader.sourceLines('.cell[data-role="use"]'), [6, 14]);
    holds(await reader.text(".inspector"), "%one : i32");
    await reader.press("Escape");
    equal(await reader.count(".listing [data-role], .inspector:not([hidden])"), 0);
  });

  test("keys alone choose a value, and the listing is one stop of the Tab key", async () => {
    const reader = await open(pages.slices);
    await reader.press("/", "Tab");
    equal(await reader.text(":focus"), "%n");
    await reader.press("ArrowRight", "ArrowRight", "ArrowDown", "ArrowDown", "ArrowDown", "ArrowUp", "Enter");
    holds(await reader.text(".inspector"), "%one : i32");
    await reader.press("ArrowLeft", " ");
    holds(await reader.text(".inspector"), "%c1 : index");
    await reader.press("Tab", "Tab", "Enter");
    deepEqual(await reader.sourceLines(".target"), [6]);
    await reader.press("Shift+Tab", "Shift+Tab");
    equal(await reader.text(":focus"), "%r:2");
    await reader.press("Shift+Tab");
    equal(await reader.count("input:focus"), 1);
  });

  test("the slices are those of `minir slice`", async () => {
    const reader = await open(pages.slices);
    for (const [value, wanted] of slices) {
      const shown = await reader.ask(".value", (all, name) => {
        const lineOf = (selector) => Number(document.querySelector(`${selector} .number`).textContent);
        all.find((each) => each.textContent === name).click();
        const [backward, forward] = [...document.querySelectorAll(".role")].slice(2).map((role) =>
          Array.from({ length: parseInt(role.lastChild.textContent) }, () => {
            role.click();
            return lineOf(".target");
          }).filter(Boolean));
        return { own: lineOf('.cell[data-role="definition"]'), backward, forward };
      }, value);
      for (const way of ["backward", "forward"])
        deepEqual(shown[way], wanted[way].filter((line) => line !== shown.own), `${way} from ${value}`);
    }
  });

  test("bounds read as expressions, in C too, and a switch shows the real text", async () => {
    const reader = await open(pages.bounds);
    deepEqual(await reader.texts(".bound"), ["max(%t, 1)", "min(%t + 8, %n)", "(%i - %t) floordiv 2",
      "(-%t + %n, 8)", "%i - 2 >= 0 and -%i + %n - 3 >= 0"]);
    equal(await reader.ask(".bound", ([bound]) => bound.title), "max affine_map<(d0) -> (d0, 1)>(%t)");
    await reader.click(".bound .value", "%n");
    holds(await reader.text(".inspector"), "%n : index");
    await reader.click(".controls label");
    deepEqual(await reader.texts(".cell code"),
      minir(["opt", input("bounds")]).trim().split("\n").map((line) => line.trim()));
    await reader.click(".tab", "As C");
    holds(await reader.text(".cell code"), "i = max(t, 1); i < min(t + 8, n); ++i");
  });

  test("each stage is shown as the C that `minir emit` writes", async () => {
    const reader = await open(`${pages.permuted}#1/c`);
    for (const [side, steps] of [[], ["-e", "permute %k,%j"]].entries())
      deepEqual(await reader.texts(`[data-side="${side}"] code`),
        minir(["emit", example("matmul"), ...steps]).trim().split("\n").map((line) => line.trim()));
    holds(await reader.text(".changed code"), "for (int64_t j = 0; j < 64; ++j) {");
  });

  test("lifetimes are shown before and after buffers are freed", async () => {
    const reader = await open(`${pages.freed}#2`);
    await reader.click(".tab", "Lifetimes");
    match(await reader.text("figure:first-child text"), /%squares[^|]*never.*peak: 3072 bytes/);
    match(await reader.text("figure:last-child text"), /%squares[^|]*after line 5.*peak: 2048 bytes/);
    deepEqual((await scales(reader)).map((scale) => scale > 0.9), [true, true]);
    await reader.press("ArrowLeft", "ArrowLeft");
    deepEqual(await reader.texts(".tab"), ["Program", "As C"]);
  });

  test("a permutation is drawn in the plane that it turns, at a size that can be read", async () => {
    const reader = await open(`${pages.permuted}#1/space`);
    deepEqual([(await ranksIn(reader, 1)).slice(0, 3), (await ranksIn(reader, 2)).slice(0, 3)], [[1, 2, 3], [1, 11, 21]]);
    equal(await reader.ask("figure:last-child .point circle",
      (all) => new Set(all.map((circle) => circle.getAttribute("fill"))).size), 100, "a shade for each rank");
    for (const stage of ["permuted", "tiled"]) {
      ok((await scales(reader)).every((scale) => scale > 0.65), stage);
      ok(await reader.isInView("figure:last-child figcaption"), stage);
      await reader.press("ArrowRight");
    }
  });

  test("a fusion is drawn with a row for each loop", async () => {
    const reader = await open(`${pages.fused}#1/space`);
    deepEqual([(await ranksIn(reader, 1)).slice(0, 3), (await ranksIn(reader, 2)).slice(0, 3)], [[1, 2, 3], [1, 3, 5]]);
    deepEqual((await scales(reader)).map((scale) => scale > 0.9), [true, true]);
  });

  test("on a phone nothing is wider than the window, and a line that stays is shown once", async () => {
    const reader = await open(pages.measured, PHONE);
    ok(await reader.isInView("h2"));
    ok(await reader.ask("[aria-current]", ([link]) => link.getBoundingClientRect().right <= innerWidth + 1));
    const shown = await reader.ask(".cell", (cells) => cells.filter((cell) => cell.offsetWidth > 0)
      .map((cell) => [cell.textContent, cell.offsetWidth]));
    equal(shown.filter(([text]) => text.includes("affine.load")).length, 1);
    ok(shown.every(([, width]) => width > 0.85 * PHONE.width));
    await reader.click(".value", "%j");
    ok(await reader.isInView(".inspector"));
    deepEqual((await reader.boxes('.cell[data-role="use"]')).map((box) => box.height > 0), [true, true]);
    for (const tab of await reader.texts(".tab")) {
      await reader.click(".tab", tab);
      equal(await reader.ask("html", ([html]) => html.scrollWidth - html.clientWidth), 0, tab);
    }
  });

  test("names, strings and comments stay text, and the page refers to nothing outside itself", async () => {
    const reader = await open(pages.awkward);
    holds(await reader.text("h1"), AWKWARD_NAME);
    holds(await reader.page.title(), AWKWARD_NAME);
    holds(await reader.text(".listing"), '{note = "</script><!-- %x \\C3\\A9"}');
    holds(await reader.text(".card.refusal"), `// </script><img src=x> "déjà vu" & 'q' \\ {{data}} @page@`);
    for (const tab of await reader.texts(".tab")) {
      await reader.click(".tab", tab);
      if (tab === "Iteration space")
        holds(await reader.text("svg text"), `@"</script><img src=x> '\\C3\\A9' \\22q\\22"`);
      deepEqual([await reader.count("img, [src], [href]"), await reader.count("script")], [0, 2]);
    }
    equal(await reader.page.evaluate(() => performance.getEntriesByType("resource").length), 0);
  });

  test("among thousands of equal lines, only those that changed are marked", async () => {
    const reader = await open(pages.repeated);
    deepEqual(await reader.texts("h2 .removed, h2 .added"), ["−500", "+1,500"]);
  });

  test("of a large file only the rows in view are made, yet a slice covers all", async () => {
    const reader = await open(pages.large);
    equal(await reader.text("h2 .removed"), "−10,001");
    await reader.click('[data-side="0"] .value', "%v1");
    holds(await reader.text('.role[data-role="forward"]'), "10,000 lines");
    ok(await reader.count(".row") < 1000);
    await reader.press("Escape", "ArrowRight");
    match((await reader.texts(".folded .fold"))[0], /5,00\d unchanged/);
    equal(await reader.count('[name="space"] .dot'), 0, "unrolling keeps the order");
    await reader.click(".folded .fold");
    ok((await reader.boxes('[data-row="0"]'))[0].height > 0);
  });

  test("the search finds rows that are folded or not yet made", async () => {
    const reader = await open(`${pages.large}#2`);
    await reader.press("Control+f");
    await reader.page.keyboard.type("V7776");
    equal(await reader.text("output"), "1 of 2");
    holds(await reader.text(".target"), "%v7776 = arith.muli");
    await reader.press("Enter");
    holds(await reader.text(".target"), "%v7778 = arith.muli %v7776");
    deepEqual(await reader.texts(".target mark"), ["v7776", "v7776"]);
    ok(await reader.isInView(".target"));
    ok(await reader.isInView("input"));
    await reader.press("Shift+Enter", "Tab", "ArrowLeft");
    equal(await reader.text("h2 code, output"), "--canonicalize|3 lines");
    await reader.press("/");
    await reader.page.keyboard.type("%a[%i - 1");
    holds((await reader.texts(".target mark")).join(""), "%A[%i - 1");
    await reader.press("Escape");
    deepEqual([await reader.count("mark"), await reader.count(".target")], [0, 1]);
  });
});
