import { bind, type Binding } from "@basalt/ui";
import { MOVING } from "../../common/widgets.tsx";
import { Action } from "../shared/actions.ts";

export const BINDING: Binding = bind(Action, {
  axes: MOVING,
  buttons: {
    jump: ["Space", "PadA", "Screen:Jump"],
    fire: ["MouseLeft", "KeyF", "PadX", "Screen:Fire"],
  },
});

export const CONTROLS = { WASD: "Move", Space: "Jump", "Click or F": "Fire", Esc: "Pause" };
export const TOUCH_CONTROLS = { Stick: "Move", Buttons: "Jump and fire" };
