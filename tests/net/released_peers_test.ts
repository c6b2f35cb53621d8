/** The bytes here were recorded from the released `NetClient` and `NetServer`, which speak version 1. */
import { assertEquals } from "@std/assert";
import { decode } from "cborg";
import { Buffer } from "node:buffer";
import { readHello } from "../../core/net/server/hello.ts";
import { Session } from "./fixtures.ts";

const bytesOf = (hex: string) => new Uint8Array(Buffer.from(hex, "hex"));

/** From a client of `RACE` called Ann. */
const RELEASED_HELLO = bytesOf("860001703433613435326537663236616638376363416e6e6001");
/** The answer to a `HELLO` of version 2 that has a secret. */
const RELEASED_BYE = bytesOf(
  "8401783a697420737065616b732076657273696f6e2032206f6620426173616c742773206d657373616765732c20616e6420746865207365727665722031f4f7",
);

Deno.test("a released client is refused with the reason, and told not to try again", () => {
  const reason = "it speaks version 1 of Basalt's messages, and the server 2";
  const answers: unknown[] = [];
  const session = new Session();
  const line = session.network.connect(session.server);
  line.onmessage = ({ data }) => answers.push(decode(data));
  line.onclose = () => answers.push("closed");
  line.send(RELEASED_HELLO);
  session.step(3);
  assertEquals(answers, [[1, reason, false, undefined], "closed"]);
  assertEquals([session.server.guests, readHello(RELEASED_HELLO)], [[], { refusal: reason }]);
});

Deno.test("a client's HELLO starts as a released server expects, and it explains the refusal", () => {
  let hello;
  const session = new Session();
  const released = {
    accept(transport) {
      transport.onmessage = ({ data }) => {
        hello = decode(data);
        transport.send(RELEASED_BYE);
      };
    },
  };
  const { client, lines } = session.join({
    secret: "s".repeat(32),
    wrap: () => session.network.connect(released),
  });
  session.step(60);
  const typesOf = (items: unknown[]) => items.map((item) => typeof item);
  assertEquals(typesOf(hello.slice(0, 6)), typesOf(decode(RELEASED_HELLO)));
  assertEquals([client.status, lines.length, client.message], [
    "closed",
    1,
    "The server runs a different version of the game.",
  ]);
});
