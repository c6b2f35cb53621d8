import type { Bundle, Entity, QuatLike, Vec3, Vec3Like, World } from "@basalt/core";
import { checkName, checkOptions, refuse, show } from "@basalt/core/support";
import { type Placement, Transform } from "@basalt/scene";
import { isValidPlacement } from "../body/placing.ts";
import { RigidBody } from "../body/rigid_body.ts";
import { Collider } from "../collider/collider.ts";
import { uprightTo } from "../collider/scale_shape.ts";
import { type BallOptions, type HingeOptions, Joint, type JointOptions } from "../joint/joint.ts";
import { checkQuat, checkRange, checkVec3, SMALLEST } from "../math/checks.ts";
import {
  add,
  apply,
  combine,
  type Isometry,
  isometryOf,
  lengthOf,
  listOf,
  multiply,
  NO_ROTATION,
  placementOf,
  rotationOf,
  scaled,
  type Vector,
  vectorOf,
  ZERO,
} from "../math/isometry.ts";

/** One capsule of a ragdoll. Its points are in the figure's own space, as it stands at rest. */
export interface RagdollBone<Point extends Vec3Like = Readonly<Vec3>> {
  /** What other bones call it. */
  readonly name: string;
  /** The earlier bone that it hangs from, at `from`. Only the first has none. */
  readonly parent?: string;
  /** Its joint, which is also its entity's origin. */
  readonly from: Point;
  /** Its other end. */
  readonly to: Point;
  /** Half its thickness. */
  readonly radius: number;
  /** Makes its joint a hinge, such as a knee. Without it, that is a ball. */
  readonly hinge?: Pick<HingeOptions, "axis" | "limits">;
  /** Limits its ball joint, such as a hip. By default the axis runs along the bone. */
  readonly ball?: Pick<BallOptions, "axis" | "swing" | "twist">;
}

/** Options for {@linkcode spawnRagdoll}. */
export interface RagdollOptions<Point extends Vec3Like = Readonly<Vec3>> {
  /** Where the figure stands in the world: its `worldPoseOf`, say. */
  readonly pose: Placement;
  /** By name, how bones start: each turned from rest about its joint, in its parent's space. By default at rest. */
  readonly rotations?: Readonly<Record<string, QuatLike>>;
  /** Multiplies every length. By default 1. */
  readonly scale?: number;
  /** The mass of all its bones, which they share by their sizes. By default 70. */
  readonly mass?: number;
  /** What its feet start with. By default none. */
  readonly velocity?: Vec3Like;
  /** What its top starts with on top of that, and each bone its share by height: a blow that topples it. */
  readonly blow?: Vec3Like;
  /** As a collider's. */
  readonly layers?: number;
  /** As a collider's. Leave its own layer out, and its bones pass through each other. */
  readonly collidesWith?: number;
  /** More parts for a bone's entity, by which to draw it or find it. */
  readonly partsFor?: (bone: RagdollBone<Point>) => Bundle;
}

type Bone = RagdollBone<Vec3Like>;

const ACTION = "spawn a ragdoll";
const POSE_RULE = "a whole { x, y, z, qx, qy, qz, qw }, such as worldPoseOf gives";
/** Stands in for the friction of joints, without which limbs would roll about for ever. */
const ANGULAR_DAMPING = 4;

/**
 * Spawns a jointed dynamic capsule for each bone, and gives their entities in order. The first owns the
 * rest, so despawning it removes them all. If anything is refused, nothing is spawned.
 *
 * ```ts
 * import { Game } from "@basalt/core";
 * import { installPhysics, loadRapier, spawnRagdoll } from "@basalt/physics";
 * import { assertFalse } from "@std/assert";
 *
 * using game = Game.boot({ features: [installPhysics({ rapier: await loadRapier() })] });
 * const [trunk, head] = spawnRagdoll(game.world, [
 *   { name: "trunk", from: [0, 0, 0], to: [0, 1, 0], radius: 0.2 },
 *   { name: "head", parent: "trunk", from: [0, 1, 0], to: [0, 1.3, 0], radius: 0.15 },
 * ], { pose: { x: 0, y: 0, z: 0, qx: 0, qy: 0, qz: 0, qw: 1 }, blow: [3, 0, 0] });
 * game.world.despawn(trunk);
 * assertFalse(game.world.isAlive(head));
 * ```
 */
