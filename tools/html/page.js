// The page: a list of the stages, and one stage at a time. page.cpp writes the data.

const MOST_CARDS = 5;
const ROLE_NAMES = {
  definition: "definition", use: "uses", backward: "backward slice", forward: "forward slice",
};
const VERDICT_NAMES = { same: "✓ same", different: "✗ DIFFERENT", unchecked: "not checked" };

const data = JSON.parse(document.getElementById("data").textContent);
const fileName = data.file.split("/").at(-1);
const versions = data.versions.map((version) => new Version(version));
const [nav, main, inspector] = ["nav", "main", "aside"].map((tag) => document.querySelector(tag));
const stages = data.stages.map((stage, index) => {
  const previous = data.stages[index - 1] ?? stage;
  const sides = [...new Set([previous.version, stage.version])].map((at) => versions[at]);
  const rows = alignLines(sides[0].texts, sides.at(-1).texts, sides.map((side) => side.kin));
  const isIdle = index > 0 && sides.length === 1 && stage.messages.length === 0;
  const hasFailed = stage.messages[0]?.kind === "error";
  return { ...stage, index, previous, sides, rows, isIdle, hasFailed };
});
let current = null, listing = null, showsC = false;

/** @typedef {typeof stages[0]} Stage */

/** @param {Stage} stage @returns {(HTMLElement|false)[]} */
function badgesOf({ index, rows, sides, messages, check, hasFailed }) {
  const changed = (side) => rows.filter((row) => row.isChanged && row.lines[side] >= 0).length;
  const refusals = messages.filter((message) => message.kind === "refusal").length;
  const hasChanged = sides.length > 1;
  return [
    index === 0 && element("span", counted(rows.length, "line")),
    hasChanged && element("span.removed", `−${changed(0).toLocaleString("en")}`),
    hasChanged && element("span.added", `+${changed(1).toLocaleString("en")}`),
    index > 0 && !hasChanged && element(hasFailed ? "span.badge.error" : "span",
      hasFailed ? "✗ stopped here" : "no change"),
    refusals > 0 && element("span.badge.refusal", counted(refusals, "refusal")),
    hasChanged && check && element(`span.badge.${check.verdict}`, VERDICT_NAMES[check.verdict]),
  ];
}

function makeNavigation() {
  nav.append(element("h1", element("small", "minir opt"), fileName),
    data.isForced ? element("p.badge.refusal", "--force: legality was not checked") : "");
  let idle = null;
  for (const stage of stages) {
    stage.link = button("stage", () => show(stage), element("code", stage.title),
      element("span.badges", ...badgesOf(stage)));
    idle = stage.isIdle ? idle ?? nav.appendChild(element("details", element("summary"))) : null;
    (idle ?? nav).append(stage.link);
    if (idle) idle.firstChild.textContent = counted(idle.children.length - 1, "idle stage");
  }
  for (const title of data.notRun)
    nav.append(element("div.stage.skipped", element("code", title),
      element("span.badges", "not run")));
  nav.append(element("p.hint", "← and → move between stages. Click a value to see its " +
    "definition, uses and slices. The numbers beside the code are lines of the source."));
}

/** A bar for each stage that changed something, in parts by buffer. */
function makeChart() {
  const measured = stages.filter((stage) => stage.misses && (!stage.isIdle || stage === current));
  if (measured.length === 0) return null;
  const most = Math.max(1, ...measured.map((stage) => stage.misses.total));
  const names = [
    ...new Set(measured.flatMap(({ misses }) => misses.buffers.map(([name]) => name)))];
  const swatch = (name) => `span.part.fill${names.indexOf(name) % 6}`;
  const makeBar = (stage) => {
    const { failure, total, accesses, deeper, buffers } = stage.misses;
    const parts = buffers.map(([name, misses]) => {
      const part = element(swatch(name), misses / most > 0.08 && name);
      part.style.width = `${(100 * misses) / most}%`;
      part.title = `${name}: ${misses.toLocaleString("en")}`;
      return part;
    });
    const rate = `${((100 * total) / (accesses || 1)).toFixed(1)}% of accesses` +
      deeper.map((misses, index) => `; ${misses.toLocaleString("en")} in level ${index + 2}`).join("");
    return button(stage === current ? "bar.current" : "bar", () => show(stage),
      element("code", stage.title),
      element("span.parts", ...parts, failure && `not run: ${failure}`),
      element("b", !failure && total.toLocaleString("en")), element("small", !failure && rate));
  };
  return element("section.chart",
    element("h3", `Cache misses in ${measured[0].misses.function}, with --cache ${data.cache}`),
    ...measured.map(makeBar),
    element("p.key", ...names.slice(0, 12).flatMap((name) => [element(swatch(name)), name])));
}

/** The same for the times of the compiled function. */
function makeTimeChart() {
  const timed = stages.filter((stage) => stage.time && (!stage.isIdle || stage === current));
  if (timed.length === 0) return null;
  const longest = Math.max(1e-9, ...timed.map((stage) => stage.time.seconds));
  const makeBar = (stage) => {
    const { failure, seconds, duration, method, speedUp } = stage.time;
    const part = element("span.part.fill0");
    part.style.width = `${(100 * seconds) / longest}%`;
    const bar = button(stage === current ? "bar.current" : "bar", () => show(stage),
      element("code", stage.title), element("span.parts", failure ? `not run: ${failure}` : part),
      element("b", !failure && duration),
      element("small", !failure && stage.index > 0 && `${speedUp.toFixed(2)}× as fast`));
    return Object.assign(bar, { title: failure || method });
  };
  return element("section.chart.times", element("h3", "Time of the compiled code"),
    ...timed.map(makeBar));
}

