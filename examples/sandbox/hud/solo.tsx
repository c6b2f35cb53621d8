import { Dialog, useGame } from "@basalt/ui";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { noteOnline, storeSoloWorld } from "../page/solo_world.ts";
import { Hud } from "./hud.tsx";
import { JoinForm } from "./join_form.tsx";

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
