// The pane on the right. Each tab runs a command or two, and shows what they print or write.

import { button, element } from "../html/elements.js";
import { showPipeline } from "../html/pipeline.js";
import { FLAGS_OF_RUNS, jobFor, joinWords, splitWords } from "./commands.js";
import { download } from "./dialogs.js";
import { PAUSE_MS, sleep } from "./engine.js";
/** @import { TabName } from "../html/panels.js" */
/** @import { CommandLines } from "./commands.js" */
/** @import { Engine, Printed } from "./engine.js" */
/** @import { State, View, Work } from "./state.js" */

/**
 * @typedef {object} Host What the tabs need of the page.
 * @property {CommandLines} lines
 * @property {Engine} quick For what takes about as long as reading the program.
 * @property {Engine} slow For what runs it, so that the editors need not wait for that.
 * @property {() => View} view
 * @property {(change: Partial<View>) => void} onChoose
 * @property {(help: string) => (() => void) | undefined} actionFor
 * @property {(name: string, line: number) => HTMLElement | undefined} buttonForLoop
 * @property {(name: string, text: string) => void} onOpen
 * @property {(activity: string) => void} onProgress
 */

/** Limits that keep the page responsive: characters of output and of stages, and commands. */
const MOST_SHOWN = 100_000, MOST_DRAWN = 8 << 20, MOST_COMMANDS = 1000;
/** To wait this long is better than to draw twice. */
const MOMENT_MS = 40;
/** Stages of more characters than this are mostly pictures, and take more than a moment. */
const MOST_DRAWN_AT_ONCE = 200_000;
/** With these, `opt` runs the program. */
const RUNNING_FLAGS = ["check", "cache"];
const PAGE = "stages.html", PICTURE = "picture.svg", TRANSFORMED = "transformed.out";

export class Results {
  /** @type {ReturnType<typeof showPipeline> | null} */
  #pipeline = null;
  /** Whether the program's last run took more than a moment. The next then waits for a pause. */
  #runsLong = false;
  /** The same for its pictures, unless one is being looked at. */
  #drawsLong = false;

  /** @param {HTMLElement} root @param {Host} host */
  constructor(root, host) {
    this.root = root;
    this.host = host;
  }

  /** Draws nothing once `signal` has aborted.
   * @param {State} state @param {string} wellFormed The steps before any that is half typed.
   * @param {AbortSignal} signal */
  show({ work, view }, wellFormed, signal) {
    switch (view.tab) {
      case "output": return this.#showOutput(work, signal);
      case "show": return this.#showTopic(work, view.topic, signal);
      case "run": return this.#showRun(work, signal);
      case "terminal": return this.#showTerminal(work, signal);
      default: return this.#showStages({ ...work, steps: wellFormed }, signal);
    }
  }

  /** @param {...(Node | false)} children */
  draw(...children) {
    const { scrollTop } = this.root;
    this.#pipeline?.close();
    this.#pipeline = null;
    this.root.replaceChildren(...children.filter((child) => child !== false));
    this.root.scrollTop = scrollTop;
  }

