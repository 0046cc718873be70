// The left side: the program and its steps, with what minir finds in them, and the edits that a
// click makes to them: a step for a loop, the advice of a `help:` line, the scheduler's script.

import { button, element } from "../html/elements.js";
import { FLAGS_OF_RUNS, jobFor } from "./commands.js";
import { listOffers, showDialog } from "./dialogs.js";
import { Editor, forProgram, forSteps, setLoops } from "./editors.js";
import { BOUND, remedyFor } from "./help.js";
import { rangeAt, STEP, TOKEN } from "./places.js";
import { part } from "./parts.js";
/** @import { Diagnostic } from "@codemirror/lint" */
/** @import { CommandLines } from "./commands.js" */
/** @import { Engine, Inspection, Offers, Place, Problem } from "./engine.js" */
/** @import { Work } from "./state.js" */

const SCRIPT = "script.steps";

export class Workbench {
  /** Of the text as it is; null while that is not known. @type {Inspection | null} */
  #found = null;

  /** @param {Engine} engine @param {Promise<CommandLines>} lines @param {() => Work} work
   * @param {(change: Partial<Work>) => void} onEdit */
  constructor(engine, lines, work, onEdit) {
    this.engine = engine;
    this.lines = lines;
    this.work = work;
    this.onEdit = onEdit;
    /** Aborts when the work changes, or the user says stop. */
    this.signal = new AbortController().signal;
    this.program = new Editor(part("program"), "Program",
      forProgram((name, line) => this.offerSteps(name, line)), (program) => onEdit({ program }));
    this.steps = new Editor(part("steps"), "Steps and passes",
      forSteps(lines.then(({ catalog }) => catalog), (steps) => this.#ask("inspect", [], steps)),
      (steps) => onEdit({ steps }));
  }

  /** @param {string} request @param {string[]} words @returns {Promise<any>} */
  async #ask(request, words, steps = this.work().steps, signal = this.signal) {
    const work = this.work(), flags = (await this.lines).flagsFor("opt", work.flags);
    const job = jobFor(work, [request, work.name, SCRIPT, ...words, ...flags]);
    job.files.set(SCRIPT, steps);
    return (await this.engine.run(job, signal)).answers[0];
  }

  /** The work has changed. @param {AbortSignal} signal Aborts when it changes again. */
  forget(signal) {
    this.#found = null;
    this.signal = signal;
  }

  /** @returns {Promise<string>} The steps before any that is half typed. */
  async inspect() {
    /** @type {Inspection} */
    const found = this.#found = await this.#ask("inspect", []);
    return this.#stepsBefore(found.malformed);
  }

  /** Marks the problems and lists the loops. */
  showFindings() {
    const found = this.#found;
    if (!found) return;
    this.program.view.dispatch({ effects: setLoops.of(found.writtenLoops) });
    this.program.mark(found.problems.flatMap((problem) => [
      ...this.#marksOf(problem, this.program, problem.place, TOKEN),
      ...problem.notes.flatMap((note) => this.#marksOf(
        { ...problem, ...note, isError: false, help: "" }, this.program, note.place, TOKEN)),
    ]));
    this.steps.mark(
      found.problems.flatMap((problem) => this.#marksOf(problem, this.steps, problem.step, STEP)));
    this.#showFirstError(found.problems.find(({ isError }) => isError));

    const hadFocus = part("loops").contains(document.activeElement);
    part("loops").replaceChildren(...found.loops.map(({ name, place }) =>
      button("chip", () => this.offerSteps(name, place?.[0] ?? 0), name)));
    if (hadFocus) part("loops").querySelector("button")?.focus();
  }

  /** @param {Problem} problem @param {Editor} editor @param {Place | null} place
   * @param {RegExp} extent @returns {Diagnostic[]} */
  #marksOf({ isError, message, help }, editor, place, extent) {
    if (!place) return [];
    const apply = this.actionFor(help);
    return [{
      ...rangeAt(editor.text, place, extent),
      severity: isError ? "error" : "info",
      message: help ? `${message}\nhelp: ${help}` : message,
      actions: apply && [{ name: "Apply", apply }],
    }];
  }

