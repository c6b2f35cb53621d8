/**
 * The `ws` package. As it loads, it asks the environment whether to look for native add-ons, which
 * would make every server need `--allow-env` for that. Here it is told not to. These imports run in
 * order and in one turn, so no other code sees the replaced environment.
 *
 * @module
 */
import { restoreEnvironment } from "./hide_environment.ts";
// @ts-types="npm:@types/ws@8.18.2"
export { type ServerOptions, WebSocket, WebSocketServer } from "ws";

restoreEnvironment();
