/**
 * The ways in which a connection can be refused, lost or ended. Each has a `reason` for the
 * developer and a `message` for the player.
 *
 * @module
 */
import { OTHER_VERSION, ServerReasons, TOO_LARGE } from "../protocol/reasons.ts";

export interface Disconnect {
  readonly reason: string;
  readonly message: string;
}

export const SILENCE_WARNING = "The server is not responding.";
export const DROPPED_WARNING = "Some of your input did not reach the game.";

const CONNECTION_LOST = "The connection to the server was lost.";
const OTHER_GAME = "The server runs a different version of the game.";
const BAD_DATA = "The server did not understand your game, and disconnected it.";
const LEFT = "You left the game.";

/** The disconnects that the client detects itself. */
export const Disconnects = {
  unreachable: {
    reason: "the server cannot be reached",
    message: "Cannot reach the server. It may be offline, or the address may be wrong.",
  },
  lost: { reason: "the connection was lost", message: CONNECTION_LOST },
  timedOut: { reason: "the server fell silent", message: SILENCE_WARNING },
  notBasalt: {
    reason: "the server sent a message that is not Basalt's",
    message: "The server at this address is not for this game.",
  },
  badUpdate: {
    reason: "it could not apply an update",
    message: "Your game could not apply an update from the server.",
  },
  restarted: {
    reason: "the game was restarted, loaded or disposed",
    message: "Your game was restarted or loaded, so it has to join again.",
  },
  waiting: {
    reason: ServerReasons.busy,
    message: "The server is busy. You are waiting for your turn to join.",
  },
  left: { reason: ServerReasons.left, message: LEFT },
} as const satisfies Record<string, Disconnect>;

const MESSAGES: Readonly<Record<keyof typeof ServerReasons, string>> = {
  stopped: "The server has stopped.",
  busy: "The server is busy.",
  full: "The server is full. Try again later.",
  otherGame: OTHER_GAME,
  noHello: "Joining took too long.",
  connectionLost: CONNECTION_LOST,
  silent: "You were away or offline for too long.",
  tooSlow: "Your connection is too slow to keep up with the game.",
  joinedElsewhere: "You joined this game from another window or device.",
  kicked: "You were removed from the game.",
  left: LEFT,
  tooManyMessages: "Your game sent more than the server allows, and was disconnected.",
  malformed: BAD_DATA,
  outOfTurn: BAD_DATA,
  miscounted: BAD_DATA,
  oldInput: BAD_DATA,
  noCommands: BAD_DATA,
  tooManyFromAddress: "Too many players are connected from your network.",
  joiningTooOften: "There have been too many attempts to join from your network. Wait a moment.",
  tooManyRooms: "The server cannot start another room. Try again later.",
  noSuchRoom: "There is no such room on this server.",
  roomFailed: "The game stopped because of an error on the server.",
  notIdentified: "The server could not confirm who you are.",
};

/** Adds technical detail to the reason. The player's message is unchanged. */
export function withDetail({ reason, message }: Disconnect, detail: string): Disconnect {
  return { reason: `${reason}: ${detail}`, message };
}

/** Explains a server's `BYE`. `wasWelcomed` says whether this connection had been given a seat. */
export function endedByServer(reason: string, wasWelcomed: boolean): Disconnect {
  return { reason, message: builtInMessage(reason) ?? gameMessage(reason, wasWelcomed) };
}

/** Describes the first line that only the server's schema has, and the first that only ours has. */
export function describeDifference(ours: readonly string[], theirs: readonly string[]): string {
  const onlyTheirs = theirs.find((line) => !ours.includes(line));
  const onlyOurs = ours.find((line) => !theirs.includes(line));
  const differences = [
    onlyTheirs && `the server has ${onlyTheirs}`,
    onlyOurs && `this client has ${onlyOurs}`,
  ];
  return differences.filter(Boolean).join(", and ") || "their lists are in another order";
}

function builtInMessage(reason: string): string | undefined {
  if (OTHER_VERSION.test(reason)) return OTHER_GAME;
  if (TOO_LARGE.test(reason)) return MESSAGES.tooManyMessages;
  const causes = Object.keys(ServerReasons) as (keyof typeof ServerReasons)[];
  const cause = causes.find((cause) => ServerReasons[cause] === reason);
  return cause && MESSAGES[cause];
}

/** The message for a reason that the game supplied, through `kick` or by throwing in a callback. */
function gameMessage(reason: string, wasWelcomed: boolean): string {
  const start = wasWelcomed ? "You were removed from the game" : "The server did not let you join";
  const detail = String(reason).trim();
  if (detail === "") return `${start}.`;
  return `${start}: ${detail}${/\p{Sentence_Terminal}$/u.test(detail) ? "" : "."}`;
}
