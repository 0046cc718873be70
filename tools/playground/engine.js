// Asking minir, which runs in a worker. Jobs run one at a time. One that is no longer wanted is
// never answered, and if it goes on running, its worker is ended and another takes its place.

import { version } from "built:version";
import { XzReadableStream } from "xz-decompress";

/**
 * @typedef {{files: Map<string, string>, requests: string[][]}} Job
 * @typedef {{answers: any[], written: Map<string, string>, isSpent: boolean}} Outcome
 *
 * The answers to requests; see requests.cpp.
 * @typedef {{status: number, text: string}} Printed
 * @typedef {{name: string, summary: string}} Row
 * @typedef {Row & {standsAlone: boolean, isOutputFile: boolean}} Option
 * @typedef {object} Catalog
 * @property {(Row & {usage: string})[]} steps
 * @property {(Row & {options: Option[]})[]} passes
 * @property {(Row & {hasPicture: boolean})[]} topics
 * @property {(Row & {flags: Option[]})[]} commands
 *
 * @typedef {[line: number, byte: number]} Place Both count from 1.
 * @typedef {{place: Place | null, message: string}} Note
 * @typedef {Note & {isError: boolean, step: Place | null, notes: Note[], help: string}} Problem
 * @typedef {{name: string, place: Place | null}} Loop
 * @typedef {object} Inspection
 * @property {Problem[]} problems
 * @property {Place | null} failed The first step that was not taken.
 * @property {Place | null} malformed The first that is not written as it should be.
 * @property {Loop[]} writtenLoops Those of the source.
 * @property {Loop[]} loops Those that the steps have left.
 * @property {string[]} values
 * @typedef {{step: string, summary: string, changes: boolean, refusal: Problem | null}} Offer
 * @typedef {{loop: string, offers: Offer[]} | null} Offers
 */

/** To wait for a job this short costs less than to start a worker. */
const PATIENCE_MS = 150;
/** Slow work begins only after this long with no key pressed. */
export const PAUSE_MS = 300;

/** @param {number} milliseconds @returns {Promise<void>} */
export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** The large files are stored with xz, which makes minir a third smaller than gzip does.
 * @param {string} name @param {string} type */
export async function fetchPacked(name, type) {
  const { ok, status, body } = await fetch(`${name}?${version}`);
  if (!ok || !body) throw new Error(`cannot fetch ${name}: status ${status}`);
  return new Response(new XzReadableStream(body), { headers: { "Content-Type": type } });
}

export class Engine {
  /** @type {Worker | null} */
  #worker = null;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #module;

  /** @param {Promise<WebAssembly.Module>} module */
  constructor(module) {
    this.#module = module;
  }

  /** Fails if minir crashes, and as soon as `signal` aborts.
   * @param {Job} job @param {AbortSignal} [signal] @returns {Promise<Outcome>} */
  run(job, signal = new AbortController().signal) {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      signal.addEventListener("abort", () => reject(signal.reason));
      this.#queue = this.#queue.then(() => this.#send(job, signal)).then(resolve, reject);
    });
  }

  /** @param {Job} job @param {AbortSignal} signal @returns {Promise<Outcome>} */
  async #send(job, signal) {
    const module = await this.#module;
    signal.throwIfAborted();
    if (!this.#worker) {
      this.#worker = new Worker(`worker.js?${version}`, { type: "module" });
      this.#worker.postMessage(module);
    }
    const worker = this.#worker, started = performance.now();
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    let timer;
    /** @type {Outcome | {crash: string}} */
    const outcome = await new Promise((resolve) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = ({ message }) => resolve({ crash: message ?? "its worker did not start" });
      signal.addEventListener("abort", () => {
        timer = setTimeout(resolve, started + PATIENCE_MS - performance.now(), { crash: "stopped" });
      });
      worker.postMessage(job);
    });
    clearTimeout(timer);
    if ("crash" in outcome || outcome.isSpent) {
      worker.terminate();
      this.#worker = null;
    }
    if ("crash" in outcome) throw new Error(outcome.crash);
    return outcome;
  }
}
