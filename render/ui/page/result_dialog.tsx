/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import { Dialog } from "../dialog/dialog.tsx";
import type { Content } from "../read/content.ts";
import { useGame } from "../read/game_scope.ts";
import { pageSeed } from "./page_seed.ts";

/** Props of {@linkcode ResultDialog}. */
export interface ResultDialogProps {
  /** How the game ended, as its heading. */
  readonly title: string;
  /** The text of the button. By default "Play again". */
  readonly button?: string;
  /** A line under the heading, such as the score. */
  readonly children?: Content;
}

/**
 * Says how a game ended, with a button that restarts it with the {@linkcode pageSeed}. Render it in
 * place of the `GameMenu`, so that the menu cannot open under it.
 *
 * ```tsx ignore
 * const end = isOver ? <ResultDialog title="You won">{score} points</ResultDialog> : <GameMenu />;
 * ```
 */
export function ResultDialog(props: ResultDialogProps): Content {
  const { title, button = "Play again", children } = props;
  const game = useGame();
  const restart = (): void => game.restart({ seed: pageSeed() });
  return (
    <Dialog title={title}>
      {children !== undefined && <p style="text-align: center">{children}</p>}
      <button type="button" class="basalt-primary" onClick={restart}>{button}</button>
    </Dialog>
  );
}
