import { runAll } from "../../errors/run_all.ts";
import type { Schema } from "../protocol/schema.ts";
import type { ClientView, StreamSender } from "../protocol/stream.ts";
import type { StreamData } from "../protocol/update.ts";

/** Returns what the streams have for one client in this update. */
export type TakeStreamData = (view: ClientView) => StreamData;

/** The senders of a protocol's streams, for one run of a game. */
export class StreamSenders {
  #senders: StreamSender[] = [];

  constructor({ protocol, world }: Schema) {
    try {
      for (const stream of protocol.streams ?? []) this.#senders.push(stream.openSender(world));
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  beginUpdate(): void {
    for (const sender of this.#senders) sender.beginUpdate();
  }

  openClient(): TakeStreamData {
    const clients = this.#senders.map((sender) => sender.openClient());
    return (view) => {
      const list: StreamData = [];
      for (let index = 0; index < clients.length; index++) {
        const data = clients[index].take(view);
        if (data !== undefined) list.push([index, data]);
      }
      return list;
    };
  }

  dispose(): void {
    runAll(this.#senders.splice(0).map((sender) => () => sender.dispose?.()));
  }
}
