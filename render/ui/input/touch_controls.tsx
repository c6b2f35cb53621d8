/** @jsxRuntime automatic */
/** @jsxImportSource preact */
import { checkName } from "@basalt/core/support";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Content } from "../read/content.ts";
import { useGame } from "../read/game_scope.ts";
import { useStyles } from "../shell/styles.ts";
import { setScreenLevel } from "./attach_input.ts";

/** The share of its radius at which the stick is fully pushed. */
const REACH = 0.7;

/** A stick at the bottom left, shown on touch screens: the sources `StickX` and `StickY`, which is +1 down. */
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
      const reach = Math.max(REACH * radius, Math.hypot(across, down), 1);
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
  /** It is the source `Screen:` and this name. */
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

/** Follows one finger on a widget, and reports the levels that it gives, or that no finger gives. */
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
