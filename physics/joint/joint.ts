import type { Entity, Vec3 } from "@basalt/core";
import { checkOptions, refuse } from "@basalt/core/support";
import { checkDirection, checkFlag, checkRange, checkVec3 } from "../math/checks.ts";

/** Options for every kind of {@linkcode Joint}. The two bodies are at rest as they lie when it is made. */
export interface JointOptions {
  /** Where they are joined, in the space of the joint's own body. By default its origin. */
  readonly anchor?: Readonly<Vec3>;
  /** The same place in the other's space. By default wherever `anchor` is now. */
  readonly otherAnchor?: Readonly<Vec3>;
  /** The joint's own body, if that is not the entity with the joint. It gives a body a second joint. */
  readonly body?: Entity;
  /** Whether the two collide with each other. By default they do not. */
  readonly collide?: boolean;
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

/** Options for `Joint.hinge`. Angles turn the joint's own body anticlockwise about the axis, from how it lies at first. */
export interface HingeOptions extends JointOptions {
  /** In the space of the joint's own body. By default `[1, 0, 0]`. */
  readonly axis?: Readonly<Vec3>;
  /** The least and the greatest angle, from -pi to pi. */
  readonly limits?: readonly [min: number, max: number];
  /** What it starts with. `physics.setMotor` changes it. */
  readonly motor?: Motor;
}

/** How a joint lets its bodies move: not at all, about a point, or about an axis. */
export type JointKind = "fixed" | "ball" | "hinge";

const OPTIONS = ["anchor", "otherAnchor", "body", "collide"];

/** Joins an entity's body to another. It holds for as long as both have a body. */
export class Joint {
  /** How it lets them move. */
  readonly kind: JointKind;
  /** The entity that it is joined to. */
  readonly other: Entity;
  /** What it was made with. */
  readonly options: HingeOptions;

  /** Prefer `fixed`, `ball` and `hinge`. */
  constructor(kind: JointKind, other: Entity, options: HingeOptions = {}) {
    const action = `make a ${kind} Joint`;
    if (!["fixed", "ball", "hinge"].includes(kind)) {
      refuse("make a Joint", "its kind", "fixed, ball or hinge", kind);
    }
    checkOptions(
      action,
      options,
      kind === "hinge" ? [...OPTIONS, "axis", "limits", "motor"] : OPTIONS,
    );
    const {
      anchor = [0, 0, 0],
      otherAnchor,
      body,
      collide = false,
      axis = [1, 0, 0],
      limits,
      motor,
    } = options;
    for (const entity of [other, body ?? other]) {
      if (!Number.isSafeInteger(entity)) refuse(action, "each body", "an entity", entity);
    }
    const least = limits && checkRange(action, "limits[0]", limits[0], -Math.PI, Math.PI);
    this.kind = kind;
    this.other = other;
    this.options = Object.freeze({
      anchor: checkVec3(action, "anchor", anchor),
      otherAnchor: otherAnchor && checkVec3(action, "otherAnchor", otherAnchor),
      body,
      collide: checkFlag(action, "collide", collide),
      axis: checkDirection(action, "axis", axis),
      limits: limits &&
        [least!, checkRange(action, "limits[1]", limits[1], least, Math.PI)] as const,
      motor: motor && checkMotor(action, motor),
    });
    Object.freeze(this);
  }

  /** Makes the two move as one. */
  static fixed(other: Entity, options?: JointOptions): Joint {
    return new Joint("fixed", other, options);
  }

  /** Lets them turn freely about the anchor, as a shoulder does. */
  static ball(other: Entity, options?: JointOptions): Joint {
    return new Joint("ball", other, options);
  }

  /** Lets them turn about one axis, as a knee or a wheel does. */
  static hinge(other: Entity, options?: HingeOptions): Joint {
    return new Joint("hinge", other, options);
  }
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
