/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { Game } from "@basalt/core";
import { messageOf } from "@basalt/core/support";
import type { ComponentChildren } from "preact";
import { useErrorBoundary, useLayoutEffect, useState } from "preact/hooks";
import { Inspector } from "../inspector/inspector.tsx";
import { GameScope } from "../read/game_scope.ts";

/** Something that went wrong, and the one thing that a person can do about it here. */
export interface Trouble {
  readonly error: unknown;
  /** Whether the message says it all, and the stack would only lead into the engine. */
  readonly hidesStack?: boolean;
  readonly remedy?: readonly [label: string, act: () => void];
}

interface ShellProps {
  readonly game: Game;
  readonly hud: ComponentChildren;
  /** Another one mounts the HUD afresh, even after it has failed. */
  readonly hudKey: number;
  readonly hasInspector: boolean;
  readonly trouble: Trouble | undefined;
}

/** All that lies over the picture. */
export function Shell({ game, hud, hudKey, hasInspector, trouble }: ShellProps): ComponentChildren {
  return (
    <GameScope game={game}>
      <Boundary key={hudKey}>{hud}</Boundary>
      {hasInspector && <Inspector />}
      {trouble && <ErrorPanel {...trouble} />}
    </GameScope>
  );
}

function Boundary({ children }: { readonly children: ComponentChildren }): ComponentChildren {
  const [error, retry] = useErrorBoundary((error) => console.error(error));
  return error ? <ErrorPanel error={error} remedy={["Try again", retry]} /> : children;
}

export function ErrorPanel({ error, hidesStack, remedy }: Trouble): ComponentChildren {
  let first = error;
  while (first instanceof Error && first.cause instanceof Error) first = first.cause;
  const stack = first instanceof Error && !hidesStack && first.stack;
  return (
    <div class="basalt-error" role="alert">
      <strong>{messageOf(error)}</strong>
      {remedy && <button type="button" onClick={remedy[1]}>{remedy[0]}</button>}
      {stack && <Stack key={stack} stack={stack} />}
    </div>
  );
}

/** On a page that `@basalt/dev` serves, the answer to this event gives places in the game's own files. */
function Stack({ stack }: { readonly stack: string }): ComponentChildren {
  const [text, answer] = useState(stack);
  useLayoutEffect(() => {
    const { CustomEvent } = document.defaultView!;
    document.dispatchEvent(new CustomEvent("basalt-stack", { detail: { stack, answer } }));
  }, []);
  return <pre>{text}</pre>;
}
