// What a `help:` line comes to as an edit. Advice that only a person can follow has none.
//
//   tile %i,%j 4,4     help: -e 'skew %j %i 1; tile %i,%j 4,4' is legal   =>   skew %j %i 1
//                                                                              tile %i,%j 4,4

import { stepsIn } from "./commands.js";

/**
 * Exactly one of these is set.
 * @typedef {object} Remedy
 * @property {(step: string, line: number) => string} [steps] What takes the place of the step or
 *   pass that has had a problem at this line of the program.
 * @property {string} [flags] To be added.
 * @property {string} [bound] What takes the place of the bound of a loop.
 */

/** Advice names loops as the step did: within its function, if it named one.
 * @param {string} refused @param {string[]} advised */
function inSameFunction(refused, advised) {
  const prefix = /^@[^:]*:\s*/.exec(refused)?.[0] ?? "";
  return advised.map((step) => (step.startsWith("@") ? step : prefix + step)).join("\n");
}

/** @type {[RegExp, (found: string) => Remedy][]} */
const REMEDIES = [
  [/^-e '(.*)'/, (script) => ({ steps: (step) => inSameFunction(step, stepsIn(script)) })],
  [/^`(.*)` is legal/, (other) => ({ steps: (step) => inSameFunction(step, [other]) })],
  [/, -e '(.*)'/, (first) => ({ steps: (step) => `${inSameFunction(step, [first])}\n${step}` })],
  [/^(?:run|put) (--\S+) (?:first|before)/, (pass) => ({ steps: (step) => `${pass}\n${step}` })],
  [/^the step `(\S+)`/, (first) => ({ steps: (step, line) => `${first} ${line}\n${step}` })],
  [/^with `(\w+)`/, (word) => ({ steps: (step) => `${step} ${word}` })],
  [/^without `(\w+)`/, (word) => ({ steps: (step) => step.replace(` ${word}`, "") })],
  [/^the option `(\S+)`/, (option) => ({
    steps: (pass) => pass.includes("=")
      ? pass.replace(/=["']?(.*?)["']?$/, `="$1 ${option}"`) : `${pass}=${option}`,
  })],
  [/\btry (--.*)/, (flags) => ({ flags })],
  [/^write `(.*)`/, (bound) => ({ bound })],
];

/** A bound, from its start. */
export const BOUND = /^.*?(?=\s*(?:\bto\b|\bstep\b|\biter_args\b|\{|$))/;

/** @param {string} help @returns {Remedy | undefined} */
export function remedyFor(help) {
  for (const [pattern, remedy] of REMEDIES) {
    const found = pattern.exec(help);
    if (found) return remedy(found[1]);
  }
  return undefined;
}