export function spawnRagdoll(
  world: World,
  bones: readonly RagdollBone[],
  options: RagdollOptions,
): Entity[];
/** The same, for bones whose points are typed arrays or gl-matrix values. */
export function spawnRagdoll(
  world: World,
  bones: readonly RagdollBone<Vec3Like>[],
  options: RagdollOptions<Vec3Like>,
): Entity[];
export function spawnRagdoll(
  world: World,
  bones: readonly Bone[],
  options: RagdollOptions | RagdollOptions<Vec3Like>,
): Entity[] {
  checkOptions(ACTION, options, [
    "pose",
    "rotations",
    "scale",
    "mass",
    "velocity",
    "blow",
    "layers",
    "collidesWith",
    "partsFor",
  ]);
  checkBones(bones);
  const { pose, rotations, layers, collidesWith, partsFor } = options as RagdollOptions<Vec3Like>;
  if (!pose || !isValidPlacement(pose)) refuse(ACTION, "pose", POSE_RULE, pose);
  if (partsFor !== undefined && typeof partsFor !== "function") {
    refuse(ACTION, "partsFor", "a function of the bone", partsFor);
  }
  const scale = checkRange(ACTION, "scale", options.scale ?? 1, SMALLEST);
  const mass = checkRange(ACTION, "mass", options.mass ?? 70, SMALLEST);
  const [velocity, blow] = (["velocity", "blow"] as const).map((name) =>
    vectorOf(checkVec3(ACTION, name, options[name] ?? [0, 0, 0]))
  );
  const posed = poseBones(bones, rotations);
  const figure = isometryOf(pose);
  const heights = posed.flatMap(({ position, end }) => [position.y, end.y]);
  // A figure's origin may be at its hips, with its feet below.
  const bottom = Math.min(0, ...heights);
  const height = Math.max(...heights) - bottom;
  const wholeSize = bones.reduce((sum, bone) => sum + sizeOf(bone), 0);
  const entities: Entity[] = [];

  try {
    for (const [index, bone] of bones.entries()) {
      const { radius } = bone;
      const span = spanOf(bone);
      const { position: from, end, rotation: turned } = posed[index];
      const parent = entities[bones.findIndex(({ name }) => name === bone.parent)];
      const position = apply(figure, scaled(from, scale));
      const rotation = rotations ? multiply(figure.rotation, turned) : figure.rotation;
      const share = height < SMALLEST ? 1 : ((from.y + end.y) / 2 - bottom) / height;
      const upright = uprightTo(span);
      entities.push(world.spawn([
        Transform.from({ ...placementOf({ position, rotation }), scale }),
        RigidBody.dynamic({
          mass: mass * sizeOf(bone) / wholeSize,
          velocity: listOf(add(velocity, blow, share)),
          angularDamping: ANGULAR_DAMPING,
        }),
        Collider.capsule(radius, Math.max(lengthOf(span), 2 * radius), {
          position: listOf(scaled(span, 0.5)),
          rotation: [upright.x, upright.y, upright.z, upright.w],
          layers,
          collidesWith,
        }),
        parent === undefined ? [] : jointOf(bone, parent, rotations !== undefined),
        partsFor?.(bone) ?? [],
      ], { ownedBy: entities[0] }));
    }
  } catch (error) {
    for (const entity of entities) world.despawn(entity);
    throw error;
  }
  return entities;
}

/** Where a bone's entity starts, and its other end, in the figure's space. */
interface PosedBone extends Isometry {
  readonly end: Vector;
}

