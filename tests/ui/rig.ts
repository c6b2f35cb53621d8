import type { Feature, Game, TickInput } from "@basalt/core";
import { type AttachedInput, attachInput, bind, type BindOptions } from "@basalt/ui";
import { Action, boot, installCamera } from "./fixtures.ts";
import { Page } from "./page.ts";

/** A page with a game that has input bindings attached. */
export class Rig extends Page {
  readonly canvas = this.add("canvas");
  readonly game: Game;
  readonly input: AttachedInput;

  constructor(bindings: BindOptions | BindOptions[], ...features: Feature[]) {
    super();
    this.game = boot(installCamera, ...features);
    this.input = attachInput(
      this.game,
      this.canvas,
      [bindings].flat().map((each) => bind(Action, each)),
    );
  }

  frame(dt = 1 / 60): void {
    this.input.poll(dt);
    this.run(this.game, 1, dt);
  }

  /** Runs one step, and returns the input that it latched. */
  step(seat = 0): TickInput {
    this.frame();
    return this.game.world.input(Action, seat).capture();
  }

  override async [Symbol.asyncDispose](): Promise<void> {
    this.input.detach();
    this.game.dispose();
    await super[Symbol.asyncDispose]();
  }
}
