import { refuse } from "../../errors/checks.ts";

/**
 * One end of a connection that delivers whole messages, in order and without loss: a `WebSocket`, a
 * reliable `RTCDataChannel`, a `MessagePort` that is given a `send`, or your own. Only `send` and
 * `onmessage` are needed.
 */
export interface Transport {
  /** Sends bytes to the other end. */
  send(data: Uint8Array<ArrayBuffer>): void;
  /** Basalt sets it. Call it with each message, whose `data` is a `Uint8Array` or an `ArrayBuffer`. */
  onmessage: ((event: MessageEvent) => void) | null;
  /** Ends the connection, once what was sent has gone. */
  close?(): void;
  /** Basalt sets it. If it is never called, a dead connection is known by its silence. */
  onclose?: ((event: never) => void) | null;
  /** While it is 0 or `"connecting"`, a client waits. */
  readonly readyState?: number | string;
  /** How many bytes wait to be sent, by which a server knows a slow client. */
  readonly bufferedAmount?: number;
}

interface Listeners {
  /** Gets `undefined` for a message that is not bytes. */
  readonly onBytes: (bytes: Uint8Array | undefined) => void;
  readonly onClose: () => void;
}

/** A transport in use. It is silent once it has ended, and never throws. */
export class Link {
  #hasEnded = false;

  constructor(action: string, readonly transport: Transport, readonly listeners: Listeners) {
    if (typeof transport?.send !== "function") {
      refuse(action, "the transport", "an object with send and onmessage", transport);
    }
    if ("binaryType" in transport) transport.binaryType = "arraybuffer";
    transport.onmessage = ({ data }) => {
      if (this.#hasEnded) return;
      const bytes = data instanceof ArrayBuffer ? new Uint8Array(data) : data;
      listeners.onBytes(bytes instanceof Uint8Array ? bytes : undefined);
    };
    transport.onclose = () => this.#break();
  }

  get isConnecting(): boolean {
    return this.transport.readyState === 0 || this.transport.readyState === "connecting";
  }

  send(bytes: Uint8Array<ArrayBuffer>): void {
    if (this.#hasEnded) return;
    try {
      this.transport.send(bytes);
    } catch {
      this.#break();
    }
  }

  end(): void {
    if (this.#hasEnded) return;
    this.#hasEnded = true;
    try {
      this.transport.close?.();
    } catch {
      // It is already as closed as it can be.
    }
  }

  #break(): void {
    if (this.#hasEnded) return;
    this.end();
    this.listeners.onClose();
  }
}
