/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { Game } from "@basalt/core";
import { messageOf } from "@basalt/core/support";
import type { ComponentChildren } from "preact";
import { useErrorBoundary } from "preact/hooks";
import { Inspector } from "../inspector/inspector.tsx";
import { GameScope } from "../read/game_scope.ts";

/** Something that went wrong, and the one thing that a person can do about it here. */
export interface Trouble {
  readonly error: unknown;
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

export function ErrorPanel({ error, remedy }: Trouble): ComponentChildren {
  let first = error;
  while (first instanceof Error && first.cause instanceof Error) first = first.cause;
  return (
    <div class="basalt-error" role="alert">
      <strong>{messageOf(error)}</strong>
      <pre>{first instanceof Error && first.stack}</pre>
      {remedy && <button type="button" onClick={remedy[1]}>{remedy[0]}</button>}
    </div>
  );
}
