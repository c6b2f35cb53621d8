/** What is heard, rendered by an `OfflineAudioContext`. */
import { playSound, SoundSource } from "@basalt/audio";
import {
  type Entity,
  type GameBuilder,
  Schedules,
  type Snapshot,
  tag,
  type World,
} from "@basalt/core";
import { dress, installRender } from "@basalt/render";
import { Camera, Transform, View, Volumes } from "@basalt/scene";
import { assert, assertAlmostEquals, assertEquals } from "@std/assert";
import { AMPLITUDE, HERTZ, record } from "./fixtures.ts";

const { low, mid, high, blip } = HERTZ;

/** Compares with a fraction of the files' amplitude. */
function assertLevel(level: number, fraction: number): void {
  assertAlmostEquals(level / AMPLITUDE, fraction, 0.04);
}

Deno.test("a sound is louder on its own side, and the same 1,000 km out", async () => {
  for (const origin of [0, 1e6]) {
    const heard = await record(0.5, {
      0: ({ world, camera }) => {
        world.add(camera, Transform({ x: origin, z: -origin }));
        playSound(world, "low", { at: [origin - 5, 0, -origin] });
        playSound(world, "high", { at: world.spawn([Transform({ x: origin + 5, z: -origin })]) });
      },
    });
    heard.stereo(low, 0.4).forEach((level, side) => assertLevel(level, [0.8, 0.095][side]));
    heard.stereo(high, 0.4).forEach((level, side) => assertLevel(level, [0.095, 0.8][side]));
  }
});

Deno.test("a sound fades with distance, and one with no position does not", async () => {
  const heard = await record(0.5, {
    0: ({ world }) => {
      playSound(world, "low", { volume: 0.8 });
      playSound(world, "mid", { at: [0, 0, -8], range: 16 });
      playSound(world, "high", { at: [0, 0, -17], range: 16 });
    },
  });
  assertLevel(heard.level(low, 0.4), 0.8);
  assertLevel(heard.level(mid, 0.4), 0.25 * Math.SQRT1_2);
  assertLevel(heard.level(high, 0.4), 0);
});

Deno.test("a loop follows its entity and the view's camera, and ends with the entity", async () => {
  let fire: Entity;
  const heard = await record(2, {
    0: ({ world }) =>
      fire = world.spawn([Transform({ x: -3 }), new SoundSource("blip", { loop: true })]),
    0.5: ({ world }) => world.get(fire, Transform).x = 3,
    1: ({ world }) => {
      const turned = world.spawn([Transform.from({ lookAt: [0, 0, 1] }), Camera]);
      world.insert(new View({ camera: turned }));
    },
    1.5: ({ world }) => world.despawn(fire),
  });
  const louderSide = (time: number) => {
    const [left, right] = heard.stereo(blip, time);
    return left > 4 * right ? "left" : right > 4 * left ? "right" : "neither";
  };
  assertEquals([0.4, 0.9, 1.4].map(louderSide), ["left", "right", "left"]);
  assert(heard.peak(1.55) < 1e-4);
});

Deno.test("a one-shot outlasts its entity, but none starts at one that is long gone", async () => {
  const heard = await record(0.5, {
    0: ({ world }) => {
      const victim = world.spawn([Transform({ x: -5 })]);
      playSound(world, "low", { at: victim });
      world.despawn(victim);
      playSound(world, "high", { at: victim });
    },
  });
  assertLevel(heard.stereo(low, 0.4)[0], 0.8);
  assertLevel(heard.level(high, 0.4), 0);
});

Deno.test("a source's volume and pitch can change while it plays", async () => {
  const engine = new SoundSource("low", { loop: true });
  const heard = await record(0.6, {
    0: ({ world }) => world.spawn([engine]),
    0.3: () => Object.assign(engine, { volume: 0.5, pitch: 1.5 }),
  });
  assertLevel(heard.level(1.5 * low, 0.5), 0.5);
});

