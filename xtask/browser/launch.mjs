// Starts the installed browser that the variable BROWSER names, headless and cut off from the network.

import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, resolve } from "node:path";

/** @type {typeof import("puppeteer-core")} It is installed beside the other tools for JavaScript. */
const puppeteer = createRequire(new URL("../../.ci/web/", import.meta.url))("puppeteer-core");

/** Only a failure waits this long. */
export const PATIENCE_MS = 90_000;

const CHROMIUM_FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  "--no-proxy-server",
  // The sandbox does not start as root.
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
];

const FIREFOX_PREFERENCES = {
  "browser.region.update.enabled": false,
  "dom.push.connection.enabled": false,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "network.dns.disabled": true,
  "network.proxy.type": 0,
};

/** @type {Record<string, (isDark: boolean) => import("puppeteer-core").LaunchOptions>} */
const OPTIONS = {
  chromium: (isDark) => ({
    browser: "chrome",
    executablePath: program("CHROMIUM", ["chromium"]),
    pipe: true,
    args: [...CHROMIUM_FLAGS, `--blink-settings=preferredColorScheme=${isDark ? 0 : 1}`],
    // Scroll bars take room from a user's page too.
    ignoreDefaultArgs: ["--hide-scrollbars"],
  }),
  firefox: (isDark) => ({
    browser: "firefox",
    executablePath: program("FIREFOX", ["firefox", "firefox-esr"]),
    extraPrefsFirefox: { ...FIREFOX_PREFERENCES, "layout.css.prefers-color-scheme.content-override": isDark ? 0 : 1 },
  }),
};

/** @param {boolean} isDark */
export function launch(isDark) {
  const kind = process.env.BROWSER || "chromium";
  if (!Object.hasOwn(OPTIONS, kind)) throw new Error(`BROWSER is "${kind}"; set it to chromium or firefox`);
  return puppeteer.launch({ ...OPTIONS[kind](isDark), timeout: PATIENCE_MS });
}

/**
 * The program that a variable names, or else the first of these on the path.
 * @param {string} variable
 * @param {string[]} usualNames
 */
function program(variable, usualNames) {
  const named = process.env[variable];
  const names = named ? [named] : usualNames;
  const folders = named?.includes("/") ? ["."] : (process.env.PATH ?? "").split(delimiter);
  const found = names.flatMap((name) => folders.map((folder) => resolve(folder, name))).find(existsSync);
  if (!found) throw new Error(`${names.join(" or ")} is not installed; put it on the path, or name it in ${variable}`);
  return found;
}
