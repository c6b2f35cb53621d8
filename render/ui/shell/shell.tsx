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

/**
 * All that lies over the picture. Each HUD has a scope of its own: a render that fails midway leaves
 * widgets that Preact never unmounts, and they must not be handed the next game.
 */
export function Shell({ game, hud, hudKey, hasInspector, trouble }: ShellProps): ComponentChildren {
  return (
    <>
      <GameScope key={hudKey} game={game}>
        <Boundary>{hud}</Boundary>
      </GameScope>
      <GameScope game={game}>{hasInspector && <Inspector />}</GameScope>
      {trouble && <ErrorPanel {...trouble} />}
    </>
  );
}

function Boundary({ children }: { readonly children: ComponentChildren }): ComponentChildren {
  const [error, retry] = useErrorBoundary((error) => console.error(error));
  if (error) return <ErrorPanel error={explained(error)} remedy={["Try again", retry]} />;
  // Removing this takes with it the elements that Preact has lost track of.
  return <div style={{ display: "contents" }}>{children}</div>;
}

/** Preact passes an object that is a child on to the DOM, whose complaint says nothing of that. */
function explained(error: unknown): unknown {
  if (!messageOf(error).includes("insertBefore")) return error;
  const why = "a child may be an object, which has no text. Show its fields, as in {round.score}";
  return new Error(`Cannot show the HUD: ${why}`, { cause: error });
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
