/** The page's line to the extension. */

import type { Call, Host, Place, Shown, ToPage } from "../src/protocol";

declare function acquireVsCodeApi(): { postMessage(call: Call): void };

const api = acquireVsCodeApi();
const waiting = new Map<number, (answer: never) => void>();
let calls = 0;
let uri = "";

export function ask<Method extends keyof Host>(
  method: Method,
  ...args: Parameters<Host[Method]>
): Promise<Awaited<ReturnType<Host[Method]>> | undefined> {
  api.postMessage({ id: ++calls, uri, method, args });
  return new Promise((resolve) => waiting.set(calls, resolve));
}

export function listen(onShow: (shown: Shown, isAnother: boolean) => void, onFollow: (place: Place) => void): void {
  window.addEventListener("message", ({ data }: MessageEvent<ToPage>) => {
    if ("show" in data) {
      const isAnother = data.show.uri !== uri;
      uri = data.show.uri;
      // Answers that are on their way speak of the document before.
      if (isAnother) waiting.clear();
      onShow(data.show, isAnother);
    } else if ("follow" in data) {
      onFollow(data.follow);
    } else {
      waiting.get(data.id)?.(data.answer as never);
      waiting.delete(data.id);
    }
  });
  void ask("ready");
}
