/** Hosts the right-to-left editor in a webview of VS Code. */

import { Editor, type Host } from "../../rtl-editor/editor";
import type { Span } from "../../rtl-editor/positions";
import { Link } from "../src/rtl/link";
import type { Call, FromPage, ToPage } from "../src/rtl/messages";

declare function acquireVsCodeApi(): {
  postMessage(message: FromPage): void;
  getState(): Span | undefined;
  setState(selection: Span): void;
};

const api = acquireVsCodeApi();
const link = new Link(true);
const waiting = new Map<number, (answer: unknown) => void>();
let calls = 0;
let editor: Editor | undefined;

function ask(call: Call): Promise<unknown> {
  api.postMessage({ id: ++calls, call });
  return new Promise((resolve) => waiting.set(calls, resolve));
}

const host: Host = {
  changed: ({ changes, continues }) => api.postMessage({ change: link.pack(changes), continues }),
  request: (method, params) => ask({ name: "request", method, params }),
  save: () => void ask({ name: "save" }),
  toggleHalfSpaces: () => void ask({ name: "toggleHalfSpaces" }),
  history: { undo: () => ask({ name: "undo" }), redo: () => ask({ name: "redo" }) },
};

window.addEventListener("message", ({ data }: MessageEvent<ToPage>) => {
  if ("open" in data) {
    editor = new Editor(document.body, host, { ...data.open, nonce: document.body.dataset.nonce! }, data.options);
    editor.select(data.selection ?? api.getState() ?? { from: 0, to: 0 });
    if (document.hasFocus()) editor.focus();
  } else if ("id" in data) {
    waiting.get(data.id)?.(data.answer);
    waiting.delete(data.id);
  } else if ("change" in data) editor?.change(link.unpack(data.change));
  else if ("options" in data) editor?.configure(data.options);
  else if ("run" in data) editor?.run(data.run);
  else editor?.checked();
});

// VS Code acts on every key that reaches the window, so it would do a second time what the editor has done.
// It would also select, paste and undo by way of its own window, later than the keys that follow.
document.addEventListener("keydown", (event) => {
  const isNative =
    event.ctrlKey && !event.shiftKey && !event.altKey && "ACVXYZ".includes(String.fromCharCode(event.keyCode));
  // Alt, with the key that follows it kept back, would look like a wish for the menu bar.
  if ((event.defaultPrevented && event.key !== "Escape") || isNative || event.key === "Alt") event.stopPropagation();
});
// The selection comes back after a reload of the window.
document.addEventListener("selectionchange", () => editor && api.setState(editor.selection));
window.addEventListener("focus", () => document.activeElement === document.body && editor?.focus());
api.postMessage({ ready: true });
