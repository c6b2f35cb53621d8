/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useGame } from "../read/game_scope.ts";
import type { Attempts } from "./attempts.tsx";
import { usePacedJob } from "./paced_job.ts";
import { positionOf, seek, usePosition } from "./time_travel.ts";

export interface Seeking {
  /** The tick that was last asked for, until the game is there. */
  readonly wanted: number | undefined;
  /** Pauses at once and seeks soon, so that a drag costs one seek however many events it sends. */
  seekSoon(tick: number): void;
}

export function useSeeking(attempt: Attempts["attempt"]): Seeking {
  const game = useGame();
  const job = usePacedJob(game);
  const [asked, setAsked] = useState<{ job: object; tick: number } | undefined>(undefined);
  function seekSoon(tick: number): void {
    game.pause();
    setAsked({ job, tick });
    job.request(() => {
      const { firstTick, lastTick, paused } = positionOf(game);
      if (paused) attempt(() => seek(game, Math.min(Math.max(tick, firstTick), lastTick)));
      setAsked(undefined);
    });
  }
  return { wanted: asked?.job === job ? asked.tick : undefined, seekSoon };
}

/** A slider over the kept ticks. */
export function Scrubber({ attempt }: Pick<Attempts, "attempt">): ComponentChildren {
  const game = useGame();
  const { tick, firstTick, lastTick } = usePosition(game);
  const { wanted = tick, seekSoon } = useSeeking(attempt);
  return (
    <div class="basalt-scrubber">
      <small>{firstTick}</small>
      <input
        type="range"
        aria-label="Timeline"
        aria-valuetext={`Tick ${wanted}`}
        min={firstTick}
        max={lastTick}
        value={wanted}
        onPointerDown={() => game.pause()}
        onInput={(event) => seekSoon(Number(event.currentTarget.value))}
      />
      <small>{lastTick}</small>
    </div>
  );
}
