// One browser's window, worked as a user would through WebDriver. Every step waits until the page is ready for it.
import { pageTools } from "./in-page.js";
import { until } from "./until.js";

export const PHONE = { width: 375, height: 667, hasTouch: true };
export const LAPTOP = { width: 1366, height: 768, hasTouch: false };

/** WebDriver's codes for keys that type nothing. */
export const [TAB, ENTER, ESCAPE] = ["\uE004", "\uE007", "\uE00C"];

/** `words` is a pattern, or else the whole of a label or text. */
function target(css, words = /(?:)/) {
  const pattern = typeof words === "string" ? `^${words.replace(/[^\w ]/g, (sign) => `[${sign}]`)}$` : words.source;
  return { css, words: pattern };
}

export class Screen {
  #browser;
  #hasTouch;

  static async open(startBrowser, device) {
    const screen = new Screen();
    screen.#browser = await startBrowser(device);
    screen.#hasTouch = device.hasTouch;
    await screen.resize(device);
    return screen;
  }

  /** Gives the page this size, whatever the window has around it. */
  async resize({ width, height }) {
    const size = () => this.run(() => ({ inner: [innerWidth, innerHeight], outer: [outerWidth, outerHeight] }));
    await until(`a window of ${width} by ${height}`, async () => {
      const { inner, outer } = await size();
      if (inner[0] === width && inner[1] === height) return true;
      await this.#browser.send("window/rect", { width: width + outer[0] - inner[0], height: height + outer[1] - inner[1] });
    });
  }

  /** Runs a function in the page, and gives its result. */
  run(action, ...args) {
    return this.#browser.send("execute/sync", { script: `return (${action})(...arguments);`, args });
  }

  #use(tool, ...args) {
    return this.run(`(...args) => (${pageTools})().${tool}(...args)`, ...args);
  }

  /** If it never comes, the error has what the page showed instead. */
  async #until(what, look) {
    try {
      return await until(what, look);
    } catch (error) {
      const shown = await this.run(() => `${location.href}\n${document.body.innerText.slice(0, 2000)}`);
      throw new Error(`${error.message} at ${shown}`, { cause: error });
    }
  }

  async visit(url) {
    await this.#use("leave");
    await this.#browser.send("url", { url });
    await this.settled();
  }

  settled() {
    return this.#until("the page to be idle", () => this.#use("isIdle"));
  }

  sees(css, words) {
    return this.#until(`${css} ${words ?? ""}`, () => this.#use("has", target(css, words)));
  }

  seesNo(css, words) {
    return this.#until(`no ${css} ${words ?? ""}`, async () => !(await this.#use("has", target(css, words))));
  }

  /** The script's errors and the breaches of the page's policy, on every page so far. */
  faults() {
    return this.#use("faults");
  }

  #point(...pointers) {
    const pointerType = this.#hasTouch && this.#browser.hasFingers ? "touch" : "mouse";
    const actions = pointers.map((steps, place) => ({ type: "pointer", id: pointerType + place, parameters: { pointerType }, actions: steps }));
    return this.#browser.send("actions", { actions });
  }

  async tap(css, words) {
    const what = `a tap on ${css} ${words ?? ""}`;
    await this.#until(what, async () => {
      const pixels = await this.#use("aim", target(css, words));
      if (!pixels) return false;
      await this.#point([moveTo(pixels), DOWN, UP]);
      return (await until(what, () => this.#use("outcomeOfTap"))) === "landed";
    });
    await this.settled();
  }

  press(words, within = "body") {
    return this.tap(`${within} button`, words);
  }

  /** Waits until a finger at these pixels would come down on something that fits the selector. */
  canTouch(pixels, css) {
    return this.#until(`${css} at ${JSON.stringify(pixels)}`, () => this.#use("isFree", pixels, css));
  }

  /** Puts fingers, or the mouse, down at some pixels. They are then moved and lifted with what this gives. */
  async hold(...starts) {
    let fingers = starts;
    const isPretended = this.#hasTouch && !this.#browser.hasFingers;
    const act = (type, steps) => (isPretended ? this.#use("pretendTouch", type, fingers) : this.#point(...fingers.map(steps)));
    await act("pointerdown", (pixels) => [moveTo(pixels), DOWN]);
    return {
      async moveTo(...ends) {
        fingers = ends;
        await act("pointermove", (pixels) => [moveTo(pixels)]);
      },
      lift: () => act("pointerup", () => [UP]),
    };
  }

  type(keys) {
    const strokes = [...keys].flatMap((value) => [{ type: "keyDown", value }, { type: "keyUp", value }]);
    return this.#browser.send("actions", { actions: [{ type: "key", id: "keyboard", actions: strokes }] });
  }

  /** Types over whatever a field holds. */
  async fill(css, words, text) {
    await this.tap(css, words);
    await this.#use("selectText");
    await this.type(text);
  }

  choose(css, value) {
    return this.#until(`${value} in ${css}`, () => this.#use("choose", target(css), value));
  }

  pickFile(label, name, text) {
    return this.#until(label, () => this.#use("pickFile", target("[type=file]", label), name, text));
  }

  /** The page as a PDF, on paper of this size in centimetres. */
  async print(paper) {
    return Buffer.from(await this.#browser.send("print", { page: paper }), "base64");
  }
}

const DOWN = { type: "pointerDown", button: 0 };
const UP = { type: "pointerUp", button: 0 };

function moveTo({ x, y }) {
  return { type: "pointerMove", x: Math.round(x), y: Math.round(y), duration: 0 };
}
