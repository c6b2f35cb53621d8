import type { Game } from "@basalt/core";
import { Dialog, useGame } from "@basalt/ui";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { Hud } from "./hud.tsx";
import { JoinForm } from "./join_form.tsx";
import { readFromTab, writeToTab } from "./tab_storage.ts";

const CANNOT_KEEP =
  "This browser cannot keep your world while you are away. Save it first, then join again.";

interface SoloProps {
  /** Why the world from before the visit to a server did not come back. */
  readonly restoreProblem: string | undefined;
}

/** The HUD for playing alone. */
export function Solo({ restoreProblem }: SoloProps): ComponentChildren {
  const game = useGame();
  const [problem, setProblem] = useState(restoreProblem);
  useLayoutEffect(() => {
    noteOnline(false);
    // The address bar and the Forward button lead to servers too.
    const store = (): void => void storeSoloWorld(game);
    addEventListener("pagehide", store);
    return () => removeEventListener("pagehide", store);
  }, [game]);

  const form = <JoinForm beforeJoin={() => storeSoloWorld(game) ? undefined : CANNOT_KEEP} />;
  const dismiss = (): void => setProblem(undefined);
  return (
    <>
      <Hud menu={{ saveSlot: "sandbox", children: form }} />
      {problem && (
        <Dialog title="Cannot return to your world" onClose={dismiss}>
          <p>{problem}</p>
          <button type="button" onClick={dismiss}>Close</button>
        </Dialog>
      )}
    </>
  );
}

// The tab keeps the solo world while it is on a server. This copy never replaces the menu's save.
const WORLD_KEY = "sandbox solo world";
const WAS_ONLINE_KEY = "sandbox was online";

/** Says whether the browser had room for it. */
function storeSoloWorld(game: Game): boolean {
  const characters = Array.from(game.save(), (byte) => String.fromCharCode(byte));
  // An older world must not come back in place of one that did not fit.
  writeToTab(WORLD_KEY, undefined);
  return writeToTab(WORLD_KEY, btoa(characters.join("")));
}

/** Notes which kind of page this is. The world comes back after an online one, not after a reload. */
export function noteOnline(isOnline: boolean): void {
  writeToTab(WAS_ONLINE_KEY, isOnline ? "yes" : undefined);
}

/** Loads the stored world if the tab is back from a server. Gives the reason if that fails. */
export function restoreSoloWorld(game: Game): string | undefined {
  const stored = readFromTab(WAS_ONLINE_KEY) && readFromTab(WORLD_KEY);
  if (!stored) return undefined;
  try {
    game.load(Uint8Array.from(atob(stored), (character) => character.charCodeAt(0)));
  } catch (error) {
    return (error as Error).message;
  }
  // It was stored from the pause menu.
  game.resume();
  return undefined;
}
