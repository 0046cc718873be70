// What a reader does with each page, and has to see. `run` defines `expected`.

function same(actual, wanted, what = "") {
  const [a, b] = [actual, wanted].map((each) => JSON.stringify(each));
  if (a !== b) throw new Error(`${what} got ${a}, wanted ${b}`);
}
function holds(text, part) {
  if (!text.includes(part)) throw new Error(`no ${JSON.stringify(part)} in ${JSON.stringify(text)}`);
}

class Page {
  constructor(name) { this.document = document.getElementById(name).contentDocument; }
  all(selector) { return [...this.document.querySelectorAll(selector)]; }
  texts(selector) { return this.all(selector).map((each) => each.textContent); }
  text(selector) { return this.texts(selector).join("|"); }
  find(selector, text) { return this.all(selector).find((each) => each.textContent === text); }
  press(key) { this.document.dispatchEvent(new KeyboardEvent("keydown", { key })); }
  sourceLines(selector) { return this.texts(`${selector} .number`).map(Number); }
}

const checks = {
  "refused: the refusal and its witness stand at their lines"(page) {
    holds(page.text(".card.error"), "cannot tile (illegal)");
    same(page.sourceLines(".row:has(.inline.error)"), [3, 5, 8]);
    same(page.texts(".skipped code"), ["unroll %j 2"]);
  },
  "refused: the picture shows what --force would reverse"(page) {
    same(page.texts("figcaption"), ["Before", "What --force would do"]);
    same(page.all("figure").map((each) => each.querySelectorAll(".reversed").length), [0, 12]);
  },
  "different: the verdict, the changed lines and the tiles are shown"(page) {
    holds(page.text("h2 .different"), "DIFFERENT");
    holds(page.text(".card.error"), "@stencil is DIFFERENT in");
    same(page.sourceLines('.changed [data-side="0"]'), [3, 4]);
    holds(page.text('.changed [data-side="1"]'), "%j_tile");
    holds(page.text('.row:has(.inline.remark) [data-side="1"]'), "affine.for %i =");
    same(page.all(".tile").length, 6);
  },
  "cached: idle passes are folded, and the arrow keys reach them"(page) {
    same(page.texts("nav details:not([open]) code"), ["--cse", "--canonicalize"]);
    holds(page.text(".verdict.same"), "tested, not proved");
    page.press("ArrowLeft");
    same(page.text("h2 code, nav details[open] [aria-current] code"), "--canonicalize|--canonicalize");
    page.press("ArrowRight");
  },
  "cached: the bars are as long as the misses are many"(page) {
    const misses = page.texts(".bar b").map((text) => +text.replaceAll(",", ""));
    const lengths = page.all(".bar .parts").map((bar) =>
      [...bar.children].reduce((sum, part) => sum + part.getBoundingClientRect().width, 0));
    same(misses.length, 2);
    same(misses[1] * 10 < misses[0], true, "tiling saves misses:");
    same(Math.abs(lengths[1] / lengths[0] - misses[1] / misses[0]) < 0.005, true, "in proportion:");
  },
  "copies: a copy links its definition, write and read"(page) {
    holds(page.text(".card .text"), "copy of %t");
    const reached = page.all(".card .link").slice(1).map((link) => {
      link.click();
      return page.text(".target code").match(/\w+\.\w+/)[0];
    });
    same(reached, ["func.func", "tensor.insert", "tensor.extract"]);
  },
  "slices: a click marks the definition and the uses, and Escape clears them"(page) {
    page.find(".value", "%one").click();
    same(page.sourceLines('.cell[data-role="definition"]'), [4]);
    same(page.sourceLines('.cell[data-role="use"]'), [6, 14]);
    holds(page.text("#inspector"), "%one : i32");
    page.press("Escape");
    same(page.all(".listing [data-role], #inspector:not([hidden])").length, 0);
  },
  "slices: they are those of `minir slice`"(page) {
    for (const [value, slices] of Object.entries(expected.slices)) {
      page.find(".value", value).click();
      const [own] = page.sourceLines('.cell[data-role="definition"]');
      for (const [way, wanted] of Object.entries(slices)) {
        const role = page.all(`.role[data-role="${way}"]`)[0];
        const reached = Array.from({ length: parseInt(role.lastChild.textContent) }, () => {
          role.click();
          return page.sourceLines(".target")[0];
        });
        same(reached.filter(Boolean), wanted.filter((line) => line !== own).sort((a, b) => a - b),
          `${way} from ${value}:`);
      }
    }
  },
  "awkward: names, strings and comments stay text"(page) {
    holds(page.text("h1"), expected.name);
    holds(page.document.title, expected.name);
    holds(page.text(".listing"), '{note = "</script><!-- %x \\C3\\A9"}');
    holds(page.text(".card.refusal"), `// </script><img src=x> "déjà vu" & 'q' \\ {{data}} @page@`);
    holds(page.text("svg text"), `@"</script><img src=x> '\\C3\\A9' \\22q\\22"`);
    same([page.all("img").length, page.all("script").length], [0, 2]);
  },
  "awkward: the page refers to nothing outside itself"(page) {
    same(page.all("[src], [href]").length, 0);
    same(page.document.defaultView.performance.getEntriesByType("resource").length, 0);
  },
  "large: only the rows in view are made, yet a slice covers all"(page) {
    same(page.text("h2 .removed"), "−10,001");
    page.find('[data-side="0"] .value', "%v1").click();
    holds(page.text('.role[data-role="forward"]'), "10,000 lines");
    same(page.all(".row").length < 1000, true, "few rows:");
  },
  "repeated: among thousands of equal lines, only those that changed are marked"(page) {
    same(page.texts("h2 .removed, h2 .added"), ["−500", "+1,500"]);
  },
  "large: unchanged lines are folded, and open on a click"(page) {
    page.press("ArrowRight");
    const [fold] = page.all(".folded .fold");
    holds(fold.textContent, "5,00");
    same(page.all("figure").length, 0, "unrolling keeps the order:");
    fold.click();
    same(page.all(".row")[0].offsetHeight > 0, true, "the first row shows:");
  },
};

window.onload = () => {
  document.querySelector("pre").textContent = Object.entries(checks).map(([title, check]) => {
    try {
      check(new Page(title.split(":")[0]));
      return `ok      ${title}`;
    } catch (error) {
      return `FAILED  ${title}: ${error.message}`;
    }
  }).join("\n");
};
