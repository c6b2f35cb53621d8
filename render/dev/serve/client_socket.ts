/** These functions run in the browser, from their text: see `client.ts`. */
import { showStatusBanner } from "./client_banners.ts";
import type { Message, Status } from "./messages.ts";

/**
 * Stays connected to the server, and says on the page while it cannot. It gives a function that has
 * the server find an error's lines in the game's files.
 */
export function connect(
  path: string,
  onStatus: (status: Status) => void,
): (error: string) => Promise<string> {
  const RETRY_MS = 1000;
  const DISCONNECTED = "The dev server is gone. Edits will apply when it runs again.";
  const pending = new Map<string, PromiseWithResolvers<string>>();
  let socket: WebSocket;

  function open(): void {
    socket = new WebSocket(new URL(path, location.href).href.replace("http", "ws"));
    socket.onopen = () => showStatusBanner("");
    socket.onclose = () => {
      showStatusBanner(DISCONNECTED);
      setTimeout(open, RETRY_MS);
    };
    socket.onmessage = ({ data }) => {
      const message: Message = JSON.parse(data);
      if ("status" in message) {
        // Only now does a server that has just started have its source maps.
        for (const error of pending.keys()) socket.send(error);
        return onStatus(message.status);
      }
      pending.get(message.error)?.resolve(message.locations);
      pending.delete(message.error);
    };
  }

  open();
  return (error) => {
    // The socket would alter half of a surrogate pair, and the answer would then match no request.
    const text = error.toWellFormed();
    if (!pending.has(text)) pending.set(text, Promise.withResolvers());
    if (socket.readyState === WebSocket.OPEN) socket.send(text);
    return pending.get(text)!.promise;
  };
}
