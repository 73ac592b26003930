// Starts one of Linux's two builds of WebKit, and speaks WebDriver to it over HTTP.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { Programs } from "./programs.js";
import { until } from "./until.js";

/** With a toolbar of the usual size a window cannot be as narrow as a phone. */
const SMALL_TOOLBAR = "* { min-width: 0; margin: 0; padding: 0; }";

/** A command that is never answered must not hold a test up for good. */
const LONGEST_COMMAND_MS = 60_000;

/** The driver cannot choose a port and say which it took. */
async function freePort() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address();
  await once(listener.close(), "close");
  return port;
}

async function call(url, parameters) {
  const signal = AbortSignal.timeout(LONGEST_COMMAND_MS);
  const response = await fetch(url, { method: parameters ? "POST" : "GET", body: JSON.stringify(parameters), signal });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`${url}: ${value.error} ${value.message}`);
  return value;
}

async function startSession(programs, { command, environment, capabilities }) {
  const port = await freePort();
  programs.start(command, [`--port=${port}`], environment);
  const driver = `http://127.0.0.1:${port}`;
  await until(`${command} to start`, () => call(`${driver}/status`));

  // `Screen` waits for pages itself, since most of them are brought by script.
  const alwaysMatch = { pageLoadStrategy: "none", ...capabilities };
  const { sessionId } = await call(`${driver}/session`, { capabilities: { alwaysMatch } });
  // Neither build is driven by touch: WebKitGTK's driver makes a mouse of every finger.
  return { send: (command, parameters) => call(`${driver}/session/${sessionId}/${command}`, parameters), hasFingers: false };
}

/** WebKitGTK, which Debian keeps up to date, on a display of its own. */
export async function startWebKit() {
  const programs = new Programs();
  programs.writeAtHome(".config/gtk-3.0/gtk.css", SMALL_TOOLBAR);
  const xvfb = programs.start("Xvfb", ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1600x1200x24"]);
  const [display] = await once(xvfb.stdout, "data", { signal: AbortSignal.timeout(LONGEST_COMMAND_MS) });
  // There is no graphics card, and drawing without one is quicker than pretending.
  const environment = { DISPLAY: `:${parseInt(display)}`, WEBKIT_DISABLE_COMPOSITING_MODE: "1", NO_AT_BRIDGE: "1" };
  return startSession(programs, { command: "WebKitWebDriver", environment });
}

/** WPE WebKit, which in Debian 12 is of the same age as Safari 16. Its window is always 800 by 600. */
export function startOldWebKit() {
  const programs = new Programs();
  const environment = { XDG_RUNTIME_DIR: programs.home, LIBGL_ALWAYS_SOFTWARE: "1" };
  const binary = execFileSync("which", ["cog"], { encoding: "utf8" }).trim();
  const capabilities = { "wpe:browserOptions": { binary, args: ["--automation", "--platform=headless"] } };
  return startSession(programs, { command: "WPEWebDriver", environment, capabilities });
}
