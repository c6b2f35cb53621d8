import { Game } from "@basalt/core";
import { loadRapier } from "@basalt/physics";
import { assertEquals, assertStringIncludes } from "@std/assert";
import { BAD_ADDRESS, parseServerAddress, sandboxClient } from "../../examples/sandbox/online.ts";
import { joinServer } from "../../examples/sandbox/page/online.tsx";

Deno.test("an address is taken as people type and paste it", () => {
  for (
    const [typed, url] of Object.entries({
      "127.0.0.1:8787": "ws://127.0.0.1:8787/",
      "  localhost:8787/ \n": "ws://localhost:8787/",
      "[::1]:8787": "ws://[::1]:8787/",
      " http://Games.example:8787/": "ws://games.example:8787/",
      "HTTPS://games.example/sandbox?room=2": "wss://games.example/sandbox?room=2",
      "wss://games.example": "wss://games.example/",
      "": undefined,
      " ": undefined,
      "http://": undefined,
      "two words": undefined,
      "localhost:99999": undefined,
      "ftp://127.0.0.1": undefined,
      "127.0.0.1:8787#": undefined,
    })
  ) {
    assertEquals(parseServerAddress(typed)?.href, url, typed);
  }
});

Deno.test("the page says why it cannot use an address, and does not throw", async () => {
  using game = Game.boot({ features: sandboxClient(await loadRapier()) });
  const { WebSocket } = globalThis;
  globalThis.WebSocket = function () {
    throw new DOMException("not from a secure page", "SecurityError");
  } as never;
  try {
    assertEquals(await joinServer(game, "ftp://127.0.0.1", "Ann"), BAD_ADDRESS);
    assertStringIncludes(await joinServer(game, "127.0.0.1:8787", "Ann") as string, "wss://");
  } finally {
    globalThis.WebSocket = WebSocket;
  }
});
