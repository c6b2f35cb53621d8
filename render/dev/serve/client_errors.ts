/** These functions run in the browser, from their text: see `client.ts`. */
import { showErrorBanner } from "./client_banners.ts";

/** What the error panel of `@basalt/ui` sends with a "basalt-stack" event on the document. */
interface StackRequest {
  readonly error?: unknown;
  readonly stack: string;
  answer(locations: string): void;
}

/** The errors of a page that `play` does not show itself. */
export interface PageErrors {
  /** Shows something that was thrown, unless the error panel has it. */
  show(error: unknown): void;
  /** Forgets what was thrown. */
  clear(): void;
  /** Shows what is wrong with the game's files, which comes first, or "" for nothing. */
  setProblem(problem: string): void;
}

/** `locate` has the server find an error's lines in the game's files. */
export function watchErrors(locate: (error: string) => Promise<string>): PageErrors {
  let problem = "";
  let thrown: { readonly key: string; text: string } | undefined;
  let onPanel: unknown;

  function render(): void {
    showErrorBanner(problem || thrown?.text || "", problem ? undefined : clear);
  }

  function clear(): void {
    thrown = undefined;
    render();
  }

  async function show(error: unknown, thrownAt = ""): Promise<void> {
    const stacks = [...stacksOf(error), thrownAt];
    const key = [String(error), ...stacks].join("\n");
    // A timer may throw the same thing again and again.
    if ((error && error === onPanel) || key === thrown?.key) return;
    const frames = stacks[0].split("\n").filter((line) => /:\d+:\d+\)?$/.test(line));
    const shown = thrown = { key, text: [String(error), ...frames].join("\n") };
    render();
    const locations = await locate(key);
    if (!locations || thrown !== shown) return;
    shown.text = `${String(error)}\n${locations}`;
    render();
  }

  addEventListener("error", ({ error, message, filename, lineno, colno }) => {
    // With no line it is the browser's own notice, such as one about a ResizeObserver.
    if (!error && lineno === 0) return;
    // A worker's error, or a thrown string, has no stack.
    show(error ?? message, error instanceof Error ? "" : `at ${filename}:${lineno}:${colno}`);
  });
  addEventListener("unhandledrejection", ({ reason }) => show(reason));
  document.addEventListener("basalt-stack", async (event) => {
    const { stack, error = stack, answer }: StackRequest = (event as CustomEvent).detail;
    onPanel = error;
    const locations = await locate([String(error), ...stacksOf(error)].join("\n"));
    if (locations) answer(locations);
  });

  function setProblem(text: string): void {
    problem = text;
    render();
  }

  return { show, clear, setProblem };
}

/** The stacks of an error and of all its causes, the first cause first. */
export function stacksOf(error: unknown, seen: Set<unknown> = new Set()): string[] {
  if (!(error instanceof Error) || seen.has(error)) return [];
  seen.add(error);
  const causes: unknown[] = error instanceof AggregateError ? error.errors : [error.cause];
  return [...causes.flatMap((cause) => stacksOf(cause, seen)), error.stack ?? ""];
}
