// Starts Firefox, and speaks WebDriver to it over Marionette, its own port. Debian has no geckodriver, and none is needed.
import { existsSync, readFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { Programs } from "./programs.js";
import { until } from "./until.js";

/** Marionette turns off updates and telemetry, but only once it has started. These hold from the first moment. */
const PREFERENCES = {
  "marionette.port": 0,
  // The tests use only 127.0.0.1, and with no names looked up it can reach nothing else.
  "network.dns.disabled": true,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "services.settings.server": "data:,#remote-settings-dummy/v1",
  "datareporting.policy.dataSubmissionEnabled": false,
  "app.normandy.enabled": false,
  "app.update.disabledForTesting": true,
  "toolkit.legacyUserProfileCustomizations.stylesheets": true,
};

/** With its toolbars a window cannot be as narrow as a phone. */
const BARE_WINDOW = ":root { min-width: 0 !important; } #navigator-toolbox { display: none !important; }";

/** The bits of what a pointer can do are 1 for coarse, 2 for fine and 4 for hovering. */
const TOUCH_SCREEN = { "ui.primaryPointerCapabilities": 1, "dom.w3c_touch_events.enabled": 1 };
const MOUSE = { "ui.primaryPointerCapabilities": 2 + 4 };

/** Marionette's names for the commands that `Screen` gives. */
const COMMANDS = {
  url: "WebDriver:Navigate",
  "execute/sync": "WebDriver:ExecuteScript",
  actions: "WebDriver:PerformActions",
  "window/rect": "WebDriver:SetWindowRect",
  print: "WebDriver:Print",
};

/** Each message is its length in bytes, a colon, and JSON. */
async function* messagesFrom(socket) {
  let unread = Buffer.alloc(0);
  for await (const chunk of socket) {
    unread = Buffer.concat([unread, chunk]);
    const start = unread.indexOf(":") + 1;
    const end = start + parseInt(unread.subarray(0, start));
    // Only one command is on its way at a time, so nothing follows its answer.
    if (start === 0 || unread.length < end) continue;
    yield JSON.parse(unread.subarray(start, end));
    unread = unread.subarray(end);
  }
}

/** Gives a function that sends one command and waits for its answer. */
async function marionetteAt(port) {
  const socket = connect(port, "127.0.0.1");
  const messages = messagesFrom(socket);
  // The first is a greeting.
  await messages.next();
  let id = 0;
  return async (command, parameters) => {
    const request = JSON.stringify([0, ++id, command, parameters]);
    socket.write(`${Buffer.byteLength(request)}:${request}`);
    const [, , error, result] = (await messages.next()).value;
    if (error) throw new Error(`${command}: ${error.message}`);
    return result?.value;
  };
}

export async function startFirefox({ hasTouch }) {
  const programs = new Programs();
  const preferences = Object.entries({ ...PREFERENCES, ...(hasTouch ? TOUCH_SCREEN : MOUSE) });
  const lines = preferences.map(([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`);
  programs.writeAtHome("user.js", lines.join(""));
  programs.writeAtHome("chrome/userChrome.css", BARE_WINDOW);
  programs.start(process.env.FIREFOX ?? "firefox-esr", ["--headless", "--marionette", "--no-remote", "--profile", programs.home]);

  const portFile = join(programs.home, "MarionetteActivePort");
  const port = await until("Firefox to start", () => existsSync(portFile) && Number(readFileSync(portFile, "utf8")));
  const send = await marionetteAt(port);
  await send("WebDriver:NewSession", {});
  return { send: (command, parameters) => send(COMMANDS[command], parameters), hasFingers: true };
}
