/** @jsxRuntime automatic */
/** @jsxImportSource preact */
/** A page with no picture, whose HUD shows the input that its game has seen. */
import { actions, Game, type GameBuilder, Schedules, type World } from "@basalt/core";
import { bind, Dialog, GameMenu, play, useHotkey, useWorld } from "@basalt/ui";
import { useState } from "preact/hooks";

const Action = actions("Action", ["jump", "zoom"]);

class Seen {
  jumps = 0;
  zoom = 0;
}

function note(world: World): void {
  const seen = world.resource(Seen);
  if (world.buttons(Action).justPressed("jump")) seen.jumps++;
  seen.zoom += world.axes(Action).delta("zoom");
}

function installRules(game: GameBuilder): void {
  game.register({ Seen }).world.insert(new Seen());
  game.addSystem(Schedules.fixedUpdate, note);
}

function Hud() {
  const { jumps, zoom } = useWorld((world) => ({ ...world.resource(Seen) }));
  const [isShopping, setShopping] = useState(false);
  const [bought, setBought] = useState("");
  useHotkey("KeyB", () => setShopping(true));
  return (
    <>
      <output aria-label="Jumps">{jumps}</output>
      <output aria-label="Zoom">{Math.round(zoom)}</output>
      <output aria-label="Bought">{bought}</output>
      <GameMenu saveSlot="widgets" />
      {isShopping && (
        <Dialog title="Shop" onClose={() => setShopping(false)}>
          {["ab", "cd"].map((row) => (
            <div key={row} class="basalt-row">
              {[...row].map((name) => (
                <button
                  key={name}
                  type="button"
                  onClick={() => setBought(bought + name)}
                >
                  {name}
                </button>
              ))}
            </div>
          ))}
        </Dialog>
      )}
    </>
  );
}

const { game } = await play({
  game: Game.boot({ features: [installRules] }),
  open: () => ({}),
  view: () => ({ draw() {}, resize() {} }),
  hud: <Hud />,
  input: [bind(Action, {
    buttons: { jump: ["Space", "PadA"] },
    deltas: { zoom: { Wheel: 1, PadRightX: 100 } },
    pointerLock: true,
  })],
});
Object.assign(globalThis, { game });
