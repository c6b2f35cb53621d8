/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import { messageOf } from "@basalt/core/support";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { useFrame, useGame } from "../read/game_scope.ts";
import { usePacedJob } from "./paced_job.ts";
import { timelineOf, usePosition } from "./time_travel.ts";

/** The most differences that the filter searches, and the most that are listed. */
const MAX_FOUND = 100_000;
const MAX_LISTED = 100;

/** The differences that were found at a tick, or why none could be. */
interface Found {
  readonly tick: number;
  readonly lines: readonly string[];
  readonly problem?: string;
}

/** Lists the differences from the tick before. That takes a replay, so it waits for a pause. */
export function ChangesPanel(): ComponentChildren {
  const { timeline, tick, firstTick, paused } = usePosition(useGame());
  if (!timeline) return <p>Click Keep history to see what each tick changes.</p>;
  if (!paused) return <p>Pause to see what the last tick changed.</p>;
  if (tick <= firstTick) return <p>The history starts here, so there is no earlier tick.</p>;
  return <Changes tick={tick} />;
}

function Changes({ tick }: { readonly tick: number }): ComponentChildren {
  const game = useGame();
  const job = usePacedJob(game);
  const [search, setSearch] = useState("");
  const [found, setFound] = useState<Found | undefined>(undefined);
  function compare(): void {
    const { tick } = game.world;
    try {
      const differences = timelineOf(game).diff({ limit: MAX_FOUND });
      setFound({ tick, lines: differences.map(({ message }) => message) });
    } catch (error) {
      setFound({ tick, lines: [], problem: messageOf(error) });
    }
  }
  useLayoutEffect(() => job.request(compare), [job, tick]);
  useFrame(({ jumped }) => jumped && job.request(compare));
  if (!found) return <p>Comparing…</p>;

  const words = search.toLowerCase().split(/\s+/);
  const lines = found.lines.filter((line) =>
    words.every((word) => line.toLowerCase().includes(word))
  );
  return (
    <>
      <div class="basalt-row">
        <span>From tick {found.tick - 1} to {found.tick}</span>
        <input
          type="search"
          placeholder="Filter"
          aria-label="Filter changes"
          value={search}
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
      </div>
      <div class="basalt-list basalt-changes">
        {found.problem
          ? <pre role="alert">{found.problem}</pre>
          : lines.length === 0 && <p>No change{search && " matches"}.</p>}
        {lines.slice(0, MAX_LISTED).map((line, index) => <pre key={index}>{line}</pre>)}
        {lines.length > MAX_LISTED && (
          <p>And {lines.length - MAX_LISTED} more. Use the filter to find them.</p>
        )}
        {found.lines.length >= MAX_FOUND && (
          <p>The comparison stopped after {found.lines.length} differences.</p>
        )}
      </div>
    </>
  );
}
