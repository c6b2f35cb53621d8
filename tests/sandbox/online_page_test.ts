import { Game } from "@basalt/core";
import { loadRapier } from "@basalt/physics";
import { assertEquals } from "@std/assert";
import { joinServer } from "../../examples/sandbox/hud/online.tsx";
import { sandboxClient } from "../../examples/sandbox/online/online.ts";

Deno.test("the page says why it cannot use an address, and does not throw", async () => {
  using game = Game.boot({ features: sandboxClient(await loadRapier()) });
  const { WebSocket } = globalThis;
  globalThis.WebSocket = function () {
    throw new DOMException("not from a secure page", "SecurityError");
  } as never;
  try {
    for (const address of ["", "ftp://127.0.0.1", "127.0.0.1:8787#"]) {
      assertEquals(joinServer(game, address, "Ann"), "that is no server's address");
    }
    assertEquals(joinServer(game, "127.0.0.1:8787", "Ann"), "not from a secure page");
  } finally {
    globalThis.WebSocket = WebSocket;
  }
});
