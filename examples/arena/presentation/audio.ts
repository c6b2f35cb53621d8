import { AudioMixer, installAudio, playSound } from "@basalt/audio";
import {
  type Entity,
  type Feature,
  type GameBuilder,
  onEnter,
  Schedules,
  type World,
} from "@basalt/core";
import { loadExampleSounds, type SoundName } from "../../common/sounds.ts";
import { Dodged, Fell, Hit, Rolled, SkillBought, Swung, WaveStarted } from "../events.ts";
import { Fighter, type GroundVector, KINDS } from "../fighter.ts";
import { Phase } from "../shared.ts";
import { STRIDE } from "./fighters.ts";

const SOUNDS: readonly SoundName[] = [
  "swing",
  "hit",
  "hurt",
  "rock",
  "land",
  "freeze",
  "step",
  "coin",
  "pickup",
  "click",
  "horn",
  "win",
  "lose",
  "battle",
  "calm",
];

/** In metres. The camera hears from 13 m away, and from twice as far in a narrow window. */
const RANGE = 120;

/** The features that make the game's sound. Append them to those of `presentation`. */
export async function loadAudio(): Promise<Feature[]> {
  return [installAudio({ sounds: await loadExampleSounds(SOUNDS) }), installSounds];
}

function installSounds(game: GameBuilder): void {
  game.addSystem(Schedules.update, playCombat)
    .addSystem(Schedules.update, playFootsteps)
    .addSystem(Schedules.update, playProgress)
    .addSystem(Schedules.update, chooseMusic)
    .addSystem(onEnter(Phase.won), playVictory, { transient: true })
    .addSystem(onEnter(Phase.lost), playDefeat, { transient: true });
}

/** Plays a sound in the arena. Those of a larger fighter are deeper. */
function playAt(
  world: World,
  name: SoundName,
  place: Entity | GroundVector,
  { scale = 1, volume = 1 } = {},
): void {
  const at = typeof place === "object" ? [place.x, 1, place.z] as const : place;
  const pitch = 1 / Math.sqrt(scale);
  playSound(world, name, { at, volume, range: RANGE, pitch: [0.92 * pitch, 1.08 * pitch] });
}

function playCombat(world: World): void {
  for (const { fighter } of world.events(Swung)) {
    if (!world.isAlive(fighter)) continue;
    const { kind, stats: { scale } } = world.get(fighter, Fighter);
    playAt(world, "swing", fighter, { scale });
    if (kind === "giant") playAt(world, "rock", fighter);
  }
  for (const { victim, at } of world.events(Hit)) {
    playAt(world, victim === "hero" ? "hurt" : "hit", at, { scale: KINDS[victim].scale });
  }
  for (const { at } of world.events(Rolled)) playAt(world, "land", at, { volume: 0.7 });
  for (const { at } of world.events(Dodged)) playAt(world, "freeze", at);
}

/** Two steps for each stride of a fighter who runs. */
function playFootsteps(world: World): void {
  const { elapsed } = world.clock;
  world.query(Fighter).each((entity, { kind, stance, move, stats: { speed, scale } }) => {
    if (stance.current !== "ready" || Math.hypot(move.x, move.z) < 0.5) return;
    // The handle puts fighters out of step with each other.
    const stepsBy = (time: number) =>
      Math.floor(2 * time * speed / scale / STRIDE + entity % 7 / 7);
    if (stepsBy(elapsed) === stepsBy(elapsed - world.dt)) return;
    playAt(world, "step", entity, { scale, volume: kind === "raider" ? 0.35 : 0.6 * scale });
  });
}

function playProgress(world: World): void {
  for (const _wave of world.events(WaveStarted)) playSound(world, "horn", { volume: 0.7 });
  for (const _skill of world.events(SkillBought)) playSound(world, "pickup", { bus: "interface" });
  for (const { kind } of world.events(Fell)) {
    if (kind !== "hero") playSound(world, "coin", { volume: 0.5 });
  }
}

function chooseMusic(world: World): void {
  const mixer = world.resource(AudioMixer);
  const phase = world.state(Phase);
  if (phase === Phase.fighting) mixer.playMusic("battle", { fade: 1, volume: 0.5 });
  else if (phase === Phase.shopping) mixer.playMusic("calm", { fade: 1.5, volume: 0.5 });
  else mixer.stopMusic({ fade: 0.5 });
}

function playVictory(world: World): void {
  playSound(world, "win", { bus: "interface" });
}

function playDefeat(world: World): void {
  playSound(world, "lose", { bus: "interface" });
}
