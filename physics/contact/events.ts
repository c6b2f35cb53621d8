import type { Entity } from "@basalt/core";

/** What the two collision events have. */
export class CollisionEvent {
  /** The entity with the lower handle. */
  readonly a: Entity;
  /** The other. */
  readonly b: Entity;

  /** The engine makes these. */
  constructor(a: Entity, b: Entity) {
    this.a = a;
    this.b = b;
  }

  /** The one of the two that is not `entity`, or `undefined` if neither is. */
  otherThan(entity: Entity): Entity | undefined {
    return entity === this.a ? this.b : entity === this.b ? this.a : undefined;
  }
}

/** Two entities' colliders have begun to touch. At least one of them is part of a dynamic body. */
export class CollisionStarted extends CollisionEvent {}

/** They no longer touch. Either may have been despawned. */
export class CollisionEnded extends CollisionEvent {}

/** What the two sensor events have. */
export class SensorEvent {
  /** The entity whose collider is a sensor. */
  readonly sensor: Entity;
  /** The entity that entered or left it. */
  readonly other: Entity;

  /** The engine makes these. */
  constructor(sensor: Entity, other: Entity) {
    this.sensor = sensor;
    this.other = other;
  }
}

/** Something has entered a sensor. At least one of the two is not fixed. */
export class SensorEntered extends SensorEvent {}

/** It has left. Either may have been despawned. */
export class SensorExited extends SensorEvent {}
