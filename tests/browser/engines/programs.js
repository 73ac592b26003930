// The programs that make up one browser. They have a home of their own, and they end together.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { until } from "./until.js";

/** @type {Set<Programs>} */
const running = new Set();

/** Ends every browser, even one that failed while it was starting. */
export function stopBrowsers() {
  return Promise.all([...running].map((programs) => programs.stop()));
}

// A signal to this process does not reach other process groups.
for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => stopBrowsers().finally(() => process.exit(1)));

export class Programs {
  home = mkdtempSync(join(tmpdir(), "novus-browser-"));
  #started = [];

  constructor() {
    running.add(this);
  }

  writeAtHome(path, text) {
    const file = join(this.home, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
  }

  /** Starts one in a process group of its own, which takes in whatever it starts in its turn. */
  start(command, flags, environment = {}) {
    const env = { PATH: process.env.PATH, HOME: this.home, LANG: "C.UTF-8", ...environment };
    const program = spawn(command, flags, { env, detached: true, stdio: ["ignore", "pipe", "ignore"] });
    program.stdout.resume();
    this.#started.push(program);
    return program;
  }

  async stop() {
    running.delete(this);
    const alive = this.#started.filter(({ pid, exitCode, signalCode }) => pid && exitCode === null && !signalCode);
    for (const { pid } of alive) process.kill(-pid, "SIGTERM");
    await Promise.all(alive.map((program) => once(program, "exit")));
    // What they started may still be writing there as it ends.
    await until("a browser's home to be removed", () => rm(this.home, { recursive: true, force: true }).then(() => true));
  }
}