  /** What is slow to come is added later: first large pictures, then what running the program finds.
   * @param {Work} work @param {AbortSignal} signal */
  async #showStages(work, signal) {
    const { lines, quick, slow, view, onProgress } = this.host;
    const running = RUNNING_FLAGS.filter((flag) => lines.has(work.flags, flag));
    let shownRank = -1;
    /** An answer is not drawn over a more complete one.
     * @param {number} rank @param {Engine} engine @param {string[]} words
     * @param {Promise<void>} [notBefore] */
    const show = async (rank, engine, words, notBefore) => {
      const job = jobFor(work, [...words, "--html", PAGE]);
      const { answers: [printed], written } = await engine.run(job, signal);
      await notBefore;
      signal.throwIfAborted();
      if (rank < shownRank) return;
      shownRank = rank;
      const json = /<script id="data"[^>]*>([^<]*)/.exec(written.get(PAGE) ?? "")?.[1] ?? "";
      if (json && rank > 0) this.#drawsLong = json.length > MOST_DRAWN_AT_ONCE;
      if (!json) this.#drawAboveOldStages(this.#transcript(words, printed));
      else if (json.length <= MOST_DRAWN) this.#drawPipeline(JSON.parse(json));
      else this.draw(element("p.failure", "These stages are too large to draw. Output has the last."));
      onProgress(running.length > 0 ? `Running for --${running.join(" and --")}` : "Drawing");
    };
    const run = async () => {
      await sleep(this.#runsLong ? PAUSE_MS : 0);
      const started = performance.now();
      this.#runsLong = true;
      await show(2, slow, lines.wordsFor(["opt"], work));
      this.#runsLong = performance.now() - started > 2 * MOMENT_MS;
    };
    const plain = lines.wordsFor(["opt"], work, FLAGS_OF_RUNS);
    const moment = sleep(running.length === 0 || this.#runsLong ? 0 : MOMENT_MS);
    const showsText = view().part !== "space" && this.root.querySelector(".panel:not(:has(svg))");
    await Promise.all([
      ...(this.#drawsLong && showsText
        ? [show(0, quick, [...plain, "--html-nests=0"]), sleep(PAUSE_MS).then(() => show(1, slow, plain))]
        : [show(1, quick, plain, moment)]),
      running.length > 0 && run(),
    ]);
  }

  /** @param {Parameters<typeof showPipeline>[1]} data */
  #drawPipeline(data) {
    const { stage, part } = this.host.view(), last = data.stages.length - 1;
    const { scrollTop } = this.root, hadFocus = this.root.contains(document.activeElement);
    const box = element("div");
    this.draw(box);
    this.#pipeline = showPipeline(box, data, {
      heading: false,
      stage: stage in data.stages ? stage : last,
      tab: /** @type {TabName} */ (part) || undefined,
      onChoose: (stage, part) =>
        this.host.onChoose({ stage: stage === last ? -1 : stage, part: part ?? "" }),
      actionForHelp: this.host.actionFor,
      buttonForValue: this.host.buttonForLoop,
    });
    this.root.scrollTop = scrollTop;
    if (hadFocus) this.root.focus({ preventScroll: true });
  }

  /** Most of what is typed is wrong until it is finished, and the pane should not flash with that.
   * @param {HTMLElement} message */
  #drawAboveOldStages(message) {
    const old = this.root.querySelector(".minir-pipeline");
    this.draw(message, old instanceof HTMLElement && Object.assign(old, { inert: true }));
  }

  /** @param {Work} work @param {AbortSignal} signal */
  async #showOutput(work, signal) {
    const words = this.host.lines.wordsFor(["opt"], work);
    const { answers } = await this.host.slow.run(jobFor(work, words), signal);
    this.draw(this.#transcript(words, answers[0]));
  }

  /** @param {Work} work @param {string} topic @param {AbortSignal} signal */
  async #showTopic(work, topic, signal) {
    const { lines, quick } = this.host;
    const words = lines.wordsFor(["show", topic], work, ["svg-loops", "svg-side"]);
    const { hasPicture } = lines.catalog.topics.find(({ name }) => name === topic) ?? {};
    const drawing = [...lines.wordsFor(["show", topic], work), "--svg", PICTURE];
    const { answers, written } =
      await quick.run(hasPicture ? jobFor(work, words, drawing) : jobFor(work, words), signal);
    const svg = written.get(PICTURE);
    this.draw(this.#transcript(words, answers[0]), svg !== undefined && picture(svg, topic));
  }

  /** `run` takes no steps, so `opt` goes first. @param {Work} work @param {AbortSignal} signal */
  async #showRun(work, signal) {
    const { lines, slow } = this.host;
    const runFlags = lines.catalog.commands.find(({ name }) => name === "run")?.flags ?? [];
    const opt = lines.wordsFor(["opt"], work,
      [...FLAGS_OF_RUNS, ...runFlags.map(({ name }) => name).filter((name) => name !== "f")]);
    const hasSteps = opt.includes("-e"), name = hasSteps ? TRANSFORMED : work.name;
    const run = lines.wordsFor(["run"], { ...work, name, steps: "" });
    const requests = hasSteps ? [[...opt, "-o", name], run] : [run];
    const { answers } = await slow.run(jobFor(work, ...requests), signal);
    const shown = answers[0].status === 0 ? requests : requests.slice(0, 1);
    this.draw(...shown.map((words, at) => this.#transcript(words, answers[at])));
  }

  /** @param {Work} work @param {AbortSignal} signal */
  async #showTerminal(work, signal) {
    const commands = work.commands.split("\n").map((line) => splitWords(line.replace(/^\$ /, "")))
      .filter((words) => words.length > 0);
    if (commands.length > MOST_COMMANDS)
      return this.draw(element("p.failure", `The terminal takes at most ${MOST_COMMANDS} commands.`));
    const known = commands.filter(([program]) => program === "minir" || program === "cat");
    const { answers, written } = await this.host.slow.run(jobFor(work, ...known), signal);
    const unknown = { status: 2, text: "the commands here are `minir` and `cat`\n" };
    this.draw(
      ...commands.map((words) => this.#transcript(words, answers[known.indexOf(words)] ?? unknown)),
      ...[...written].map(([name, text]) => element("div.written", element("code", name),
        button("plain", () => download(name, text), "Save"),
        name.endsWith(".mlir") && button("plain", () => this.host.onOpen(name, text), "Open"),
        name.endsWith(".svg") && picture(text, name))));
  }

  /** A command, and what it has printed. @param {string[]} words @param {Printed} printed */
  #transcript(words, { status, text }) {
    const pre = element("pre"), isOfEditors = this.host.view().tab !== "terminal";
    // Every other piece is the label of a message, or a whole line of help.
    const pieces = text.slice(0, MOST_SHOWN)
      .split(/((?<=^minir: |:\d+: )(?:error|warning|remark|note):|^help: .*)/m);
    for (const [at, piece] of pieces.entries()) {
      const action = at % 2 === 1 && isOfEditors && this.host.actionFor(piece.slice("help: ".length));
      pre.append(at % 2 === 0 ? piece : action ? button("help", action, piece)
        : element(`b.${piece.split(":")[0]}`, piece));
    }
    const more = button("plain", () => {
      more.remove();
      pre.append(text.slice(MOST_SHOWN));
    }, `Show the other ${(text.length - MOST_SHOWN).toLocaleString("en")} characters`);
    const made = element("section.transcript",
      element("code.command", joinWords(words).slice(0, 2000)), pre, text.length > MOST_SHOWN && more);
    made.dataset.status = `${status}`;
    return made;
  }
}

/** As an image, in which nothing can run. @param {string} svg @param {string} alt */
function picture(svg, alt) {
  return Object.assign(new Image(), { alt, src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
}
