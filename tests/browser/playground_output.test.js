// The playground prints what the command prints: for each command of the README and the lessons
// that needs no C compiler, and for each example under each subcommand.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { serve } from "../../tools/playground/serve.js";
import { inEachBrowser, MINIR, PLAYGROUND } from "./browsers.js";
import { Playground } from "./playground_driver.js";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** Those of transcripts, and those on an example that stand in the text. */
function commandsIn(path) {
  const text = readFileSync(join(ROOT, path), "utf8");
  return [...text.matchAll(/^\$ (.*)|^ {4}(minir .*examples\/.*)|`(minir [^`]*examples\/[^`]*)`/gm)]
    .map((found) => (found[1] ?? found[2] ?? found[3]).replace(/\s+/g, " "))
    .filter((line) => !/ --(time|native)\b/.test(line));
}

function commandsOnExamples() {
  const help = spawnSync(MINIR, ["--complete", "minir show ", ""], { encoding: "utf8" });
  const topics = help.stdout.trim().split("\n");
  const files = readdirSync(join(ROOT, "examples")).map((name) => `examples/${name}`);
  return files.filter((file) => file.endsWith(".mlir")).flatMap((file) => [
    ...["opt", "emit", "run", ...topics.map((topic) => `show ${topic}`)].map((verb) => `minir ${verb} ${file}`),
    `minir opt ${file} --affine-loop-schedule --remarks=all`,
    ...files.filter((script) => script === file.replace(/mlir$/, "steps"))
      .map((script) => `minir opt ${file} --script ${script}`),
  ]);
}

/** Runs them in a shell, in one folder. Each picture or page that is written is printed too. */
function runNatively(lines) {
  const folder = mkdtempSync(join(tmpdir(), "minir-"));
  cpSync(join(ROOT, "examples"), join(folder, "examples"), { recursive: true });
  const withFiles = lines.flatMap((line) =>
    [line, ...[...line.matchAll(/--(?:svg|html) (\S+)/g)].map(([, file]) => `cat ${file}`)]);
  const transcript = withFiles.map((line) => {
    const { status, stdout } = spawnSync("sh", ["-c", `minir() { "$MINIR" "$@"; }; ${line} 2>&1`],
      { cwd: folder, encoding: "utf8", maxBuffer: 1 << 26, env: { ...process.env, MINIR } });
    return { line, status, text: stdout };
  });
  rmSync(folder, { recursive: true });
  return transcript;
}

const withoutTimes = (text) => text.replace(/\d\.\d{4} s +[\d.]+%/g, "TIME");

const lessons = readdirSync(join(ROOT, "docs/lessons")).filter((name) => /^\d/.test(name))
  .map((name) => ({ page: `lessons/${name}`, transcript: runNatively(commandsIn(`docs/lessons/${name}`)) }));
const others = [commandsIn("README.md"), commandsOnExamples()].map(runNatively);

inEachBrowser((session) => {
  async function start(t) {
    const { server, url } = await serve(PLAYGROUND, 0);
    t.after(() => server.close().closeAllConnections());
    return new Playground(await session.open(url)).settle();
  }

  test("the terminal prints what the command prints", async (t) => {
    const ui = await start(t), differing = [];
    const transcripts = [...lessons.map(({ transcript }) => transcript), ...others];
    for (const transcript of transcripts) {
      assert.ok(transcript.length > 0);
      await ui.load({ commands: transcript.map(({ line }) => line).join("\n") }, { tab: "terminal" });
      const shown = await ui.page.evaluate(() => [...document.querySelectorAll(".transcript")].map((each) => {
        each.querySelector(".plain")?.click();  // Shows the rest of a long text.
        return { status: Number(each.dataset.status), text: each.querySelector("pre").textContent };
      }));
      for (const [at, { line, status, text }] of transcript.entries())
        if (shown[at].status !== status || withoutTimes(shown[at].text) !== withoutTimes(text)) {
          const ours = shown[at].text.split("\n"), theirs = text.split("\n");
          const row = theirs.findIndex((each, row) => each !== ours[row]);
          differing.push({ line, playground: ours[row]?.slice(0, 300), command: theirs[row]?.slice(0, 300) });
        }
    }
    t.diagnostic(`${transcripts.flat().length} commands`);
    assert.deepEqual(differing, []);
  });

  test("each command of each lesson loads with a click, and shows what the command prints", async (t) => {
    const ui = await start(t);
    for (const { page, transcript } of lessons) {
      await ui.load({}, { page });
      const printed = transcript.filter(({ line }) => !/^cat .*\.(svg|html)$/.test(line));
      await ui.until((lines) =>
        [...document.querySelectorAll("#page button")].map((each) => each.textContent).join() === lines,
      printed.map(({ line }) => line).join());
      for (const [at, { line, text }] of printed.entries()) {
        await ui.after(() => ui.page.evaluate((at) => document.querySelectorAll("#page button")[at].click(), at));
        if (/^cat examples.*mlir$/.test(line)) {
          assert.ok((await ui.editor("program")).startsWith(text.split("\n").slice(0, 7).join("\n")), line);
          continue;
        }
        if (await ui.page.evaluate(() => document.querySelector(".minir-pipeline") !== null))
          await ui.after(() => ui.page.evaluate(() => document.querySelector("[value=output]").click()));
        // What a lesson writes to a file is shown too, so there may be more.
        const shown = withoutTimes(await ui.text("#result pre")).split("\n");
        assert.deepEqual(withoutTimes(text).split("\n").filter((row) => row && !shown.includes(row)), [], line);
      }
    }
  });
});
