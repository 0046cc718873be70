// From the page to command lines and back. Each view is what one command prints.
//
//   minir show deps examples/stencil.mlir --force -e 'tile %i,%j 4,4'
//         tab  topic program              flags       steps

import { examples } from "built:contents";
import { stateFrom } from "./state.js";
/** @import { Catalog, Job } from "./engine.js" */
/** @import { State, Work } from "./state.js" */

/** An argument, or a flag or pass with its value. `words` are those it was written in.
 * @typedef {{name?: string, value: string, words: string[]}} Item */

/** The tab that shows each subcommand. Any other is for the terminal. */
const TABS = new Map([["opt", "stages"], ["show", "show"], ["run", "run"]]);

/** The flags with which `opt` runs the program, and those that do nothing without them. */
export const FLAGS_OF_RUNS = ["check", "cache", "trials", "tolerance", "arg", "seed", "max-steps",
  "max-heap", "max-stack", "max-call-depth"];

/** Splits a line as a shell does, but knows only quotes. @param {string} line */
export function splitWords(line) {
  const words = line.match(/(?:'[^']*'?|"[^"]*"?|[^\s'"])+/g) ?? [];
  return words.map((word) => word.replace(/'([^']*)'?|"([^"]*)"?/g, "$1$2"));
}

/** The reverse, in a form that is safe to paste into a shell. @param {string[]} words */
export function joinWords(words) {
  const quote = (/** @type {string} */ word) => `'${word.replaceAll("'", `'"'"'`)}'`;
  return words.map((word) => (/^[\w%@,./=:+-]+$/.test(word) ? word : quote(word))).join(" ");
}

/** The examples, and the program as it has been edited.
 * @param {Work} work @param {...string[]} requests @returns {Job} */
export function jobFor({ name, program }, ...requests) {
  return { files: new Map(examples).set(name, program), requests };
}

/** Each step and pass without its comment. @param {string} script */
export function stepsIn(script) {
  return script.replace(/\/\/.*/g, "").split(/[;\n]/).map((step) => step.trim()).filter(Boolean);
}

export class CommandLines {
  /** @param {Catalog} catalog */
  constructor(catalog) {
    this.catalog = catalog;
    this.flags = new Map(catalog.commands.flatMap(({ flags }) => flags).map((f) => [f.name, f]));
  }

  /** @param {string[]} words @returns {Item[]} */
  itemsOf(words) {
    const items = [];
    for (let at = 0; at < words.length;) {
      const [, name, attached] = /^--?([^=]+)(?:=(.*))?$/s.exec(words[at]) ?? [];
      const takesNext = attached === undefined && this.flags.get(name)?.standsAlone === false;
      const own = words.slice(at, (at += takesNext ? 2 : 1));
      items.push({ name, value: name ? attached ?? own[1] ?? "" : own[0], words: own });
    }
    return items;
  }

  /** The flags that a subcommand takes, but for those named. One that no subcommand takes is
   * passed on, for minir to say so. @param {string} command @param {string} flags
   * @param {string[]} without */
  flagsFor(command, flags, without = []) {
    const taken = this.catalog.commands.find(({ name }) => name === command)?.flags ?? [];
    return this.itemsOf(splitWords(flags))
      .filter(({ name = "" }) => !without.includes(name) &&
        (!this.flags.has(name) || taken.some((flag) => flag.name === name)))
      .flatMap(({ words }) => words);
  }

  /** @param {string} flags @param {string} name */
  has(flags, name) {
    return this.itemsOf(splitWords(flags)).some((item) => item.name === name);
  }

  /** @param {string} flags @param {string} name */
  without(flags, name) {
    const kept = this.itemsOf(splitWords(flags)).filter((item) => item.name !== name);
    return joinWords(kept.flatMap(({ words }) => words));
  }

  /** @param {string[]} command Such as `["show", "deps"]`.
   * @param {Work} work @param {string[]} [without] Flags to leave out. */
  wordsFor(command, { name, steps, flags }, without) {
    const script = stepsIn(steps).join("; ");
    return ["minir", ...command, name, ...(script ? ["-e", script] : []),
      ...this.flagsFor(command[0], flags, without)];
  }

  /** The state that shows what a command of a lesson does. If it reads files that `earlier` ones
   * wrote, it goes to the terminal together with those.
   * @param {string} line @param {string[]} earlier @returns {State} */
  stateFor(line, earlier) {
    const files = new Map(examples), lines = this.#withMakersOfInputs(line, earlier);
    const name = lines.flatMap(splitWords).find((word) => files.has(word) && word.endsWith(".mlir"));
    const [program, command, ...rest] = splitWords(line);
    const work = { name, program: files.get(name ?? ""), steps: "", flags: "" };
    if (program === "cat" && command === name) return stateFrom({ work });
    const tab = lines.length === 1 && program === "minir" && TABS.get(command);
    if (!tab)
      return stateFrom({ work: { ...work, commands: lines.join("\n") }, view: { tab: "terminal" } });

    const steps = [], flags = [];
    for (const { name, value, words } of this.itemsOf(rest)) {
      if (name === "e") steps.push(...stepsIn(value));
      else if (name === "script") steps.push(files.get(value)?.trimEnd());
      else if (this.catalog.passes.some((pass) => pass.name === name)) steps.push(words[0]);
      else if (name && !this.flags.get(name)?.isOutputFile) flags.push(...words);
    }
    // These flags change only what is printed.
    const prints = command === "opt" && flags.some((flag) => flag.startsWith("--mlir-"));
    return stateFrom({
      work: { ...work, steps: steps.map((step) => `${step}\n`).join(""), flags: joinWords(flags) },
      view: { tab: prints ? "output" : tab, topic: command === "show" ? rest[0] : undefined },
    });
  }

  /** @param {string} line @param {string[]} earlier */
  #withMakersOfInputs(line, earlier) {
    const named = (/** @type {string} */ each, /** @type {boolean} */ isOutput) =>
      this.itemsOf(splitWords(each))
        .filter(({ name = "" }) => isOutput === (this.flags.get(name)?.isOutputFile ?? false))
        .map(({ value }) => value);
    const lines = [line], wanted = new Set(named(line, false));
    for (const before of earlier.toReversed()) {
      if (named(before, true).filter((file) => wanted.delete(file)).length === 0) continue;
      lines.unshift(before);
      for (const file of named(before, false)) wanted.add(file);
    }
    return lines;
  }
}
