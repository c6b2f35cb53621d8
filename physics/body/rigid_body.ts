import type { Vec3, Vec3Like } from "@basalt/core";
import { checkOptions, refuse } from "@basalt/core/support";
import { checkFlag, checkRange, checkVec3, SMALLEST } from "../math/checks.ts";

/** What moves a body: the simulation, the game through its `Transform`, or nothing. */
export type BodyKind = "dynamic" | "kinematic" | "fixed";

/** Options for `RigidBody.dynamic`. */
export interface DynamicBodyOptions {
  /** Its whole mass in kilograms. By default that of its colliders, or 1 if they have none. */
  readonly mass?: number;
  /** What it starts with, in metres a second. */
  readonly velocity?: Vec3Like;
  /** What it starts with, in radians a second about each axis. */
  readonly angularVelocity?: Vec3Like;
  /** How quickly it loses speed. By default 0. */
  readonly linearDamping?: number;
  /** How quickly it loses spin. By default 0. */
  readonly angularDamping?: number;
  /** Multiplies gravity. By default 1. */
  readonly gravityScale?: number;
  /** Continuous collision detection, which keeps a fast body from passing through others. */
  readonly ccd?: boolean;
  /** Whether it may stop being simulated while at rest. By default it may. */
  readonly canSleep?: boolean;
  /** Keeps collisions and torques from turning it. */
  readonly lockRotation?: boolean;
}

/** Options for `RigidBody.kinematic`. */
export interface KinematicBodyOptions {
  /** Whether it pushes characters aside, as by default. One that stands in for a server's dynamic body does not. */
  readonly shoves?: boolean;
}

const OPTIONS = [
  "mass",
  "velocity",
  "angularVelocity",
  "linearDamping",
  "angularDamping",
  "gravityScale",
  "ccd",
  "canSleep",
  "lockRotation",
];

/** Makes an entity with a `Transform` a body. It never changes: to change the body, add another. */
export class RigidBody {
  /** What moves it. */
  readonly kind: BodyKind;
  /** What it was made with, and the defaults. */
  readonly options:
    & Required<Omit<DynamicBodyOptions, "mass" | "velocity" | "angularVelocity">>
    & Readonly<Record<"velocity" | "angularVelocity", Readonly<Vec3>>>
    & Pick<DynamicBodyOptions, "mass">
    & KinematicBodyOptions;

  /** Prefer `dynamic`, `kinematic` and `fixed`. */
  constructor(kind: BodyKind, options: DynamicBodyOptions & KinematicBodyOptions = {}) {
    const action = "make a RigidBody";
    if (!["dynamic", "kinematic", "fixed"].includes(kind)) {
      refuse(action, "its kind", "dynamic, kinematic or fixed", kind);
    }
    checkOptions(action, options, kind === "kinematic" ? [...OPTIONS, "shoves"] : OPTIONS);
    this.kind = kind;
    this.options = Object.freeze({
      mass: options.mass === undefined
        ? undefined
        : checkRange(action, "mass", options.mass, SMALLEST),
      velocity: checkVec3(action, "velocity", options.velocity ?? [0, 0, 0]),
      angularVelocity: checkVec3(action, "angularVelocity", options.angularVelocity ?? [0, 0, 0]),
      linearDamping: checkRange(action, "linearDamping", options.linearDamping ?? 0, 0),
      angularDamping: checkRange(action, "angularDamping", options.angularDamping ?? 0, 0),
      gravityScale: checkRange(action, "gravityScale", options.gravityScale ?? 1, -1e3, 1e3),
      ccd: checkFlag(action, "ccd", options.ccd ?? false),
      canSleep: checkFlag(action, "canSleep", options.canSleep ?? true),
      lockRotation: checkFlag(action, "lockRotation", options.lockRotation ?? false),
      ...!checkFlag(action, "shoves", options.shoves ?? true) && { shoves: false },
    });
    Object.freeze(this);
  }

  /** A body that gravity and collisions move. It writes its `Transform`. */
  static dynamic(options?: DynamicBodyOptions): RigidBody {
    return new RigidBody("dynamic", options);
  }

  /** A body that goes where its `Transform` says, and pushes dynamic ones aside. */
  static kinematic(options?: KinematicBodyOptions): RigidBody {
    return new RigidBody("kinematic", options);
  }

  /** A body that stays where it was added, unless it is teleported. */
  static fixed(): RigidBody {
    return new RigidBody("fixed");
  }
}
