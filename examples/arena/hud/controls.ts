import { bind, type Binding } from "@basalt/ui";
import { MOVING } from "../../common/widgets.tsx";
import { Action } from "../shared/actions.ts";

export const BINDING: Binding = bind(Action, {
  axes: MOVING,
  buttons: {
    strike: ["MouseLeft", "KeyJ", "PadX", "Screen:Strike"],
    roll: ["Space", "PadB", "Screen:Roll"],
    lock: ["MouseRight", "KeyK", "PadRS", "Screen:Lock"],
  },
});

export const CONTROLS = {
  WASD: "Move",
  "Click or J": "Strike",
  Space: "Roll through a blow",
  "Right click or K": "Lock on",
  Esc: "Pause",
};
export const TOUCH_CONTROLS = { Stick: "Move", Buttons: "Strike, roll and lock on" };