Deno.test("music cross-fades at a constant power, and can turn back", async () => {
  const heard = await record(4, {
    0: ({ mixer }) => mixer.playMusic("low"),
    0.5: ({ mixer }) => mixer.playMusic("high", { fade: 1 }),
    0.8: ({ mixer }) => mixer.playMusic("high", { fade: 1 }),
    2: ({ mixer }) => mixer.playMusic("mid", { fade: 1 }),
    2.5: ({ mixer }) => mixer.playMusic("high", { fade: 0.3 }),
    3.2: ({ mixer }) => mixer.stopMusic({ fade: 0.4 }),
  });
  for (const [time, out, into] of [[0.4, 1, 0], [0.98, 0.707, 0.707], [1.6, 0, 1]]) {
    assertLevel(heard.level(low, time), out);
    assertLevel(heard.level(high, time), into);
  }
  assertLevel(heard.level(high, 3), 1);
  assertLevel(heard.level(mid, 3), 0);
  assertLevel(heard.level(high, 3.38), 0.707);
  assert(heard.peak(3.7) < 1e-4);
});

Deno.test("each bus follows its volume, also while the game is paused", async () => {
  const heard = await record(1, {
    0: ({ world, mixer }) => {
      Object.assign(world.resource(Volumes), { effects: 0.2, music: 0.5, interface: 0.8 });
      playSound(world, "low");
      mixer.playMusic("mid", { whilePaused: true });
      playSound(world, "high", { bus: "interface" });
    },
    0.5: ({ game, world }) => {
      game.pause();
      world.resource(Volumes).master = 0.5;
    },
  });
  [low, mid, high].forEach((hertz, bus) => {
    assertLevel(heard.level(hertz, 0.4), [0.2, 0.5, 0.8][bus]);
    assertLevel(heard.level(hertz, 0.8), [0, 0.25, 0.4][bus]);
  });
});

Deno.test("a pause holds effects and music in place, and collects no backlog", async () => {
  const heard = await record(2.2, {
    0: ({ world, mixer }) => {
      playSound(world, "low");
      mixer.playMusic("mid", { loop: false });
    },
    0.5: ({ game, world }) => {
      game.pause();
      game.step();
      playSound(world, "high");
    },
    1.5: ({ game }) => game.resume(),
  });
  assert(heard.peak(0.55, 1.49) < 1e-4);
  assertLevel(heard.level(low, 1.9), 1);
  assertLevel(heard.level(mid, 1.9), 1);
  assertLevel(heard.level(high, 1.9), 0);
  assert(heard.peak(2.05) < 1e-4);
});

Deno.test("a one-shot from the frame that pauses is heard to its end, and once", async () => {
  for (const stop of [{ paused: true }, { timeScale: 0 }]) {
    let isOver = false;
    const endGame = (world: World) => {
      if (!isOver) return;
      isOver = false;
      playSound(world, "low");
      Object.assign(world.clock, stop);
      playSound(world, "mid");
    };
    const features = [(game: GameBuilder) => game.addSystem(Schedules.fixedUpdate, endGame)];
    const heard = await record(1.6, {
      0: ({ world }) => world.spawn([new SoundSource("high", { loop: true })]),
      0.2: () => isOver = true,
      0.5: () => {},
      1.3: ({ world }) => Object.assign(world.clock, { paused: false, timeScale: 1 }),
    }, { features });
    [low, mid, high].forEach((hertz, index) => {
      assertLevel(heard.level(hertz, 1.1), [1, 1, 0][index]);
      assertLevel(heard.level(hertz, 1.5), [0, 0, 1][index]);
    });
  }
});

Deno.test("a one-shot from the frame that resumes is heard", async () => {
  const heard = await record(0.6, {
    0: ({ game }) => game.pause(),
    0.2: ({ game, world }) => {
      playSound(world, "low");
      game.resume();
    },
  });
  assertLevel(heard.level(low, 0.5), 1);
});

Deno.test("an offline context sounds for as long as it renders, with no frames", async () => {
  const heard = await record(3, { 0: ({ mixer }) => mixer.playMusic("low") });
  assertLevel(heard.level(low, 2.9), 1);
});

Deno.test("time scale slows only effects, and a hit-stop stops nothing", async () => {
  const heard = await record(1.6, {
    0: ({ world, mixer }) => {
      world.clock.freezeFor(10);
      playSound(world, "low");
      mixer.playMusic("mid");
    },
    0.5: ({ world }) => world.clock.timeScale = 0.5,
    1.2: () => {},
  });
  assertLevel(heard.level(low, 0.4), 1);
  assertLevel(heard.level(low / 2, 1.4), 1);
  assertLevel(heard.level(low / 2, 1.55), 0);
  assertLevel(heard.level(mid, 1.4), 1);
});

