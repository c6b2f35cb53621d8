import { refuse } from "../../errors/checks.ts";

/**
 * One end of a connection that delivers whole messages, in order and without loss. It can be a
 * `WebSocket`, a reliable `RTCDataChannel`, a `MessagePort` with an added `send`, or your own
 * object. Only `send` and `onmessage` are required.
 */
export interface Transport {
  /** Sends bytes to the other end. */
  send(data: Uint8Array<ArrayBuffer>): void;
  /** Basalt sets it. Call it with each message, whose `data` is a `Uint8Array` or an `ArrayBuffer`. */
  onmessage: ((event: MessageEvent) => void) | null;
  /** Closes the connection after sending any queued data. */
  close?(): void;
  /** Basalt sets it. If it is never called, a dead connection is detected by a timeout. */
  onclose?: ((event: never) => void) | null;
  /** A client does not send while this is 0 or `"connecting"`. */
  readonly readyState?: number | string;
  /** The number of bytes queued for sending. A server uses it to detect a slow client. */
  readonly bufferedAmount?: number;
}

interface Listeners {
  /** Receives `undefined` for a message that is not binary. */
  readonly onBytes: (bytes: Uint8Array | undefined) => void;
  readonly onClose: () => void;
}

/**
 * Wraps a transport. It never throws the transport's errors, and calls no listener after it ends.
 */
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
      // The transport is unusable either way.
    }
  }

  #break(): void {
    if (this.#hasEnded) return;
    this.end();
    this.listeners.onClose();
  }
}
