// The playground: its state, and the controls that change it. Each change gives up the work on the
// one before, keeps the state, and asks minir again.

import { examples } from "built:contents";
import { button, element } from "../html/elements.js";
import { CommandLines, jobFor } from "./commands.js";
import {
  choice, download, showDialog, showExamples, showLessons, showLink, showOpen,
} from "./dialogs.js";
import { Keeper } from "./drafts.js";
import { Engine, fetchPacked, PAUSE_MS, sleep } from "./engine.js";
import { field, part } from "./parts.js";
import { Reader } from "./reader.js";
import { Results } from "./results.js";
import { fromFragment, MOST_BYTES, stateFrom, toFragment, TOO_LARGE } from "./state.js";
import { Workbench } from "./workbench.js";
/** @import { Draft } from "./drafts.js" */
/** @import { State, View, Work } from "./state.js" */

/** A program this long is looked at only in a pause of the typing. */
const LONG_PROGRAM = 100_000;
/** What each checkbox adds to the flags. */
const SWITCHES = { check: "--check", cache: "--cache 1K,16,64", force: "--force" };

const module = WebAssembly.compileStreaming(fetchPacked("minir.bin", "application/wasm"));
const quick = new Engine(module), slow = new Engine(module);
const lines = quick.run({ files: new Map(), requests: [["catalog"]] })
  .then(({ answers }) => new CommandLines(answers[0]));

const keeper = new Keeper();
let state = keeper.restore() ??
  stateFrom({ work: { ...example("examples/stencil.mlir"), steps: "tile %i,%j 4,4\n" } });
let running = new AbortController();

const workbench = new Workbench(quick, lines, () => state.work, edit);
const results = lines.then((lines) => new Results(part("result"), {
  lines, quick, slow,
  view: () => state.view,
  onChoose(change) {
    state.view = { ...state.view, ...change };
    keep();
  },
  actionFor: (help) => workbench.actionFor(help),
  buttonForLoop: (name, line) => workbench.buttonForLoop(name, line),
  onOpen: (name, program) => open(stateFrom({ work: { name, program } })),
  onProgress: (activity) => setStatus("running", activity),
}));
const reader = new Reader(part("page"), read, async (line, earlier) => {
  if (open((await lines).stateFor(line, earlier))) part("results").scrollIntoView({ block: "nearest" });
});

/** With its script, if it has one. @param {string} name @returns {Partial<Work>} */
function example(name) {
  const files = new Map(examples);
  return { name, program: files.get(name), steps: files.get(name.replace(/mlir$/, "steps")) };
}

/** @param {"busy" | "running" | "done" | "stopped"} status @param {string} [text] */
function setStatus(status, text = "") {
  document.body.dataset.status = status;
  part("status").textContent = text;
}

/** @returns {boolean} Whether the edits are safe. */
function keep() {
  return (part("unkept").hidden = keeper.keep(state));
}

/** @param {string} text */
function tell(text) {
  const notice = element("p", text);
  part("notices").replaceChildren(notice);
  setTimeout(() => notice.remove(), 6000);
}

async function refresh() {
  running.abort();
  const { signal } = (running = new AbortController());
  workbench.forget(signal);
  setStatus("busy", "Working");
  try {
    if (state.work.program.length > LONG_PROGRAM) await sleep(PAUSE_MS);
    signal.throwIfAborted();
    keep();
    showControls(await lines);
    signal.throwIfAborted();
    const wellFormed = await workbench.inspect();
    // The editors are marked while minir works on the view.
    await Promise.all([
      (await results).show(state, wellFormed, signal), sleep(0).then(() => workbench.showFindings())]);
    signal.throwIfAborted();
    setStatus("done");
  } catch (fault) {
    if (signal.aborted) return;
    setStatus("stopped", "Failed");
    part("result").replaceChildren(element("p.failure", await lines.then(
      () => `minir has crashed, perhaps for want of memory or stack (${fault}). Your text is safe.`,
      () => `minir did not load (${fault}). It needs WebAssembly, and a web server.`)));
  }
}

/** @param {Partial<Work>} change */
function edit(change) {
  state = { ...state, work: { ...state.work, ...change } };
  if (change.flags === undefined) keeper.isEdited = true;
  if (change.steps !== undefined) state.view = { ...state.view, stage: -1 };
  refresh();
}

/** @param {Partial<View>} change */
function look(change) {
  state = { ...state, view: { ...state.view, ...change } };
  part("result").replaceChildren();
  refresh();
}

/** @param {string} page "" closes the pane. */
async function read(page) {
  state = { ...state, view: { ...state.view, page } };
  part("lesson").hidden = !page;
  keep();
  if (page) await reader.show(page);
}

/** Puts other work in the editors. The lesson stays open, unless `next` has one.
 * @param {State} next @param {Draft} [draft] @returns {boolean} False if the user has said no. */
function open(next, draft) {
  const { name } = state.work, isSafe = keep();
  if (!isSafe && !confirm(`Your edits to ${name} could not be kept in this browser. Drop them?`))
    return false;
  if (isSafe && keeper.isEdited) tell(`Your edits to ${name} are kept under “Open”.`);
  keeper.begin(draft);
  state = { work: next.work, view: { ...next.view, page: state.view.page } };
  if (next.view.page) read(next.view.page);
  showWork();
  return true;
}

