import { playSound } from "@basalt/audio";
import { useGame } from "@basalt/ui";
import { useEffect } from "preact/hooks";

/** Plays the sound `click` for every button on the page, also while the game is paused. */
export function useClickSound(): void {
  const game = useGame();
  useEffect(() => {
    function play({ target }: Event): void {
      if (!(target as Element).closest("button")) return;
      playSound(game.world, "click", { bus: "interface" });
    }
    document.addEventListener("click", play, true);
    return () => document.removeEventListener("click", play, true);
  }, [game]);
}
