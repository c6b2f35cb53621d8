import { type Entity, tag, type World } from "@basalt/core";
import { Animator, Assets, type Attach, NodeRef } from "@basalt/render";
import { loadAssets } from "@basalt/render/gltf";
import * as THREE from "@basalt/render/three";
import { Renderable, Transform } from "@basalt/scene";
import { commonAssets } from "../../common/assets.ts";
import { Fighter, Hero, KINDS, type Limb, RADIUS, TICK } from "../fighter.ts";
import { SKELETON } from "../skeleton.ts";

export const DANGER = 0xff3b28;
const LOCK = 0xffe14a;

/** Under a foe: the ground that its strike will cover, and the ring that shows the hero's lock. */
const Warning = tag("Warning", { transient: true });
const LockRing = tag("LockRing", { transient: true });

/** A horizontal sector of a ring of radius 1, facing -Z. `arc` is the cosine of half its angle. */
function slice(inner: number, arc: number): THREE.BufferGeometry {
  const half = Math.acos(arc);
  return new THREE.RingGeometry(inner, 1, 20, 1, Math.PI / 2 - half, 2 * half)
    .rotateX(-Math.PI / 2);
}

/** `base` is the address of the example's folder, or of any file in it. */
export async function loadModels(base: string | URL): Promise<Assets> {
  const assets = commonAssets();
  assets.add({
    meshes: {
      slash: slice(0.6, KINDS.hero.arc),
      "raider reach": slice(0, KINDS.raider.arc),
      "giant reach": slice(0, KINDS.giant.arc),
    },
    materials: {
      faceted: new THREE.MeshLambertMaterial({ vertexColors: true, flatShading: true }),
    },
  });
  const models = Object.fromEntries(Object.keys(KINDS).map((kind) => [kind, `assets/${kind}.glb`]));
  await loadAssets({ models }, { base, into: assets });
  for (const kind of Object.keys(KINDS)) assets.add({ meshes: limbMeshes(assets, kind) });
  return assets;
}

/** The geometry of each bone of a model, so that a ragdoll's limbs need no copy of the model. */
function limbMeshes(assets: Assets, kind: string): Record<string, THREE.BufferGeometry> {
  const model = assets.model(kind);
  const geometryOf = (bone: string) => (model.getObjectByName(bone) as THREE.Mesh).geometry;
  return Object.fromEntries(SKELETON.map(({ name }) => [`${kind} ${name}`, geometryOf(name)]));
}

/** Gives a loaded object shadows, and a material that is cheaper than glTF's own. */
export function applyMaterial(
  object: THREE.Object3D,
  assets: Assets,
  castShadow = true,
): THREE.Object3D {
  object.traverse((part) => {
    if (!(part instanceof THREE.Mesh)) return;
    Object.assign(part, { material: assets.material("faceted"), castShadow, receiveShadow: true });
  });
  return object;
}

/** The metres that a person covers in one loop of `run`. */
export const STRIDE = 3;

export function dressFighter(
  world: World,
  _entity: Entity,
  { kind, stats }: Fighter,
  attach: Attach,
): void {
  const assets = world.resource(Assets);
  const { scale } = stats;
  attach([
    Transform.from({ scale }),
    NodeRef(applyMaterial(assets.model(kind), assets)),
    new Animator("ready"),
  ]);
  if (kind === "hero") return;
  const warning = Renderable.from({ mesh: `${kind} reach`, material: "haze", color: DANGER });
  attach([Transform({ y: 0.03 }), warning, Warning]);
  const ring = Renderable.from({ mesh: "ring", material: "glow", color: LOCK });
  attach([Transform.from({ y: 0.05, scale: 0.35 + RADIUS * scale }), ring, LockRing]);
}

/** A limb's entity is at its joint, and so is the origin of its mesh. */
export function dressLimb(_world: World, _entity: Entity, limb: Limb, attach: Attach): void {
  attach([Transform, Renderable.from({ mesh: `${limb.kind} ${limb.bone}`, material: "faceted" })]);
}

export function animateFighters(world: World): void {
  world.query(Animator).each((entity, animator) => {
    const fighter = world.tryGet(world.parentOf(entity)!, Fighter);
    if (!fighter) return;
    const { stance: { current }, stats, move } = fighter;
    const pace = Math.hypot(move.x, move.z);
    if (current !== "ready") {
      animator.play(current, { loop: false, speed: 1 / (stats.ticks[current] * TICK), fade: 0.04 });
    } else if (pace < 0.1) {
      animator.play("ready", { speed: 0.6, fade: 0.12 });
    } else {
      const speed = Math.sqrt(pace) * stats.speed / stats.scale / STRIDE;
      animator.play("run", { speed, fade: 0.1 });
    }
  });
}

export function poseGroundMarkers(world: World): void {
  let target: Entity | undefined;
  world.query(Hero).each((_entity, hero) => target = hero.target);
  world.query(Renderable).having(LockRing).each((entity, look) =>
    look.visible = world.parentOf(entity) === target
  );
  world.query(Renderable, Transform).having(Warning).each((entity, look, at) => {
    const { stance, stats, ticks } = world.get(world.parentOf(entity)!, Fighter);
    look.visible = stance.current === "windup";
    at.scaleX = at.scaleZ = (stats.reach + RADIUS) *
      Math.min(1, 0.3 + 0.7 * ticks / stats.ticks.windup);
  });
}
