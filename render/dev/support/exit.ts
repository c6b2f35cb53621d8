import process from "node:process";

const tasks = new Set<() => void>();

/** Runs `task` when the result is disposed of, or before that if the process is told to stop. */
export function cleanUp(task: () => void): Disposable {
  tasks.add(task);
  return {
    [Symbol.dispose]() {
      if (tasks.delete(task)) task();
    },
  };
}

/** Listeners run between tasks, so this also keeps a signal from cutting synchronous writes short. */
export function cleanUpOnSignals(): void {
  for (const [signal, status] of [["SIGHUP", 129], ["SIGINT", 130], ["SIGTERM", 143]] as const) {
    process.on(signal, () => {
      for (const task of [...tasks].reverse()) task();
      Deno.exit(status);
    });
  }
}
