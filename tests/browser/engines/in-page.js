// What a test does from within the page. The function is sent there as text, so it can use nothing from outside itself.

/** A target is `{ css, words }`: the first thing on show that fits the selector, and whose label or text fits the pattern. */
export function pageTools() {
  const FAULTS = "faults-seen-by-tests";
  const faults = () => JSON.parse(sessionStorage.getItem(FAULTS) ?? "[]");
  const noteFault = (fault) => sessionStorage.setItem(FAULTS, JSON.stringify([...faults(), String(fault)]));

  /** What the tests know of this page. The next page starts afresh. */
  const state = (window.stateOfTests ??= {});
  if (!state.isListening) {
    state.isListening = true;
    addEventListener("error", ({ message }) => noteFault(message));
    addEventListener("unhandledrejection", ({ reason }) => noteFault(reason));
    addEventListener("securitypolicyviolation", ({ violatedDirective }) => noteFault(violatedDirective));
    for (const name of ["pointerdown", "mousedown", "click"]) addEventListener(name, judgeTap, { capture: true });
    addEventListener("click", ({ target, defaultPrevented }) => (state.isLeaving ||= !defaultPrevented && Boolean(target.closest("a[href]"))));
  }

  /** The page may move between aiming and tapping. A tap that lands on something else is stopped, to be made again. */
  function judgeTap(event) {
    if (!state.aimedAt) return;
    if (!state.aimedAt.contains(event.target)) state.tap = "missed";
    if (state.tap === "missed" && event.type !== "pointerdown") event.preventDefault();
    if (state.tap === "missed") event.stopImmediatePropagation();
    if (event.type !== "click") return;
    if (state.tap !== "missed") state.tap = "landed";
    state.aimedAt = undefined;
  }

  function wordsOf(element) {
    const words = element.getAttribute("aria-label") ?? element.labels?.[0]?.firstChild.textContent ?? element.textContent;
    return words.replace(/\s+/g, " ").trim();
  }

  function find({ css, words }) {
    const isOnShow = (element) => element.getClientRects().length > 0 && !element.closest("details:not([open]) > :not(summary)");
    return [...document.querySelectorAll(css)].find((element) => new RegExp(words).test(wordsOf(element)) && isOnShow(element));
  }

  const isIdle = () => !state.isLeaving && document.readyState === "complete" && !document.body.matches(".starting, .busy");

  return {
    faults,
    isIdle,
    leave: () => (state.isLeaving = true),
    has: (target) => !state.isLeaving && Boolean(find(target)),
    /** Whether a tap at these pixels would reach what it is meant for, and not a patch or something that is held off. */
    isFree: ({ x, y }, css) => isIdle() && Boolean(document.elementFromPoint(x, y)?.closest(css)),

    /** The pixels at which a target can be tapped now, if it can. */
    aim(target) {
      const element = find(target);
      if (!element || element.disabled || !isIdle()) return null;
      const middle = () => {
        const [{ x, y, width, height }] = element.getClientRects();
        return { x: Math.floor(x + width / 2), y: Math.floor(y + height / 2) };
      };
      const isReached = ({ x, y }) => element.contains(document.elementFromPoint(x, y));
      if (!isReached(middle())) element.scrollIntoView({ block: "center", inline: "center" });
      if (!isReached(middle())) return null;
      Object.assign(state, { aimedAt: element, tap: "aimed" });
      return middle();
    },

    /** A page that knows of no tap has been brought by it. */
    outcomeOfTap: () => (state.tap === "aimed" ? null : (state.tap ?? "landed")),

    selectText: () => document.activeElement.select(),

    /** A menu's list is the browser's own window, which a driver cannot reach. */
    choose(target, value) {
      const menu = find(target);
      if (!menu || !isIdle() || ![...menu.options].some((option) => option.value === value)) return false;
      menu.value = value;
      for (const name of ["input", "change"]) menu.dispatchEvent(new Event(name, { bubbles: true }));
      return true;
    },

    /** The same goes for the window in which a file is picked. */
    pickFile(target, name, text) {
      const [field, picked] = [find(target), new DataTransfer()];
      if (!field || !isIdle()) return false;
      picked.items.add(new File([text], name));
      field.files = picked.files;
      field.dispatchEvent(new Event("change", { bubbles: true }));
      return true;
    },

    /** Does what fingers would, where a driver has none. Each of `fingers` is the pixels at which one now is. */
    pretendTouch(type, fingers) {
      state.touched ??= document.elementFromPoint(fingers[0].x, fingers[0].y).closest("#viewport");
      // A browser captures only a pointer that is really down.
      state.touched.setPointerCapture = () => {};
      for (const [place, { x, y }] of fingers.entries()) {
        const finger = { pointerType: "touch", pointerId: 10 + place, isPrimary: place === 0, clientX: x, clientY: y };
        state.touched.dispatchEvent(new PointerEvent(type, { ...finger, bubbles: true }));
      }
      if (type !== "pointerup") return;
      delete state.touched.setPointerCapture;
      state.touched = undefined;
    },
  };
}
