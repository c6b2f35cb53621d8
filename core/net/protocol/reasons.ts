/**
 * The reasons for which a server ends a connection. A `BYE` carries these texts, and clients of
 * every version recognise a cause by its text, so they must never change. Any other reason comes
 * from the game.
 *
 * @module
 */
import { WIRE_VERSION } from "./messages.ts";

export const ServerReasons = {
  stopped: "the server has stopped",
  busy: "the server is busy",
  full: "the server is full",
  otherGame: "its game differs from the server's",
  noHello: "it said no hello",
  connectionLost: "its connection was lost",
  silent: "it fell silent",
  tooSlow: "it could not keep up",
  joinedElsewhere: "it joined again from elsewhere",
  kicked: "it was removed",
  left: "it left",
  tooManyMessages: "it sent too many messages",
  malformed: "it sent a malformed message",
  outOfTurn: "it spoke out of turn",
  miscounted: "it miscounted its messages",
  oldInput: "its input went back in time",
  noCommands: "the server takes no commands",
  tooManyFromAddress: "too many connections come from its address",
  joiningTooOften: "its address is joining too often",
  tooManyRooms: "the server has too many rooms",
  noSuchRoom: "the server has no such room",
  roomFailed: "its room failed",
  notIdentified: "it could not be identified",
} as const;

/** Matches the result of `otherVersionReason`. */
export const OTHER_VERSION = /^it speaks version \d+ of Basalt's messages/;

export function otherVersionReason(version: number): string {
  return `it speaks version ${version} of Basalt's messages, and the server ${WIRE_VERSION}`;
}

/** Matches the result of `tooLargeReason`. */
export const TOO_LARGE = /^it sent \d+ bytes at once/;

export function tooLargeReason(bytes: number, limit: number): string {
  return `it sent ${bytes} bytes at once, and the limit is ${limit}`;
}
