import process from "node:process";

const chores = new Set<() => void>();

/** Runs `chore` when the result is disposed of, or before that if the process is told to stop. */
export function cleanUp(chore: () => void): Disposable {
  chores.add(chore);
  return {
    [Symbol.dispose]() {
      if (chores.delete(chore)) chore();
    },
  };
}

/** Listeners run between tasks, so this also keeps a signal from cutting synchronous writes short. */
export function cleanUpOnSignals(): void {
  for (const [signal, status] of [["SIGHUP", 129], ["SIGINT", 130], ["SIGTERM", 143]] as const) {
    process.on(signal, () => {
      for (const chore of [...chores].reverse()) chore();
      Deno.exit(status);
    });
  }
}
