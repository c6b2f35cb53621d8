/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import { messageOf } from "@basalt/core/support";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { requestSourceLocation } from "./dev_server.ts";

/** An error to show, and the buttons that let the user recover from it. */
export interface ErrorReport {
  /** The thrown value, or just a message if its stack would only point into the engine. */
  readonly error: unknown;
  /** What has become of the game. */
  readonly note?: string | undefined;
  /** The handler of each button, keyed by its label. */
  readonly buttons?: Readonly<Record<string, () => void>>;
}

export function ErrorPanel({ error, note, buttons = {} }: ErrorReport): ComponentChildren {
  const place = useSourceLocation(error);
  return (
    <div class="basalt-error" role="alert">
      <strong>{messageOf(error)}</strong>
      {note && <p>{note}</p>}
      <div class="basalt-row">
        {Object.entries(buttons).map(([label, act]) => (
          <button key={label} type="button" onClick={act}>{label}</button>
        ))}
      </div>
      {place && <pre>{place}</pre>}
    </div>
  );
}

/**
 * Returns the stack of an error's root cause, until the dev server supplies its source location.
 */
function useSourceLocation(error: unknown): string {
  const stack = rootCauseOf(error)?.stack ?? "";
  const [answered, setAnswered] = useState<{ error: unknown; place: string }>();
  useLayoutEffect(() => {
    let isCurrent = true;
    requestSourceLocation(error, stack, (place) => isCurrent && setAnswered({ error, place }));
    return () => isCurrent = false;
  }, [error]);
  return answered && answered.error === error ? answered.place : stack;
}

function rootCauseOf(error: unknown): Error | undefined {
  const chain = new Set<Error>();
  for (let next = error; next instanceof Error && !chain.has(next);) {
    chain.add(next);
    next = next instanceof AggregateError ? next.errors[0] : next.cause;
  }
  return [...chain].at(-1);
}
