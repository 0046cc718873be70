// minir, off the page's thread. The first message is the compiled module, and each later one a job:
// files, and requests that are answered in turn (see requests.cpp). No file outlives its job.

import start from "built:minir";
/** @import { Minir } from "built:minir" */
/** @import { Job, Outcome, Printed } from "./engine.js" */

const FOLDERS = ["", "examples/"];
/** WebAssembly never gives memory back, so a worker that has grown this much is replaced. */
const MOST_BYTES_KEPT = 256 << 20;

/** @param {Minir} minir @param {string} path */
const read = (minir, path) => new TextDecoder().decode(minir.FS.readFile(path));

/** @param {Minir} minir */
function listFiles({ FS }) {
  return FOLDERS.flatMap((folder) => FS.readdir(`./${folder}`).map((name) => folder + name))
    .filter((path) => !/(^|\/)\.\.?$|^examples$/.test(path));
}

/** @param {Minir} minir @param {string[]} paths @returns {Printed} */
function cat(minir, paths) {
  const missing = paths.find((path) => !listFiles(minir).includes(path));
  if (missing !== undefined) return { status: 1, text: `cat: there is no file ${missing}\n` };
  return { status: 0, text: paths.map((path) => read(minir, path)).join("") };
}

/** @param {Minir} minir @param {string[]} words @returns {unknown} */
function answer(minir, words) {
  if (words[0] === "cat") return cat(minir, words.slice(1));
  minir.FS.writeFile("/request", words.map((word) => `${word.replaceAll("\0", "?")}\0`).join(""));
  minir._answerRequest();
  return JSON.parse(read(minir, "/answer"));
}

/** @param {Minir} minir @param {Job} job @returns {Outcome} */
function run(minir, { files, requests }) {
  minir.FS.mkdirTree("/work/examples");
  minir.FS.chdir("/work");
  for (const path of listFiles(minir)) minir.FS.unlink(path);
  for (const [path, text] of files) minir.FS.writeFile(path, new TextEncoder().encode(text));
  const answers = requests.map((words) => answer(minir, words));
  const written = new Map(listFiles(minir).map((path) => [path, read(minir, path)]));
  for (const [path, text] of files) if (written.get(path) === text) written.delete(path);
  return { answers, written, isSpent: minir.HEAPU8.length > MOST_BYTES_KEPT };
}

self.onmessage = ({ data: module }) => {
  /** @type {Promise<Minir>} */
  const started = new Promise((resolve, reject) => {
    start({
      instantiateWasm: (imports, receive) =>
        void WebAssembly.instantiate(/** @type {WebAssembly.Module} */ (module), imports)
          .then(receive, reject),
    }).then(resolve, reject);
  });
  self.onmessage = async ({ data: job }) => {
    try {
      self.postMessage(run(await started, job));
    } catch (fault) {
      self.postMessage({ crash: String(fault) });
    }
  };
};
