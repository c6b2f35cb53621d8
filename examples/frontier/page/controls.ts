/** The controls of each device, and what the HUD calls them. */
import { bind } from "@basalt/ui";
import { MOVING } from "../../common/widgets.tsx";
import { Action } from "../shared.ts";

/** Radians for each pixel, and for each second of a stick. */
const MOUSE = -0.0022;
const FINGER = -0.006;
const STICK = -2.8;

export const BINDING = bind(Action, {
  pointerLock: true,
  axes: MOVING,
  deltas: {
    lookX: { MouseX: MOUSE, DragX: FINGER, PadRightX: STICK },
    lookY: { MouseY: MOUSE, DragY: FINGER, PadRightY: STICK },
  },
  buttons: {
    jump: ["Space", "PadA", "Screen:Jump"],
    attack: ["MouseLeft", "PadRT", "Screen:Hit"],
    use: ["MouseRight", "PadLT", "Screen:Use"],
    next: ["WheelDown", "PadRB"],
    previous: ["WheelUp", "PadLB"],
  },
});

export const KEYS = {
  keyboard: {
    walk: "WASD",
    look: "the mouse",
    jump: "Space",
    hit: "Left click",
    use: "Right click",
    choose: "1 to 9",
    bag: "E",
  },
  touch: {
    walk: "the stick",
    look: "a drag",
    jump: "Jump",
    hit: "Hit",
    use: "Use",
    choose: "the item bar or Bag",
    bag: "Bag",
  },
  gamepad: {
    walk: "the left stick",
    look: "the right stick",
    jump: "A",
    hit: "RT",
    use: "LT",
    choose: "LB or RB",
    bag: "Y",
  },
};

export type Keys = typeof KEYS.keyboard;

/** The list for the menu. */
export function controlsOf(keys: Keys): Record<string, string> {
  return {
    [keys.walk]: "Walk",
    [keys.look]: "Look",
    [keys.jump]: "Jump or swim",
    [keys.hit]: "Dig or attack",
    [keys.use]: "Build, eat or open",
    [keys.choose]: "Choose an item",
    [keys.bag]: "Bag and crafting",
  };
}
