/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import { messageOf } from "@basalt/core/support";
import { useLayoutEffect, useState } from "preact/hooks";
import { Dialog } from "../dialog/dialog.tsx";
import type { Content } from "../read/content.ts";
import { useGame } from "../read/game_scope.ts";
import type { SaveSlot } from "./save_slot.ts";

/**
 * Looks for a save once, just after a game boots, and returns whether to offer it. The lookup is
 * cancelled if `slot` becomes undefined, as when the player opens the menu first.
 */
export function useContinueOffer(
  slot: SaveSlot | undefined,
): [isOffering: boolean, endOffer: () => void] {
  const [isOffering, setOffering] = useState(false);
  useLayoutEffect(() => {
    if (!slot || slot.hasOffered) return;
    slot.hasOffered = true;
    let isCurrent = true;
    // If the browser refuses storage there is nothing to offer. Save reports the error later.
    slot.read().then((bytes) => setOffering(isCurrent && bytes !== undefined), () => {});
    return () => void (isCurrent = false);
  }, [slot]);
  return [isOffering && slot !== undefined, () => setOffering(false)];
}

interface ContinueOfferProps {
  readonly slot: SaveSlot;
  readonly onDone: () => void;
}

/** Pauses the game until the player has chosen between the save and a new game. */
export function ContinueOffer({ slot, onDone }: ContinueOfferProps): Content {
  const game = useGame();
  const [problem, setProblem] = useState("");
  useLayoutEffect(() => game.pause(), [game]);

  function play(): void {
    game.resume();
    onDone();
  }

  async function load(): Promise<void> {
    try {
      const bytes = await slot.read();
      if (!bytes) return setProblem("The save is no longer in this browser.");
      slot.load(bytes);
      play();
    } catch (error) {
      setProblem(messageOf(error));
    }
  }

  return (
    <Dialog title="Welcome back" onClose={play}>
      <p>This browser holds a saved game. A new game leaves it as it is.</p>
      <div class="basalt-row">
        <button type="button" class="basalt-primary" onClick={load}>Continue</button>
        <button type="button" onClick={play}>New game</button>
      </div>
      {problem && <p role="alert">{problem}</p>}
    </Dialog>
  );
}
