import { setTimeout as pause } from "node:timers/promises";

const PATIENCE_MS = 60_000;
const BETWEEN_LOOKS_MS = 50;

/** Looks again and again until `look` gives something, and gives that. An error only means that it is too soon. */
export async function until(what, look) {
  const deadline = Date.now() + PATIENCE_MS;
  for (let cause; ; await pause(BETWEEN_LOOKS_MS)) {
    try {
      const found = await look();
      if (found) return found;
    } catch (error) {
      cause = error;
    }
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${what}`, { cause });
  }
}
