import { bind, type Binding } from "@basalt/ui";
import { MOVING } from "../../common/widgets.tsx";
import { Action } from "../shared/actions.ts";

/** Radians for each pixel, and for each second of a stick. */
const MOUSE = -0.0022;
const FINGER = -0.006;
const STICK = -2.8;

export const BINDING: Binding = bind(Action, {
  pointerLock: true,
  axes: MOVING,
  deltas: {
    lookX: { MouseX: MOUSE, DragX: FINGER, PadRightX: STICK },
    lookY: { MouseY: MOUSE, DragY: FINGER, PadRightY: STICK },
  },
  buttons: {
    jump: ["Space", "PadA", "Screen:Jump"],
    dig: ["MouseLeft", "PadX", "Screen:Dig"],
    build: ["MouseRight", "PadB", "Screen:Build"],
    next: ["KeyE", "PadY", "Screen:Block"],
    drop: ["KeyQ", "PadDown", "Screen:Crate"],
  },
});

/** From the bottom right, two to a row. */
export const TOUCH_BUTTONS = ["Jump", "Dig", "Crate", "Build", "Block"];

export const CONTROLS = {
  WASD: "Walk",
  Space: "Jump",
  "Left click": "Dig",
  "Right click": "Build",
  E: "Next block",
  Q: "Drop a crate",
  Esc: "Menu",
};
export const TOUCH_CONTROLS = {
  Stick: "Walk",
  Drag: "Look",
  Buttons: "Jump, dig, build, drop a crate, next block",
  Palette: "Choose a block",
};
