/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import { messageOf } from "@basalt/core/support";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { askForPlace } from "./dev_server.ts";

/** Something that went wrong, and what a person can do about it here. */
export interface ErrorReport {
  /** What was thrown, or just a message, where a stack would only lead into the engine. */
  readonly error: unknown;
  /** What each button does, by its label. */
  readonly buttons?: Readonly<Record<string, () => void>>;
}

export function ErrorPanel({ error, buttons = {} }: ErrorReport): ComponentChildren {
  const place = usePlace(error);
  return (
    <div class="basalt-error" role="alert">
      <strong>{messageOf(error)}</strong>
      <div class="basalt-row">
        {Object.entries(buttons).map(([label, act]) => (
          <button key={label} type="button" onClick={act}>{label}</button>
        ))}
      </div>
      {place && <pre>{place}</pre>}
    </div>
  );
}

/** The stack of an error's first cause, until the dev server gives its lines in the game's files. */
function usePlace(error: unknown): string {
  const stack = firstCauseOf(error)?.stack ?? "";
  const [answered, setAnswered] = useState<{ error: unknown; place: string }>();
  useLayoutEffect(() => {
    let isCurrent = true;
    askForPlace(error, stack, (place) => isCurrent && setAnswered({ error, place }));
    return () => isCurrent = false;
  }, [error]);
  return answered && answered.error === error ? answered.place : stack;
}

function firstCauseOf(error: unknown): Error | undefined {
  const chain = new Set<Error>();
  for (let next = error; next instanceof Error && !chain.has(next);) {
    chain.add(next);
    next = next instanceof AggregateError ? next.errors[0] : next.cause;
  }
  return [...chain].at(-1);
}
