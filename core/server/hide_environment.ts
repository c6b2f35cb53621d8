/** Importing this replaces `process.env` until `restoreEnvironment` is called. See `ws.ts`. */
import process from "node:process";

const { env } = process;
process.env = { WS_NO_BUFFER_UTIL: "1", WS_NO_UTF_8_VALIDATE: "1" };

export function restoreEnvironment(): void {
  process.env = env;
}
