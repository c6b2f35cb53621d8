import { AudioMixer, installAudio, playSound } from "@basalt/audio";
import { Game, type GameBuilder, Schedules, type World } from "@basalt/core";
import { LocalNetwork, NetClient, NetServer, protocol } from "@basalt/core/net";
import { Transform } from "@basalt/scene";
import { assert, assertEquals } from "@std/assert";

class Walker {
  constructor(readonly seat: number) {}
}

Deno.test("a predicted rule sounds once for each tick, however often it is rerun", () => {
  let clientRuns = 0;
  function walk(world: World): void {
    world.query(Walker, Transform).each((entity, _walker, at) => {
      at.x += world.dt;
      playSound(world, "step", { at: entity });
      const mixer = world.tryResource(AudioMixer);
      mixer?.playMusic(world.tick % 2 === 0 ? "even" : "odd");
      if (mixer) clientRuns++;
    });
  }
  const rules = (game: GameBuilder) =>
    game.register({ Walker }).addSystem(Schedules.fixedUpdate, walk);
  const walking = protocol("Walking", {
    components: [Walker, Transform],
    predict: { character: Walker, components: [Transform], systems: [walk] },
  });
  using host = Game.boot({ features: [rules] });
  const server = new NetServer(host, walking);
  host.world.spawn([new Walker(1), Transform]);
  using game = Game.boot({ features: [rules, installAudio({ sounds: ["step", "even", "odd"] })] });
  const network = new LocalNetwork({ latency: 0.1 });
  new NetClient(game, walking, { connect: () => network.connect(server) });
  network.step([host, game], 60);

  const mixer = game.world.resource(AudioMixer);
  mixer.clearPlayed();
  clientRuns = 0;
  const firstTick = game.world.tick;
  host.world.single(Transform).x += 5;
  network.step([host, game], 60);
  const ticks = game.world.tick - firstTick;
  assert(clientRuns > ticks, "the client must have rerun some steps");
  for (const bus of ["effects", "music"]) {
    assertEquals(mixer.played.filter((sound) => sound.bus === bus).length, ticks);
  }
});
