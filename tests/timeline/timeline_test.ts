/** The timeline with released recordings, the network, and the engine's passes. */
import { columns, Game } from "@basalt/core";
import { LocalNetwork, NetClient, NetServer, protocol } from "@basalt/core/net";
import { Collider, installPhysics, loadRapier, RigidBody } from "@basalt/physics";
import {
  installMovement,
  installTransforms,
  Transform,
  Velocity,
  WorldTransform,
} from "@basalt/scene";
import { assertEquals, assertStringIncludes, assertThrows } from "@std/assert";
import { ORRERY } from "../formats/orrery.ts";
import { installPantry } from "../formats/pantry.ts";

for (
  const [format, options] of [[1, ORRERY], [2, ORRERY], [3, { features: [installPantry] }]] as const
) {
  Deno.test(`the recording of format ${format} opens as a timeline`, () => {
    const bytes = Deno.readFileSync(
      new URL(`../formats/format_${format}.recording.basalt`, import.meta.url),
    );
    using plain = Game.boot(options);
    using game = Game.boot(options);
    const timeline = game.openTimeline(bytes);
    const { firstTick, lastTick } = timeline;
    for (const untilTick of [lastTick + 1, firstTick + 9, Math.floor((firstTick + lastTick) / 2)]) {
      plain.replay(bytes, { untilTick });
      timeline.seek(plain.world.tick);
      assertEquals(game.digest(), plain.digest());
    }
  });
}

Deno.test("lastChange names the engine's passes", async () => {
  const rapier = await loadRapier();
  using game = Game.boot({
    features: [installTransforms(), installMovement(), installPhysics({ rapier })],
  });
  const timeline = game.keepHistory();
  const mover = game.world.spawn([Transform, WorldTransform, Velocity({ vx: 1 })]);
  const faller = game.world.spawn([Transform, RigidBody.dynamic(), Collider.ball(1)]);
  game.step(10);
  const changes = [
    timeline.lastChange(mover, Transform, "x"),
    timeline.lastChange(mover, WorldTransform),
    timeline.lastChange(faller, Transform, "y"),
    timeline.lastChange(mover, Velocity, "vx"),
  ];
  assertEquals(changes.map((change) => `${change?.tick} ${change?.system}`), [
    "10 applyVelocities",
    "10 composeTransforms",
    "10 stepPhysics",
    "0 the host",
  ]);
});

Deno.test("a server's seek resends the world, and a client keeps no history", () => {
  const Gem = columns("Gem", { worth: "u16" });
  const Treasure = protocol("Treasure", { components: [Gem] });
  using host = Game.boot();
  using guest = Game.boot();
  const timeline = host.keepHistory();
  const early = guest.keepHistory();
  const server = new NetServer(host, Treasure);
  const network = new LocalNetwork();
  const client = new NetClient(guest, Treasure, { connect: () => network.connect(server) });
  assertThrows(() => guest.keepHistory(), Error, "the game is a client");
  assertThrows(() => early.seek(0), Error, "the game is a client");
  assertStringIncludes(early.stopReason!, "the game is a client");

  const gem = host.world.spawn([Gem({ worth: 7 })]);
  network.step([host, guest], 30);
  timeline.edit(gem, Gem, "worth", 9);
  network.step([host, guest], 30);
  assertEquals(guest.world.single(Gem).worth, 9);
  timeline.seek(20);
  network.step([host, guest], 30);
  assertEquals([guest.world.single(Gem).worth, client.status], [7, "playing"]);
});
