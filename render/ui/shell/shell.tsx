/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { Game } from "@basalt/core";
import { messageOf } from "@basalt/core/support";
import type { ComponentChildren } from "preact";
import { useErrorBoundary, useMemo } from "preact/hooks";
import { Inspector } from "../inspector/inspector.tsx";
import { GameScope } from "../read/game_scope.ts";
import { ErrorPanel, type ErrorReport } from "./error_panel.tsx";

interface ShellProps {
  readonly game: Game;
  readonly hud: ComponentChildren;
  /** Another one mounts the HUD afresh, even after it has failed. */
  readonly hudKey: number;
  readonly hasInspector: boolean;
  readonly error: ErrorReport | undefined;
  /** Why the picture is missing, while the game plays on. */
  readonly notice: string | undefined;
}

/**
 * All that lies over the picture. Each HUD has a scope of its own: a render that fails midway leaves
 * widgets that Preact never unmounts, and they must not be handed the next game.
 */
export function Shell(props: ShellProps): ComponentChildren {
  const { game, hud, hudKey, hasInspector, error, notice } = props;
  return (
    <>
      {notice && <div class="basalt-notice basalt-panel" role="status">{notice}</div>}
      <GameScope key={hudKey} game={game}>
        <Boundary>{hud}</Boundary>
      </GameScope>
      <GameScope game={game}>{hasInspector && <Inspector />}</GameScope>
      {error && <ErrorPanel {...error} />}
    </>
  );
}

function Boundary({ children }: { readonly children: ComponentChildren }): ComponentChildren {
  const [error, retry] = useErrorBoundary((error) => console.error(error));
  const shown = useMemo(() => error && explained(error), [error]);
  if (error) return <ErrorPanel error={shown} buttons={{ "Try again": retry }} />;
  // Removing this takes with it the elements that Preact has lost track of.
  return <div style={{ display: "contents" }}>{children}</div>;
}

/** Preact passes an object that is a child on to the DOM, whose complaint says nothing of that. */
function explained(error: unknown): unknown {
  if (!messageOf(error).includes("insertBefore")) return error;
  const why = "a child may be an object, which has no text. Show its fields, as in {round.score}";
  return new Error(`Cannot show the HUD: ${why}`, { cause: error });
}