function showWork() {
  const { name, program, steps, commands } = state.work;
  document.title = `${name.split("/").at(-1)} – minir playground`;
  part("name").textContent = name;
  workbench.program.open(program);
  workbench.steps.open(steps);
  field("commands").value = commands;
  field("commands").placeholder = `minir emit ${name}`;
  for (const id of ["loops", "problem"]) part(id).replaceChildren();
  look({});
}

/** @param {CommandLines} lines */
function showControls(lines) {
  const { work: { flags }, view } = state;
  if (field("flags").value !== flags) field("flags").value = flags;
  for (const name of Object.keys(SWITCHES)) field(name).checked = lines.has(flags, name);
  const tabs = [...part("tabs").querySelectorAll("button")];
  const current = tabs.find(({ value }) => value === view.tab) ?? tabs[0];
  for (const tab of tabs) tab.ariaCurrent = tab === current ? "true" : null;
  part("topics").hidden = view.tab !== "show";
  part("terminal").hidden = view.tab !== "terminal";
  if (part("topics").childElementCount === 0)
    part("topics").append(...lines.catalog.topics.map(({ name, summary }) =>
      Object.assign(button("chip", () => look({ topic: name }), name), { title: summary })));
  for (const chip of part("topics").children)
    chip.ariaCurrent = chip.textContent === view.topic ? "true" : null;
}

async function openLink() {
  const fragment = location.hash.slice(1);
  if (!fragment) return;
  // Left in the address, it would take the place of later edits at each reload.
  history.replaceState(null, "", location.pathname + location.search);
  try {
    open(await fromFragment(fragment));
  } catch (fault) {
    showDialog("Link", element("p", `This link cannot be opened: ${/** @type {Error} */ (fault).message}.`));
  }
}

/** A script that comes alone is for the program that is open. @param {File[]} files */
async function openFiles(files) {
  const script = files.find(({ name }) => name.endsWith(".steps"));
  const program = files.find((file) => file !== script);
  try {
    if (files.some(({ size }) => size > MOST_BYTES)) throw new Error(TOO_LARGE);
    const steps = await script?.text();
    const rest = program ? { name: program.name, program: await program.text() } : state.work;
    if (files.length > 0) open(stateFrom({ work: { ...rest, steps } }));
  } catch (fault) {
    showDialog("Open", element("p", `The file cannot be opened: ${/** @type {Error} */ (fault).message}.`));
  }
}

function showSave() {
  const { work } = state, stem = work.name.replace(/^.*\/|\.mlir$/g, "");
  /** @param {string} name @param {string} what @param {(name: string) => void} save */
  const row = (name, what, save) => choice(() => save(name), element("b", what), element("small", name));
  /** @param {string} command @returns {(name: string) => void} */
  const outputOf = (command) => async (name) => {
    const words = (await lines).wordsFor([command], work, ["check", "cache"]);
    const box = element("pre", "Working…"), dialog = showDialog("Save", box);
    const closing = new AbortController();
    dialog.addEventListener("close", () => closing.abort());
    try {
      const { answers, written } = await quick.run(jobFor(work, [...words, "-o", "out"]), closing.signal);
      const text = written.get("out");
      box.textContent = answers[0].text;
      if (text === undefined) return;
      dialog.close();
      download(name, text);
    } catch (fault) {
      box.textContent = `${fault}`;
    }
  };
  showDialog("Save",
    row(`${stem}.mlir`, "The program", (name) => download(name, work.program)),
    row(`${stem}.steps`, "The steps", (name) => download(name, work.steps)),
    row(`${stem}.out.mlir`, "The program after the steps", outputOf("opt")),
    row(`${stem}.c`, "The same as C", outputOf("emit")));
}

part("lessons").onclick = () => showLessons((page) => {
  read(page);
  part("page").focus();
});
part("examples").onclick = () => showExamples((name) => open(stateFrom({ work: example(name) })));
part("open").onclick = () => showOpen(() => field("file").click(), () => open(stateFrom({})),
  (draft) => open(stateFrom(draft), draft));
part("save").onclick = showSave;
part("link").onclick = async () => showLink(new URL(`#${await toFragment(state)}`, location.href).href);
part("close-lesson").onclick = () => read("");
part("schedule").onclick = () => workbench.schedule();
part("again").onclick = refresh;
part("stop").onclick = () => {
  running.abort();
  setStatus("stopped", "Stopped");
  part("again").focus();
};
for (const tab of part("tabs").querySelectorAll("button")) tab.onclick = () => look({ tab: tab.value });
for (const [name, flag] of Object.entries(SWITCHES))
  field(name).onchange = async () => {
    const { checked } = field(name), others = (await lines).without(state.work.flags, name);
    edit({ flags: checked ? `${others} ${flag}`.trim() : others });
  };
field("flags").oninput = () => edit({ flags: field("flags").value });
field("commands").oninput = () => edit({ commands: field("commands").value });
field("file").onchange = () => {
  openFiles([...field("file").files ?? []]);
  field("file").value = "";
};
window.onhashchange = openLink;
window.onbeforeunload = (event) => {
  if (!keep()) event.preventDefault();
};
document.onvisibilitychange = keep;

read(state.view.page);
showWork();
openLink();
