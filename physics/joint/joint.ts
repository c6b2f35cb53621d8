import type { Entity, Quat, QuatLike, Vec3, Vec3Like } from "@basalt/core";
import { checkOptions, refuse } from "@basalt/core/support";
import { checkDirection, checkFlag, checkQuat, checkRange, checkVec3 } from "../math/checks.ts";

/** Options for every kind of {@linkcode Joint}. By default the two bodies are at rest as they lie when it is made. */
export interface JointOptions {
  /** Where they are joined, in the space of the joint's own body. By default its origin. */
  readonly anchor?: Vec3Like;
  /** The same place in the other's space. By default wherever `anchor` is now. */
  readonly otherAnchor?: Vec3Like;
  /** The joint's own body, if that is not the entity with the joint. It gives a body a second joint. */
  readonly body?: Entity;
  /** Whether the two collide with each other. By default they do not. */
  readonly collide?: boolean;
  /** How its own body is turned in the other's space at rest, which angles count from. By default as it is now. */
  readonly restRotation?: QuatLike;
}

/** Options for `Joint.ball`. Without `swing` and `twist` it turns freely. */
export interface BallOptions extends JointOptions {
  /** What it twists about, in the space of the joint's own body. By default `[1, 0, 0]`. */
  readonly axis?: Vec3Like;
  /** The greatest angle between the axis and where that points at rest, up to 2.5. With `twist`, up to 1.6, and that by default. */
  readonly swing?: number;
  /** The least and the greatest angle about the axis, from -2.5 to 2.5. */
  readonly twist?: readonly [min: number, max: number];
}

/** Drives a hinge at a speed, or towards an angle. */
export interface Motor {
  /** The speed to keep, in radians a second. By default 0, which alone makes a brake. */
  readonly velocity?: number;
  /** The angle to spring towards. */
  readonly angle?: number;
  /** How hard it pulls towards `angle`. By default 400. */
  readonly stiffness?: number;
  /** How hard it pulls towards `velocity`. By default 40. */
  readonly damping?: number;
  /** The most torque that it gives, in newton metres. By default there is no limit. */
  readonly maxTorque?: number;
}

/** Options for `Joint.hinge`. Angles turn the joint's own body anticlockwise about the axis, from how it lies at rest. */
export interface HingeOptions extends JointOptions {
  /** In the space of the joint's own body. By default `[1, 0, 0]`. */
  readonly axis?: Vec3Like;
  /** The least and the greatest angle, from -pi to pi. */
  readonly limits?: readonly [min: number, max: number];
  /** What it starts with. `physics.setMotor` changes it. */
  readonly motor?: Motor;
}

/** How a joint lets its bodies move: not at all, about a point, or about an axis. */
export type JointKind = "fixed" | "ball" | "hinge";

const OPTIONS = ["anchor", "otherAnchor", "body", "collide", "restRotation"];
const MORE_OPTIONS = {
  fixed: [],
  ball: ["axis", "swing", "twist"],
  hinge: ["axis", "limits", "motor"],
};
/** Nearer to half a turn, a fast body could jump a ball joint's limit. */
const WIDEST_BALL_ANGLE = 2.5;
/** Beyond it, swinging changes the twist faster than Rapier corrects it. */
const WIDEST_SWING_WITH_TWIST = 1.6;

/** Joins an entity's body to another. It holds for as long as both have a body. */
export class Joint {
  /** How it lets them move. */
  readonly kind: JointKind;
  /** The entity that it is joined to. */
  readonly other: Entity;
  /** What it was made with. */
  readonly options:
    & Omit<HingeOptions & BallOptions, "anchor" | "otherAnchor" | "axis" | "restRotation">
    & Readonly<Partial<Record<"anchor" | "otherAnchor" | "axis", Readonly<Vec3>>>>
    & { readonly restRotation?: Readonly<Quat> };

  /** Prefer `fixed`, `ball` and `hinge`. */
  constructor(kind: JointKind, other: Entity, options: HingeOptions & BallOptions = {}) {
    const action = `make a ${kind} Joint`;
    if (!["fixed", "ball", "hinge"].includes(kind)) {
      refuse("make a Joint", "its kind", "fixed, ball or hinge", kind);
    }
    checkOptions(
      action,
      options,
      [...OPTIONS, ...MORE_OPTIONS[kind]],
    );
    const {
      anchor = [0, 0, 0],
      otherAnchor,
      body,
      collide = false,
      axis = [1, 0, 0],
      limits,
      motor,
      restRotation,
      twist,
      swing = twist && WIDEST_SWING_WITH_TWIST,
    } = options;
    for (const entity of [other, body ?? other]) {
      if (!Number.isSafeInteger(entity)) refuse(action, "each body", "an entity", entity);
    }
    this.kind = kind;
    this.other = other;
    this.options = Object.freeze({
      anchor: checkVec3(action, "anchor", anchor),
      otherAnchor: otherAnchor && checkVec3(action, "otherAnchor", otherAnchor),
      body,
      collide: checkFlag(action, "collide", collide),
      axis: checkDirection(action, "axis", axis),
      limits: limits && checkLimits(action, "limits", limits, Math.PI),
      motor: motor && checkMotor(action, motor),
      // Stored only when used, so that other joints keep their digests.
      ...restRotation !== undefined &&
        { restRotation: checkQuat(action, "restRotation", restRotation) },
      ...twist !== undefined && { twist: checkLimits(action, "twist", twist, WIDEST_BALL_ANGLE) },
      ...swing !== undefined && { swing: checkSwing(action, swing, twist !== undefined) },
    });
    Object.freeze(this);
  }

  /** Makes the two move as one. */
  static fixed(other: Entity, options?: JointOptions): Joint {
    return new Joint("fixed", other, options);
  }

  /** Lets them turn about the anchor, as a shoulder does. */
  static ball(other: Entity, options?: BallOptions): Joint {
    return new Joint("ball", other, options);
  }

  /** Lets them turn about one axis, as a knee or a wheel does. */
  static hinge(other: Entity, options?: HingeOptions): Joint {
    return new Joint("hinge", other, options);
  }
}

function checkSwing(action: string, swing: number, hasTwist: boolean): number {
  return hasTwist
    ? checkRange(action, "swing, when there is a twist,", swing, 0, WIDEST_SWING_WITH_TWIST)
    : checkRange(action, "swing", swing, 0, WIDEST_BALL_ANGLE);
}

function checkLimits(
  action: string,
  name: string,
  limits: readonly [number, number],
  widest: number,
): readonly [number, number] {
  const least = checkRange(action, `${name}[0]`, limits?.[0], -widest, widest);
  return [least, checkRange(action, `${name}[1]`, limits[1], least, widest)];
}

/** Gives a copy. */
export function checkMotor(action: string, motor: Motor): Motor {
  checkOptions(action, motor, ["velocity", "angle", "stiffness", "damping", "maxTorque"]);
  for (const [name, value] of Object.entries(motor)) {
    if (value !== undefined) {
      checkRange(action, name, value, name === "velocity" || name === "angle" ? undefined : 0);
    }
  }
  return { ...motor };
}
