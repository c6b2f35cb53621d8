/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { Game } from "@basalt/core";
import { messageOf } from "@basalt/core/support";
import type { ComponentChildren } from "preact";
import { useErrorBoundary, useMemo } from "preact/hooks";
import { Inspector } from "../inspector/inspector.tsx";
import { IsStopped } from "../inspector/is_stopped.ts";
import { GameScope } from "../read/game_scope.ts";
import { ErrorPanel, type ErrorReport } from "./error_panel.tsx";
import { ReplayBar, type ReplayBarProps } from "./replay/replay_bar.tsx";

interface ShellProps {
  readonly game: Game;
  readonly hud: ComponentChildren;
  /** Changing it remounts the HUD, even after the HUD has failed. */
  readonly hudKey: number;
  readonly hasInspector: boolean;
  /** Whether an error has stopped the frames. */
  readonly isStopped: boolean;
  readonly error: ErrorReport | undefined;
  /** Why nothing is being drawn, while the game keeps running. */
  readonly notice: string | undefined;
  /** Absent until an edit has left something to replay. */
  readonly replay: ReplayBarProps | undefined;
}

/**
 * Renders everything above the canvas. Each HUD gets its own scope. A render that fails midway
 * leaves widgets that Preact never unmounts, and those must not receive the next game.
 */
export function Shell(props: ShellProps): ComponentChildren {
  const { game, hud, hudKey, hasInspector, isStopped, error, notice, replay } = props;
  return (
    <>
      {notice && <div class="basalt-notice basalt-panel" role="status">{notice}</div>}
      <GameScope key={hudKey} game={game}>
        <Boundary>{hud}</Boundary>
      </GameScope>
      <GameScope game={game}>
        <IsStopped.Provider value={isStopped}>{hasInspector && <Inspector />}</IsStopped.Provider>
      </GameScope>
      {replay && <ReplayBar {...replay} />}
      {error && <ErrorPanel {...error} />}
    </>
  );
}

function Boundary({ children }: { readonly children: ComponentChildren }): ComponentChildren {
  const [error, retry] = useErrorBoundary((error) => console.error(error));
  const shown = useMemo(() => error && withExplanation(error), [error]);
  if (error) return <ErrorPanel error={shown} buttons={{ "Try again": retry }} />;
  // Removing this wrapper also removes any elements that Preact has lost track of.
  return <div style={{ display: "contents" }}>{children}</div>;
}

/** Explains the obscure DOM error that results from using an object as a Preact child. */
function withExplanation(error: unknown): unknown {
  if (!messageOf(error).includes("insertBefore")) return error;
  const why = "a child may be an object, which has no text. Show its fields, as in {round.score}";
  return new Error(`Cannot show the HUD: ${why}`, { cause: error });
}