function poseBones(
  bones: readonly Bone[],
  rotations: RagdollOptions["rotations"],
): PosedBone[] {
  if (rotations === undefined) {
    return bones.map(({ from, to }) => ({
      position: vectorOf(from),
      rotation: NO_ROTATION,
      end: vectorOf(to),
    }));
  }
  checkRotations(bones, rotations);
  const posed: PosedBone[] = [];
  for (const bone of bones) {
    const above = bones.findIndex(({ name }) => name === bone.parent);
    const given = Object.hasOwn(rotations, bone.name) ? rotations[bone.name] : undefined;
    const local = {
      position: add(vectorOf(bone.from), above < 0 ? ZERO : vectorOf(bones[above].from), -1),
      rotation: given ? rotationOf(given) : NO_ROTATION,
    };
    const at = above < 0 ? local : combine(posed[above], local);
    posed.push({ ...at, end: apply(at, spanOf(bone)) });
  }
  return posed;
}

function jointOf(bone: Bone, parent: Entity, isPosed: boolean): Joint {
  // At rest, every bone's entity is turned as the figure is.
  const rest: JointOptions = isPosed ? { restRotation: [0, 0, 0, 1] } : {};
  const { hinge, ball } = bone;
  if (hinge) return Joint.hinge(parent, { ...hinge, ...rest });
  return Joint.ball(
    parent,
    ball ? { ...ball, axis: ball.axis ?? listOf(spanOf(bone)), ...rest } : rest,
  );
}

function checkRotations(
  bones: readonly Bone[],
  rotations: Record<string, QuatLike>,
): void {
  if (typeof rotations !== "object" || rotations === null || Symbol.iterator in rotations) {
    refuse(ACTION, "rotations", "an object, such as { arm: [x, y, z, w] }", rotations);
  }
  for (const [name, rotation] of Object.entries(rotations)) {
    if (!bones.some((bone) => bone.name === name)) {
      refuse(ACTION, "each name in rotations", "a bone's", name);
    }
    if (rotation !== undefined) checkQuat(ACTION, `the rotation of ${show(name)}`, rotation);
  }
}

function checkBones(bones: readonly Bone[]): void {
  if (!Array.isArray(bones) || bones.length === 0) {
    refuse(ACTION, "bones", "a list of one or more", bones);
  }
  const names: (string | undefined)[] = [];
  for (const bone of bones) {
    checkOptions(ACTION, bone, ["name", "parent", "from", "to", "radius", "hinge", "ball"]);
    checkName(ACTION, bone.name);
    const action = `make the bone ${show(bone.name)}`;
    for (const end of ["from", "to"] as const) checkVec3(action, end, bone[end]);
    checkRange(action, "radius", bone.radius, SMALLEST);
    checkRange(action, "its length", lengthOf(spanOf(bone)), SMALLEST);
    if (names.includes(bone.name)) throw new Error(`Cannot ${action}: another has that name`);
    if (names.length === 0 ? bone.parent !== undefined : !names.includes(bone.parent)) {
      refuse(action, "parent", "an earlier bone's name, for all but the first", bone.parent);
    }
    if (bone.hinge !== undefined) checkHinge(action, bone);
    if (bone.ball !== undefined) checkBall(action, bone);
    names.push(bone.name);
  }
}

function checkHinge(action: string, { parent, hinge }: Bone): void {
  if (parent === undefined) throw new Error(`Cannot ${action}: it has no parent to hinge on`);
  if (typeof hinge !== "object" || hinge === null || Array.isArray(hinge)) {
    refuse(action, "hinge", "an object, such as { limits: [0, 2] }", hinge);
  }
  checkOptions(action, hinge, ["axis", "limits"]);
}

function checkBall(action: string, { parent, hinge, ball }: Bone): void {
  if (parent === undefined) {
    throw new Error(`Cannot ${action}: it has no parent, and so no joint to limit`);
  }
  if (hinge !== undefined) {
    throw new Error(`Cannot ${action}: its joint is a hinge or a ball, not both`);
  }
  if (typeof ball !== "object" || ball === null || Array.isArray(ball)) {
    refuse(action, "ball", "an object, such as { swing: 1 }", ball);
  }
  checkOptions(action, ball, ["axis", "swing", "twist"]);
}

function spanOf({ from, to }: Bone): Vector {
  return add(vectorOf(to), vectorOf(from), -1);
}

function sizeOf(bone: Bone): number {
  return lengthOf(spanOf(bone)) * bone.radius * bone.radius;
}
