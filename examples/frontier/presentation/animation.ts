/** Moves the limbs of figures. One walks by how far it is drawn to move, which is all that a client knows. */
import { type Entity, type GameBuilder, Schedules, type World } from "@basalt/core";
import { assetKey, drawnPoseOf, Renderable, Transform } from "@basalt/scene";
import { addPoses } from "../../common/framing.ts";
import { Hurt, Shot, Swung, ZombieDied } from "../events.ts";
import { Zombie } from "../horde.ts";
import { Gaze, Player } from "../players.ts";
import { BODY, Dead } from "../shared.ts";
import { showItem } from "./assets.ts";
import { Corpse, Figure, figureOf, SHOULDERS } from "./figures.ts";
import { eyeOf, Viewpoint } from "./viewpoint.ts";

const STEP_LENGTHS = { player: 1.6, zombie: 0.8 };
const SWING_SECONDS = 0.25;
const FLASH_SECONDS = 0.2;
const FALL_SECONDS = 0.45;
const CORPSE_SECONDS = 1.8;
const PAINTED = assetKey("painted");
const HURT = assetKey("hurt");

/** A player has put a foot down. */
export class Stepped {
  static readonly transient = true;

  constructor(readonly player: Entity) {}
}

export function installAnimation(game: GameBuilder): void {
  game.addSystem(Schedules.update, followEvents)
    .addSystem(Schedules.update, advanceStrides)
    .addSystem(Schedules.update, toppleCorpses);
  addPoses(game, poseFigures);
}

function followEvents(world: World): void {
  for (const { player } of [...world.events(Swung), ...world.events(Shot)]) {
    const figure = figureOf(world, player);
    if (figure) figure.swungAt = world.clock.elapsed;
  }
  for (const { victim } of world.events(Hurt)) {
    const figure = figureOf(world, victim);
    if (figure) figure.hurtAt = world.clock.elapsed;
  }
  for (const { at: [x, y, z] } of world.events(ZombieDied)) {
    const eye = eyeOf(world);
    const yaw = Math.atan2(x - eye.x, z - eye.z);
    const at = Transform.from({ x, y: y - BODY.height / 2 + 0.1, z, yaw });
    world.spawn([at, new Corpse(yaw)], { transient: true });
  }
}

function advanceStrides(world: World): void {
  if (world.dt === 0) return;
  world.query(Figure).each((entity, figure) => {
    const owner = world.parentOf(entity)!;
    const { x, z } = drawnPoseOf(world, owner);
    const moved = Math.hypot(x - figure.lastX, z - figure.lastZ) || 0;
    figure.lastX = x;
    figure.lastZ = z;
    figure.pace += (Math.min(1, moved / world.dt) - figure.pace) * Math.min(1, 10 * world.dt);
    const isPlayer = world.has(owner, Player);
    const steps = Math.floor(figure.stride / Math.PI);
    figure.stride += Math.PI * moved / (isPlayer ? STEP_LENGTHS.player : STEP_LENGTHS.zombie);
    if (isPlayer && figure.stride >= (steps + 1) * Math.PI) world.emit(new Stepped(owner));
  });
}

/** A corpse falls away from the viewer, and then sinks into the ground. */
function toppleCorpses(world: World): void {
  world.query(Corpse, Transform).each((entity, corpse, at) => {
    corpse.age += world.dt;
    const fallen = Math.min(1, corpse.age / FALL_SECONDS);
    at.setEuler({ yaw: corpse.yaw, pitch: fallen * fallen * Math.PI / 2 });
    if (corpse.age > CORPSE_SECONDS / 2) at.y -= world.dt;
    if (corpse.age > CORPSE_SECONDS) world.despawn(entity);
  });
}

/** Rises from 0 to 1 and falls again during a swing. */
export function swingOf(world: World, { swungAt }: Figure): number {
  const share = (world.clock.elapsed - swungAt) / SWING_SECONDS;
  return share >= 0 && share < 1 ? Math.sin(Math.PI * Math.sqrt(share)) : 0;
}

function poseFigures(world: World): void {
  const { elapsed } = world.clock;
  let material = PAINTED;
  let isVisible = true;
  function turn(parts: readonly Entity[], pitch: number): void {
    for (const part of parts) {
      const at = world.get(part, Transform);
      at.qx = Math.sin(pitch / 2);
      at.qw = Math.cos(pitch / 2);
      const look = world.get(part, Renderable);
      look.visible = isVisible;
      if (look.material === PAINTED || look.material === HURT) look.material = material;
    }
  }

  world.query(Figure).each((entity, figure) => {
    const owner = world.parentOf(entity)!;
    const player = world.tryGet(owner, Player);
    const sinceHurt = world.tryGet(owner, Corpse)?.age ?? elapsed - figure.hurtAt;
    const isHurt = sinceHurt >= 0 && sinceHurt < FLASH_SECONDS;
    material = isHurt ? HURT : PAINTED;
    isVisible = !player ||
      player.seat !== world.resource(Viewpoint).seat && !world.has(owner, Dead);
    const step = 0.7 * figure.pace * Math.sin(figure.stride);
    turn(figure.leftLeg, step);
    turn(figure.rightLeg, -step);
    if (player) {
      const { pitch } = world.get(owner, Gaze);
      const arm = player.held === "bow"
        ? 1.5 + pitch
        : 0.5 + step / 2 + 1.2 * swingOf(world, figure);
      turn(figure.torso, 0);
      turn(figure.head, 0.6 * pitch);
      turn(figure.leftArm, -step);
      turn(figure.rightArm, arm);
      turn(figure.item, player.held === "bow" ? pitch : -0.4 - 0.7 * swingOf(world, figure));
      const hand = { y: SHOULDERS - 0.55 * Math.cos(arm), z: -0.55 * Math.sin(arm) };
      Object.assign(world.get(figure.item[0], Transform), hand);
      showItem(world, figure.item[0], isVisible ? player.held : undefined);
    } else {
      const isAttacking = world.tryGet(owner, Zombie)?.isAttacking;
      turn(figure.torso, isHurt ? 0.25 : -0.1 + 0.06 * step);
      turn(
        figure.rightArm,
        isAttacking ? 0.5 + 0.7 * Math.sin(6.3 * elapsed + owner % 7) : step / 5,
      );
    }
  });
}
