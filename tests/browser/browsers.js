// Starts the browsers that are installed, headless and off the network, for the tests of a file.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, afterEach, before, describe } from "node:test";
import puppeteer from "puppeteer-core";

export const { MINIR, PLAYGROUND } = process.env;

const BROWSERS = {
  chromium: {
    programs: ["chromium", "chromium-browser", "google-chrome"],
    browser: "chrome",
    args: [
      "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
      "--disable-background-networking", "--disable-component-update",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
      ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
    ],
  },
  firefox: {
    programs: ["firefox-esr", "firefox"],
    browser: "firefox",
    // Puppeteer's own preferences already turn off updates, telemetry and the like.
    extraPrefsFirefox: {
      "network.dns.disabled": true,
      "network.proxy.type": 0,
      "network.trr.mode": 5,
      "network.captive-portal-service.enabled": false,
      "network.connectivity-service.enabled": false,
      "dom.push.connection.enabled": false,
      "browser.region.network.url": "",
      "services.settings.server": "data:,",
      // Each page would otherwise start processes of its own.
      "fission.autostart": false,
      "dom.ipc.processPrelaunch.enabled": false,
    },
  },
};

export function launch(name) {
  const { programs, ...options } = BROWSERS[name];
  const folders = process.env.PATH.split(delimiter);
  const executablePath = programs.flatMap((program) => folders.map((folder) => join(folder, program)))
    .find((path) => existsSync(path));
  assert.ok(executablePath, `there is no \`${programs[0]}\` on the PATH`);
  return puppeteer.launch({ executablePath, headless: true, ...options });
}

/** Defines the same tests for each browser. An error that a page does not catch fails the test. */
export function inEachBrowser(defineTests) {
  for (const name of process.env.BROWSERS?.split(",") ?? Object.keys(BROWSERS))
    describe(name, () => {
      const pages = [], errors = [];
      let kept;
      const newPage = async () =>
        (await session.browser.newPage()).on("pageerror", (error) => errors.push(error.message));
      const load = async (page, url, viewport = { width: 1300, height: 800 }) => {
        await page.setViewport(viewport);
        await page.goto(url);
        return page;
      };
      const session = {
        name,
        /** In a new tab, which is closed after the test. */
        async open(url, viewport) {
          pages.push(await newPage());
          return load(pages.at(-1), url, viewport);
        },
        /** In one tab that the tests share, which is quicker. */
        async visit(url, viewport) {
          return load((kept ??= await newPage()), url, viewport);
        },
      };
      before(async () => (session.browser = await launch(name)));
      after(() => session.browser?.close());
      afterEach(async () => {
        for (const page of pages.splice(0)) if (!page.isClosed()) await page.close();
        assert.deepEqual(errors.splice(0), []);
      });
      defineTests(session);
    });
}
