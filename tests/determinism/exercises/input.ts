/** Buttons, axes, the input buffer and sent events, which steer a character of their own. */
import { actions, type Game, type GameRandom, Schedules, tag, type World } from "@basalt/core";
import { Character } from "@basalt/physics";
import { at, YARD } from "../choices.ts";
import type { Exercise } from "../exercise.ts";
import { count, remember } from "../tally.ts";

const Action = actions("Action", ["jump", "moveX", "moveZ", "look"]);
const Player = tag("Player");

class Order {
  constructor(readonly code: number) {}
}

function spawnPlayer(world: World): void {
  world.spawn([Player, at([YARD.x - 3, YARD.y + 1, YARD.z]), new Character()]);
}

function obey(world: World): void {
  const axes = world.axes(Action);
  world.query(Character).having(Player).each((_entity, character) => {
    character.walk(3 * axes.value("moveX"), 3 * axes.value("moveZ"));
    if (!character.isGrounded || !world.buffer(Action).consume("jump")) return;
    count(world, "a buffered press makes a jump");
    character.jump();
  });
  remember(
    world,
    world.axes(Action, 1).delta("look"),
    Number(world.buttons(Action).justReleased("jump")),
  );
  for (const { code } of world.events(Order)) {
    count(world, "a sent event arrives");
    remember(world, code);
  }
}

/** Only the host gives input, so this is no act. */
export function giveInput(game: Game, random: GameRandom): void {
  const { world } = game;
  world.buttons(Action).setPressed("jump", random.chance(0.4));
  world.axes(Action).setValue(random.chance(0.5) ? "moveX" : "moveZ", random.range(-1, 1));
  world.axes(Action, 1).addDelta("look", random.next());
  if (random.chance(0.3)) game.send(new Order(random.next()));
}

export const input: Exercise = {
  install(game) {
    game.register({ Order })
      .addSystem(Schedules.startup, spawnPlayer)
      .addSystem(Schedules.fixedUpdate, obey);
  },
  acts: {},
  outcomes: ["a buffered press makes a jump", "a sent event arrives"],
};