  /** @param {Problem | undefined} problem */
  #showFirstError(problem) {
    if (!problem) return part("problem").replaceChildren();
    const { step, place, message, help } = problem, apply = this.actionFor(help);
    const [editor, at] = step ? [this.steps, step] : [this.program, place];
    part("problem").replaceChildren(element("div",
      at && button("place", () => editor.goTo(rangeAt(editor.text, at, TOKEN).from),
        `${step ? "Step" : "Line"} ${at[0]}`),
      message, help && (apply ? button("help", apply, `help: ${help}`) : element("p", `help: ${help}`))));
  }

  /** What a click on a `help:` line does, if anything. It does nothing once the text has changed.
   * @param {string} help @returns {(() => void) | undefined} */
  actionFor(help) {
    const found = this.#found, { steps, flags, bound } = remedyFor(help) ?? {};
    const { step, place, message } = found?.problems.find((each) => each.help === help) ?? {};
    /** @param {() => void} edit */
    const guarded = (edit) => () => found === this.#found && edit();
    if (flags) return guarded(() => this.onEdit({ flags: `${this.work().flags} ${flags}`.trim() }));
    if (bound && place && message?.startsWith("a bound is"))
      return guarded(() => this.program.replace(rangeAt(this.program.text, place, BOUND), bound));
    if (!steps || !step) return undefined;
    return guarded(() => {
      const range = rangeAt(this.steps.text, step, STEP);
      this.steps.replace(range,
        steps(this.steps.text.sliceString(range.from, range.to), place?.[0] ?? 0));
    });
  }

  /** Nothing unless the steps have left such a loop. @param {string} label @param {number} line */
  buttonForLoop(label, line) {
    const loop = this.#found?.loops
      .find(({ name, place }) => name.split("@")[0] === label && place?.[0] === line);
    return loop && button("apply", () => this.offerSteps(loop.name, line), "Steps for this loop");
  }

  /** @param {Place | null} place Null for the end. */
  #stepsBefore(place) {
    const { text } = this.steps;
    return text.sliceString(0, place ? rangeAt(text, place, STEP).from : text.length);
  }

  /** Shows a dialog while minir works out steps to add. They go after those that were taken, and
   * so before one that is refused, for which they may clear the way.
   * @param {string} title
   * @param {(taken: string, add: (steps: string) => void, signal: AbortSignal) =>
   *   Promise<(Node | string)[]>} fill Gives the dialog's content. */
  async #propose(title, fill) {
    const box = element("div", element("p", "Trying…")), closing = new AbortController();
    const dialog = showDialog(title, box), work = this.work();
    dialog.classList.add("aside");
    dialog.addEventListener("close", () => closing.abort());
    try {
      /** @type {Inspection} */
      const { failed } = this.#found ?? await this.#ask("inspect", [], work.steps, closing.signal);
      const taken = this.#stepsBefore(failed), at = taken.length;
      const add = (/** @type {string} */ steps) => {
        dialog.close();
        if (work !== this.work()) return;
        this.steps.replace({ from: at, to: at }, `${/(^|\n)$/.test(taken) ? "" : "\n"}${steps}\n`);
      };
      box.replaceChildren(...await fill(taken, add, closing.signal));
      box.querySelector("button")?.focus();
    } catch (fault) {
      box.replaceChildren(element("p", `${fault}`));
    }
  }

  /** @param {string} name @param {number} line Of the source. */
  offerSteps(name, line) {
    return this.#propose(`Steps for ${name}`, async (taken, add, signal) => {
      /** @type {Offers} */
      const found = await this.#ask("offer", [name, `${line}`], taken, signal);
      if (!found) return [element("p", "There is no such loop after the steps so far.")];
      return [found.loop === name ? "" : element("p", `After the steps so far, it is ${found.loop}.`),
        ...listOffers(found.offers, add)];
    });
  }

  schedule() {
    return this.#propose("Schedule", async (steps, add, signal) => {
      const work = { ...this.work(), steps };
      const opt = (await this.lines).wordsFor(["opt"], work, FLAGS_OF_RUNS);
      const { answers, written } = await this.engine.run(jobFor(work,
        [...opt, "--save-script", "before", "-o", "out"],
        [...opt, "--affine-loop-schedule", "--save-script", "after", "-o", "out"]), signal);
      const [before, after] = ["before", "after"].map((name) => written.get(name)?.split("\n") ?? []);
      const script = after.slice(before.length - 1, -1).join("\n");
      if (script) add(script);
      return [element("p", "The scheduler has no steps to add."), element("pre", answers[1].text)];
    });
  }
}
