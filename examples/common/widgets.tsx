import { useFrame, usePulse, type Weights } from "@basalt/ui";
import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";

const NOTICE_SECONDS = 2.5;

export interface Children {
  readonly children?: ComponentChildren;
}

/** The row of statistics at the top left. It leaves room for the pause button. */
export function Stats({ children }: Children): ComponentChildren {
  return (
    <div class="basalt-row" style="position: absolute; inset: 10px 90px auto 10px">{children}</div>
  );
}

export interface StatProps {
  readonly label: string;
  readonly value: string | number;
  readonly color?: string;
  /** Turns off the pulse, for a value that changes all the time, such as a clock. */
  readonly isQuiet?: boolean;
}

/** A labelled value that pulses when it changes. */
export function Stat({ label, value, color, isQuiet }: StatProps): ComponentChildren {
  const scale = 1 + 0.35 * usePulse(value, { trigger: () => !isQuiet });
  return (
    <div class="basalt-panel" style="padding: 4px 11px; text-align: center">
      <div style="font-size: 11px; opacity: 0.75">{label}</div>
      <div aria-label={label} style={{ color, scale: `${scale}`, font: "700 18px/1.1 system-ui" }}>
        {value}
      </div>
    </div>
  );
}

/** Returns a notice and the function that shows it. It hides after a moment, a restart or a load. */
export function useNotice(): [notice: ComponentChildren, show: (text: string) => void] {
  const [text, setText] = useState("");
  const secondsLeft = useRef(0);
  useFrame(({ dt, jumped }) => {
    secondsLeft.current -= dt;
    if (jumped || secondsLeft.current <= 0) setText("");
  });
  const notice = text && (
    <div
      role="status"
      class="basalt-panel"
      style="position: absolute; inset: 68px 10px auto; width: fit-content; margin: auto"
    >
      {text}
    </div>
  );
  return [notice, (text) => {
    secondsLeft.current = NOTICE_SECONDS;
    setText(text);
  }];
}

/** The usual bindings for movement. `moveX` is to the right, and `moveZ` towards the camera. */
export const MOVING: Readonly<Record<"moveX" | "moveZ", Weights>> = {
  moveX: { KeyA: -1, KeyD: 1, ArrowLeft: -1, ArrowRight: 1, StickX: 1, PadLeftX: 1 },
  moveZ: { KeyW: -1, KeyS: 1, ArrowUp: -1, ArrowDown: 1, StickY: 1, PadLeftY: 1 },
};
