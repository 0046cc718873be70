// Makes the playground's folder of static files from the WebAssembly build, the scripts here, the
// examples and the docs.
//
//   node tools/playground/build.js WASM_FOLDER OUTPUT_FOLDER

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { renderDocs } from "./build_docs.js";

const [wasmFolder, output] = process.argv.slice(2).map((path) => resolve(path));
process.chdir(fileURLToPath(new URL("../..", import.meta.url)));

/** @param {string} path */
const read = (path) => readFileSync(path, "utf8");
/** @param {string | Buffer} bytes */
const xz = (bytes) => execFileSync("xz", ["--lzma2=preset=6,pb=0", "--check=crc32"], { input: bytes, maxBuffer: 1 << 26 });

const examples = readdirSync("examples").filter((name) => /\.(mlir|steps)$/.test(name)).sort()
  .map((name) => [`examples/${name}`, read(`examples/${name}`)]);
const lessons = [...read("docs/lessons/README.md").matchAll(/^\| \[(.*?)\]\((.*?)\)/gm)]
  .map(([, title, page]) => [`lessons/${page}`, title.replaceAll("`", "")]);
/** @type {Record<string, string>} */
const generated = {
  "built:version": `export const version = "{{version}}";`,
  "built:contents": `export const examples = ${JSON.stringify(examples)}, lessons = ${JSON.stringify(lessons)};`,
};

const { outputFiles, metafile } = await build({
  entryPoints: ["start.js", "main.js", "worker.js", "playground.css"].map((name) => `tools/playground/${name}`),
  bundle: true,
  minify: true,
  format: "esm",
  outdir: output,
  write: false,
  metafile: true,
  plugins: [{
    name: "built",
    setup(build) {
      build.onResolve({ filter: /^built:/ }, ({ path }) =>
        (path in generated ? { path, namespace: "built" } : { path: join(wasmFolder, "minir.js") }));
      build.onLoad({ filter: /./, namespace: "built" }, ({ path }) => ({ contents: generated[path] }));
    },
  }],
});

const packages = new Set(Object.keys(metafile.inputs)
  .flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
const licences = [...packages].map((folder) => {
  const { name, license, author } = JSON.parse(read(`${folder}/package.json`));
  return `${name}\n\n${existsSync(`${folder}/LICENSE`) ? read(`${folder}/LICENSE`) : `${license}, ${author}\n`}`;
});

// No name ends in .gz, which some hosts would send as an encoding for the browser to undo.
const packed = new Map([
  ["minir.bin", xz(readFileSync(join(wasmFolder, "minir.wasm")))],
  ["docs.bin", xz(JSON.stringify(renderDocs("docs", new Set(examples.map(([path]) => path)))))],
]);
const texts = new Map([
  ["index.html", read("tools/playground/index.html")],
  ["licences.txt", [read(join(wasmFolder, "licences.txt")), ...licences].join("\n")],
]);
for (const { path, text } of outputFiles) texts.set(basename(path), text);
const version = [...packed.values(), ...texts.values()]
  .reduce((hash, bytes) => hash.update(bytes), createHash("sha256")).digest("hex").slice(0, 12);

mkdirSync(output, { recursive: true });
for (const [name, bytes] of packed) writeFileSync(join(output, name), bytes);
for (const [name, template] of texts) {
  const text = template.replaceAll("{{version}}", version);
  if (name === "main.js") writeFileSync(join(output, "playground.bin"), gzipSync(text, { level: 9 }));
  else writeFileSync(join(output, name), text);
}
