import { assertEquals } from "@std/assert";
import { PressGuard } from "../../render/ui/press/press_guard.ts";

const APPEARS_AT = 10_000;

/**
 * Returns the clicks accepted by a button that appears at time 0. Each click is a time and an x,
 * and lasts 80 ms.
 */
function acceptedClicks(...clicks: (number | [time: number, x: number])[]): number[] {
  const guard = new PressGuard();
  const dialog = { parentNode: null } as Node;
  const button = { parentNode: dialog } as Node;
  guard.noteAppearance(dialog, APPEARS_AT);
  return clicks.map((click) => [click, 0].flat()).filter(([time, x]) => {
    const press = guard.begin("mouse", APPEARS_AT + time, x, 0);
    press.endedAt = press.startedAt + 80;
    return !guard.isAccidental(press, button);
  }).map(([time]) => time);
}

Deno.test("a new control takes a first press at once, and each press of a double click", () => {
  assertEquals(acceptedClicks(10, 150), [10, 150]);
});

Deno.test("it ignores the press that revealed it and that burst, however long, but not the next", () => {
  assertEquals(acceptedClicks(-20, 150, 600, 1000, 1400, 2100, 2200), [2100, 2200]);
});

Deno.test("it ignores a slower beat until the player has had time to see it", () => {
  assertEquals(acceptedClicks(-1600, -700, 200, 1100), [1100]);
  assertEquals(acceptedClicks(-2000, 200), [200]);
});

Deno.test("a press elsewhere is meant, unless the player is firing rapidly while aiming", () => {
  assertEquals(acceptedClicks([-20, 0], [200, 300]), [200]);
  assertEquals(acceptedClicks([-900, 0], [-600, 20], [-300, 50], [-20, 200], [200, 400]), []);
});

Deno.test("a burst goes on while the other thumb presses elsewhere", () => {
  assertEquals(acceptedClicks([-100, 0], [-50, 400], [200, 0], [250, 400], [600, 0]), []);
});
