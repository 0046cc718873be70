// Serves the playground's folder to this machine alone, as any static host would.
//
//   node tools/playground/serve.js FOLDER [PORT]

import { readdir, readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";

const TYPES = new Map([
  [".html", "text/html"], [".js", "text/javascript"], [".css", "text/css"], [".txt", "text/plain"]]);

/** @param {string} folder @param {number} port 0 for any that is free.
 * @returns {Promise<{server: import("node:http").Server, url: string}>} */
export function serve(folder, port) {
  const server = createServer(async ({ url = "" }, response) => {
    const name = url.split("?")[0].slice(1) || "index.html";
    try {
      if (!(await readdir(folder)).includes(name)) throw new Error("not in the folder");
      const bytes = await readFile(join(folder, name));
      response.writeHead(200, { "Content-Type": TYPES.get(extname(name)) ?? "application/octet-stream" });
      response.end(bytes);
    } catch {
      response.writeHead(404).end();
    }
  });
  return new Promise((resolve, reject) => {
    server.on("error", reject).listen(port, "127.0.0.1", () => {
      const address = /** @type {import("node:net").AddressInfo} */ (server.address());
      resolve({ server, url: `http://127.0.0.1:${address.port}/` });
    });
  });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  // The port is fixed, since a browser keeps edits for each address apart.
  const [folder, port = "8642"] = process.argv.slice(2);
  try {
    console.error(`The playground is at ${(await serve(folder, Number(port))).url}  Ctrl-C ends it.`);
  } catch (fault) {
    console.error(`cannot serve on port ${port}; \`./dev playground PORT\` takes another (${fault})`);
    process.exitCode = 1;
  }
}