Deno.test("5,000 hits in one tick take few voices, and do not clip", async () => {
  const heard = await record(0.5, {
    0: ({ game, world, mixer }) => {
      playSound(world, "high", { volume: 0.1 });
      for (let hit = 0; hit < 5000; hit++) playSound(world, "low", { volume: 4 });
      game.step();
      assertEquals(mixer.voiceCount, 5);
    },
  });
  assert(heard.peak() > 0.5 && heard.peak() < 0.99, `the peak is ${heard.peak()}`);
  // A clipped sine has a strong third harmonic.
  assert(heard.level(3 * low, 0.3) < 0.02 * heard.level(low, 0.3));
});

Deno.test("every voice at the greatest volume stays below full scale", async () => {
  const heard = await record(0.3, {
    0: ({ game, world, mixer }) => {
      for (let hit = 0; hit < 100; hit++) {
        playSound(world, "low", { volume: 100 });
        game.step();
      }
      assertEquals(mixer.voiceCount, 32);
    },
  });
  assert(heard.peak() < 0.99);
});

Deno.test("the quietest gives way: a one-shot for good, and a loop until there is room", async () => {
  const heard = await record(1, {
    0: ({ world }) => {
      world.spawn([new SoundSource("low", { loop: true, volume: 0.3 })]);
      playSound(world, "mid", { volume: 0.6 });
    },
    0.3: ({ world }) => {
      playSound(world, "blip");
      playSound(world, "high", { at: [0, 0, -40] });
    },
    0.6: () => {},
  }, { maxVoices: 2 });
  [low, mid, high, blip].forEach((hertz, index) => {
    assertLevel(heard.level(hertz, 0.4), [0, 0.6, 0, 1][index]);
    assertLevel(heard.level(hertz, 0.8), [0.3, 0.6, 0, 0][index]);
  });
  assert(heard.level(high, 0.8) < 0.001);
});

Deno.test("of 5,000 loops, those near the camera play", async () => {
  const heard = await record(0.8, {
    0: ({ world }) =>
      world.spawnMany(5000, (index) => [
        Transform({ x: 10 * index }),
        new SoundSource(index === 4000 ? "high" : "low", { loop: true }),
      ]),
    0.3: ({ world, camera }) => world.get(camera, Transform).x = 40_000,
  }, { maxVoices: 1 });
  assertLevel(heard.level(low, 0.2), Math.SQRT1_2);
  assertLevel(heard.level(low, 0.7), 0);
  assertLevel(heard.level(high, 0.7), Math.SQRT1_2);
});

const Fire = tag("Fire");
const Bell = tag("Bell");
const features = [
  installRender(),
  dress(Fire, (_world, _entity, _fire, attach) => attach([new SoundSource("mid", { loop: true })])),
  dress(Bell, (_world, _entity, _bell, attach) => attach([new SoundSource("high")])),
];

for (const way of ["restore", "rewind", "load", "restart", "dispose"] as const) {
  Deno.test(`a ${way} leaves no stray sound`, async () => {
    let snapshot: Snapshot;
    let save: Uint8Array;
    const heard = await record(0.8, {
      0: ({ game, world }) => {
        world.spawn([Fire, Bell, Transform]);
        game.step();
        snapshot = game.snapshot();
        save = game.save();
        playSound(world, "low");
        world.spawn([new SoundSource("blip", { loop: true, volume: 0.5 })]);
      },
      0.3: ({ game, world }) => {
        playSound(world, "low");
        if (way === "load") game.load(save);
        else if (way === "restore" || way === "rewind") game[way](snapshot);
        else game[way]();
      },
    }, { features });
    for (const hertz of [low, mid, high, blip]) assert(heard.level(hertz, 0.2) > 0.05);
    for (const hertz of [low, high, blip]) assertLevel(heard.level(hertz, 0.7), 0);
    const hasFire = way !== "restart" && way !== "dispose";
    assertLevel(heard.level(mid, 0.7), hasFire ? Math.SQRT1_2 : 0);
  });
}
