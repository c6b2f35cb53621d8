import { assertEquals, assertFalse } from "@std/assert";
import { boot, Hit, Score } from "../../fixtures_test.ts";
import { recordedGameOf } from "../../game/layers.ts";
import { actions, type Game, Schedules } from "../../mod.ts";
import { joinPieces, PiecePlayer } from "./piece.ts";
import { GameRecorder } from "./recorder.ts";
import { writeRecording } from "./recording.ts";

const Keys = actions("Keys", ["left", "right"]);

function bootScoring(): Game {
  return boot((game) => {
    game.register({ Hit, Score });
    game.world.insert(new Score());
    game.addSystem(Schedules.fixedUpdate, (world) => {
      const score = world.resource(Score);
      for (const { id } of world.events(Hit)) score.points += id * world.tick;
      if (world.buttons(Keys).pressed("left")) score.points -= 1;
      if (world.buttons(Keys).pressed("right")) score.points *= 1.5;
    });
  });
}

Deno.test("pieces play one at a time, and join into a recording that replays", () => {
  const game = bootScoring();
  const recorded = recordedGameOf(game.world);
  const recorder = new GameRecorder(recorded, { digestEvery: 2 });
  const acts = [
    () => game.send(new Hit(3)),
    () => game.world.buttons(Keys).tap("left"),
    () => game.pause(),
    () => game.send(new Hit(5)),
    () => game.resume(),
    () => game.world.buttons(Keys).setPressed("right", true),
    () => game.world.buttons(Keys).tap("left"),
  ];
  const follower = bootScoring();
  const player = new PiecePlayer(recordedGameOf(follower.world));
  const pieces = acts.map((act) => {
    game.frame(0.02);
    act();
    game.frame(0.03);
    const piece = recorder.takePiece();
    assertFalse(recorder.hasNews());
    player.play(piece);
    assertEquals(follower.digest(), game.digest());
    return piece;
  });
  const end = [game.world.tick, game.digest()] as const;
  const replaying = bootScoring();
  const replay = replaying.replay(
    writeRecording(joinPieces(recorded, recorder.start, pieces, end)),
  );
  assertEquals([replay.divergence, replaying.digest()], [undefined, game.digest()]);
});

Deno.test("a rewind into a piece that was taken ends the recording", () => {
  const game = bootScoring();
  const recorder = new GameRecorder(recordedGameOf(game.world), {});
  const snapshot = game.snapshot();
  game.step();
  recorder.takePiece();
  game.rewind(snapshot);
  assertFalse(recorder.active);
});