/** It stays open, or shut, from one stage to the next. @param {Stage} stage */
function makeC({ version }) {
  const { text, failure } = data.c[version];
  const made = element("details.c", element("summary", element("h3", "As C")),
    failure ? element("p", failure) : element("pre", text));
  return Object.assign(made, { open: showsC, ontoggle: () => (showsC = made.open) });
}

/** A message with a link to each line that it speaks of. */
function makeCard({ kind, parts, help }) {
  const makePart = ({ line, quote, text }) => {
    const place = current.sides[0].lineOf(line);
    const link = button("link", () => listing.reveal(0, place), `line ${line}`);
    link.disabled = place === undefined;
    return element("div.part-of-card", line > 0 ? link : element("span"),
      element("div", element("span.text", text), element("code", quote.trim())));
  };
  return element(`div.card.${kind}`, ...parts.map(makePart),
    help && element("p.help", `help: ${help}`));
}

/** Remarks that need no second line are only shown in the listing, if they have a place there. */
function makeCards({ messages, sides }) {
  const told = messages.filter(({ kind, parts }) =>
    kind !== "remark" || parts.length > 1 || sides[0].lineOf(parts[0].line) === undefined);
  const cards = element("section", ...told.slice(0, MOST_CARDS).map(makeCard));
  const more = button("fold", () => {
    more.remove();
    told.slice(MOST_CARDS).forEach((message) => cards.append(makeCard(message)));
  }, counted(told.length - MOST_CARDS, "more message"));
  if (told.length > MOST_CARDS) cards.append(more);
  return cards;
}

/** @param {Stage} stage */
function makePictures({ index, pictures, previous, sides, hasFailed }) {
  const figure = (caption, picture) => {
    const made = element("figure", element("figcaption", caption));
    made.insertAdjacentHTML("beforeend", data.pictures[picture]);  // Its text has been escaped.
    return made;
  };
  const after = hasFailed && sides.length === 1 ? "What --force would do" : "After";
  const figures = pictures.flatMap((picture, nest) => {
    if (index === 0) return [figure("As written", picture)];
    const before = previous.pictures[nest];
    return picture === before ? [] : [figure("Before", before), figure(after, picture)];
  });
  if (figures.length === 0) return null;
  return Object.assign(element("details", element("summary", element("h3", "Iteration space")),
    element("div.pictures", ...figures)), { open: true });
}

/** Each role is a button that goes to the next of its lines.
 * @param {number} side @param {number} id @param {string} name */
function inspect(side, id, name) {
  const version = current.sides[side], about = version.linesAbout(id), roles = new Map();
  for (const [role, lines] of Object.entries(about))
    for (const line of lines) if (!roles.has(line)) roles.set(line, role);
  listing.select({ side, id, roles });
  const makeRole = ([role, lines]) => {
    let next = 0;
    const made = button("role", () => listing.reveal(side, lines[next++ % lines.length]),
      ROLE_NAMES[role], role !== "definition" && element("b", counted(lines.length, "line")));
    made.dataset.role = role;
    return Object.assign(made, { disabled: lines.length === 0, title: "Go to the next line" });
  };
  inspector.replaceChildren(element("code", element("b", name), ` : ${version.values[id].type}`),
    ...Object.entries(about).map(makeRole), button("link", deselect, "close"));
  inspector.hidden = false;
}

function deselect() {
  inspector.hidden = true;
  listing?.select(null);
}

/** @param {Stage} stage */
function show(stage) {
  deselect();
  listing?.watcher.disconnect();
  current?.link.removeAttribute("aria-current");
  current = stage;
  stage.link.setAttribute("aria-current", "step");
  stage.link.closest("details")?.setAttribute("open", "");
  history.replaceState(null, "", `#${stage.index}`);
  listing = new Listing(stage.sides, stage.rows, stage.messages, inspect);
  const { check } = stage;
  const alone = stage.index > 0 ? "Unchanged" : "Program";
  const heads = stage.sides.length > 1 ? ["Before", "After"] : [alone];
  main.replaceChildren(element("article",
    element("h2", element("code", stage.title), element("span.badges", ...badgesOf(stage))),
    // A difference is an error, and has a card as such.
    check && check.verdict !== "different" && element(`div.card.verdict.${check.verdict}`,
      element("b", "--check: "), check.summary,
      ...check.details.slice(0, MOST_CARDS).map((detail) => element("div", detail))),
    makeCards(stage), makeChart(), makeTimeChart(),
    element("div.heads", ...heads.map((head) => element("h3", head))), listing.element,
    makeC(stage)));
  // Pictures would be far down under a long listing, and push a short one out of sight.
  const pictures = makePictures(stage) ?? "";
  if (stage.rows.length > LONGEST_UNFOLDED || stage.hasFailed)
    main.querySelector(".heads").before(pictures);
  else listing.element.after(pictures);
  window.scrollTo(0, 0);
}

document.title = `${fileName} – minir`;
document.onkeydown = ({ key, altKey, metaKey }) => {
  if (key === "Escape") deselect();
  const next = stages[current.index + { ArrowLeft: -1, ArrowRight: 1 }[key]];
  if (next && !altKey && !metaKey) show(next);
};
const stageInAddress = () => stages[parseInt(location.hash.slice(1))];
window.onhashchange = () => show(stageInAddress() ?? current);
makeNavigation();
show(stageInAddress() ?? stages.find((stage) => stage.hasFailed) ??
  stages.find((stage) => stage.index > 0 && !stage.isIdle) ?? stages[0]);
