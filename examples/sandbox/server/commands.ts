import * as v from "valibot";
import { Build, Dig } from "../events.ts";
import { PALETTE } from "../players.ts";
import { EditRequested } from "../requests.ts";

const coordinate = v.pipe(v.number(), v.safeInteger());
const voxel = v.strictTuple([coordinate, coordinate, coordinate]);

/** For scripts. A person digs by input, along a ray that the server casts itself. */
const editSchema = v.union([
  v.strictObject({ dig: voxel }),
  v.strictObject({ build: voxel, material: v.picklist(PALETTE) }),
]);

/** Throws if the data is no edit, which disconnects its sender. */
export function parseCommand(seat: number, data: unknown): EditRequested {
  if (!v.is(editSchema, data)) throw new Error("it sent a command that is no edit");
  return new EditRequested(
    "dig" in data ? new Dig(data.dig, seat) : new Build(data.build, data.material, seat),
  );
}
