/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import type { Timeline } from "@basalt/core";
import { messageOf } from "@basalt/core/support";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { useFrame, useGame } from "../read/game_scope.ts";
import type { Attempts } from "./attempts.tsx";
import { type Field, nameOfField } from "./field.ts";
import { usePacedJob } from "./paced_job.ts";
import { useSeeking } from "./scrubber.tsx";
import { Series } from "./series.ts";

/** The size of the drawing, which CSS stretches. Ticks that share a column are drawn as its range. */
const WIDTH = 400;
const HEIGHT = 100;

interface PlotProps extends Pick<Attempts, "attempt"> {
  readonly field: Field;
  readonly timeline: Timeline;
}

/** Draws a number over the kept ticks. A press or a drag seeks. */
export function Plot({ field, timeline, attempt }: PlotProps): ComponentChildren {
  const game = useGame();
  const { series, problem } = useSeries(field, timeline);
  const { wanted = game.world.tick, seekSoon } = useSeeking(attempt);
  const { from, to, version } = series;
  const { line, min, max } = useMemo(() => drawingOf(series), [series, version, from, to]);
  const isPressed = useRef(false);

  function seekTo({ currentTarget, clientX }: PointerEvent): void {
    const { left, width } = (currentTarget as Element).getBoundingClientRect();
    const fraction = Math.min(Math.max((clientX - left) / width, 0), 1);
    seekSoon(from + Math.round(fraction * (to - from)));
  }

  const present = xOf(series, wanted);
  return (
    <figure class="basalt-plot">
      <svg
        role="img"
        aria-label={`Plot of ${nameOfField(field)}`}
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        preserveAspectRatio="none"
        onPointerDown={(event) => {
          isPressed.current = true;
          seekTo(event);
        }}
        onPointerMove={(event) => isPressed.current && seekTo(event)}
        onPointerUp={() => isPressed.current = false}
        onPointerLeave={() => isPressed.current = false}
      >
        <path d={line} />
        <line x1={present} x2={present} y1={0} y2={HEIGHT} />
      </svg>
      <figcaption>
        <small>{from}</small>
        <small>
          {min <= max ? `min ${short(min)}, max ${short(max)}` : "no values"}
          {!problem && series.lastMissing !== undefined && ", reading…"}
        </small>
        <small>{to}</small>
      </figcaption>
      {problem && <pre role="alert">{problem}</pre>}
    </figure>
  );
}

/** Keeps a series up to date, and re-renders when it or the present tick changes. */
function useSeries(field: Field, timeline: Timeline): { series: Series; problem?: string } {
  const game = useGame();
  const series = useMemo(() => new Series(game, field), [game, field, timeline]);
  const job = usePacedJob(series);
  const [, setShown] = useState("");
  const [failure, setFailure] = useState<{ series: Series; problem: string } | undefined>(
    undefined,
  );
  const problem = failure?.series === series ? failure.problem : undefined;
  const show = (): void => setShown(`${series.version} ${game.world.tick} ${series.lastMissing}`);
  useFrame(({ jumped }) => {
    series.follow(jumped);
    show();
  });
  useLayoutEffect(() => {
    if (problem || series.lastMissing === undefined) return;
    job.request(() => {
      try {
        series.fillSome();
        show();
      } catch (error) {
        setFailure({ series, problem: messageOf(error) });
      }
    });
  });
  return { series, problem };
}

function xOf({ from, to }: Series, tick: number): number {
  return Math.round(WIDTH * (tick - from) / Math.max(1, to - from));
}

/** The line breaks where there is no finite value, and joins across ticks that are not read yet. */
function drawingOf(series: Series): { line: string; min: number; max: number } {
  let min = Infinity;
  let max = -Infinity;
  const strokes: { x: number; first: number; low: number; high: number; last: number }[][] = [[]];
  for (let tick = series.from; tick <= series.to; tick++) {
    const value = series.values.get(tick);
    if (value === undefined) continue;
    const stroke = strokes.at(-1)!;
    if (!Number.isFinite(value)) {
      if (stroke.length > 0) strokes.push([]);
      continue;
    }
    min = Math.min(min, value);
    max = Math.max(max, value);
    const x = xOf(series, tick);
    if (stroke.at(-1)?.x !== x) stroke.push({ x, first: value, low: value, high: value, last: 0 });
    const column = stroke.at(-1)!;
    column.low = Math.min(column.low, value);
    column.high = Math.max(column.high, value);
    column.last = value;
  }
  const yOf = (value: number): string =>
    (HEIGHT * (max === min ? 0.5 : (max - value) / (max - min))).toFixed(1);
  const line = strokes.flatMap((stroke) =>
    stroke.map(({ x, first, low, high, last }, index) => {
      const range = low === high ? "h0" : `V${yOf(low)}V${yOf(high)}V${yOf(last)}`;
      return `${index === 0 ? "M" : "L"}${x} ${yOf(first)}${range}`;
    })
  ).join("");
  return { line, min, max };
}

function short(value: number): number {
  return Number.isInteger(value) ? value : Number(value.toPrecision(4));
}
