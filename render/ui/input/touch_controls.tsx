/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import { checkName } from "@basalt/core/support";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Content } from "../read/content.ts";
import { useGame } from "../read/game_scope.ts";
import { useStyles } from "../shell/styles.ts";
import { setScreenLevel } from "./attach_input.ts";

/** The fraction of its radius at which the stick is fully deflected. */
const FULL_DEFLECTION = 0.7;

/**
 * An on-screen stick at the bottom left, shown on touch screens. It provides the sources `StickX`
 * and `StickY`. Y is positive downwards.
 */
export function TouchStick(): Content {
  useStyles();
  const knob = useRef<HTMLDivElement>(null);
  const handlers = useFinger("stick", (event) => {
    let x = 0, y = 0;
    if (event) {
      const { left, top, width } = (event.currentTarget as HTMLElement).getBoundingClientRect();
      const radius = width / 2;
      const across = event.clientX - left - radius;
      const down = event.clientY - top - radius;
      const reach = Math.max(FULL_DEFLECTION * radius, Math.hypot(across, down), 1);
      [x, y] = [across / reach, down / reach];
    }
    knob.current?.style.setProperty("transform", `translate(${70 * x}%, ${70 * y}%)`);
    return { StickX: x, StickY: y };
  });
  return (
    <div class="basalt-stick basalt-touch-only" {...handlers}>
      <div ref={knob} />
    </div>
  );
}

/** Props of {@linkcode TouchButton}. */
export interface TouchButtonProps {
  /** The button's name. Its source is `Screen:` followed by this name. */
  readonly name: string;
  /** Its label. By default its name. */
  readonly children?: Content;
}

/** A round button, shown on touch screens, that is down for as long as a finger is on it. */
export function TouchButton({ name, children = name }: TouchButtonProps): Content {
  checkName("make a touch button", name);
  useStyles();
  const handlers = useFinger(name, (event) => ({ [`Screen:${name}`]: event ? 1 : 0 }));
  return (
    <div role="button" class="basalt-touch-button basalt-touch-only" {...handlers}>{children}</div>
  );
}

/**
 * Tracks one finger on a widget, and reports `levelsOf(event)`. On release, `event` is undefined.
 */
function useFinger(
  name: string,
  levelsOf: (event?: PointerEvent) => Record<string, number>,
): Record<string, (event: PointerEvent) => void> {
  const game = useGame();
  const finger = useRef<number | undefined>(undefined);

  function report(event?: PointerEvent): void {
    if (finger.current === undefined) return;
    for (const [source, value] of Object.entries(levelsOf(event))) {
      setScreenLevel(game, source, value, finger.current);
    }
    if (!event) finger.current = undefined;
  }

  function lift({ pointerId }: PointerEvent): void {
    if (pointerId === finger.current) report();
  }

  useLayoutEffect(() => () => report(), [game, name]);
  return {
    onPointerDown(event) {
      if (finger.current !== undefined) return;
      finger.current = event.pointerId;
      (event.currentTarget as HTMLElement).setPointerCapture(event.pointerId);
      report(event);
    },
    onPointerMove(event) {
      if (event.pointerId === finger.current) report(event);
    },
    onPointerUp: lift,
    onPointerCancel: lift,
    onLostPointerCapture: lift,
  };
}
