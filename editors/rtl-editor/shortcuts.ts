/** Ties keys to what they do. All go through the queue, so that they keep their order with the letters. */

import { openSearchPanel } from "@codemirror/search";
import type { EditorView } from "@codemirror/view";
import { CHOICE_KEYS, nameOf } from "./keys";
import type { Proofreader } from "./proofreader";
import { HALF_SPACE } from "./protocol";
import { type Queue, type } from "./queue";

type Tasks = Record<string, () => unknown>;
type Commands = Record<"save" | "undo" | "redo" | "dismiss", () => unknown>;

const HALF_SPACE_KEYS = ["Shift+Space", "Ctrl+Shift+2", "Control+Shift+2"];

/** Where nothing can be typed, the proofreading keys need no modifier. */
export function shortcuts(
  view: EditorView,
  queue: Queue,
  proofreader: Proofreader,
  commands: Commands,
  review: boolean,
): (event: KeyboardEvent) => void {
  const proofreading: Tasks = {
    N: () => proofreader.step(1),
    P: () => proofreader.step(-1),
    Enter: () => proofreader.fix(),
    U: () => proofreader.takeBack(),
    ...Object.fromEntries(CHOICE_KEYS.map((key) => [key, () => proofreader.press(key)])),
  };
  const anywhere: Tasks = {
    ...Object.fromEntries(Object.entries(proofreading).map(([key, task]) => [`Alt+${key}`, task])),
    F8: proofreading.N,
    "Shift+F8": proofreading.P,
    "Ctrl+S": commands.save,
  };
  const outsideFields: Tasks = { "Ctrl+Z": commands.undo, "Ctrl+Y": commands.redo, "Ctrl+Shift+Z": commands.redo };
  const inText: Tasks = review
    ? proofreading
    : Object.fromEntries(HALF_SPACE_KEYS.map((key) => [key, () => type(view, HALF_SPACE)]));

  return (event) => {
    const name = event.isComposing ? "" : nameOf(event);
    const isInField = event.target instanceof HTMLInputElement;
    const task =
      anywhere[name] || (!isInField && outsideFields[name]) || (event.target === view.contentDOM && inText[name]);
    if (task) queue.add(task);
    else if (name === "Ctrl+H" && event.ctrlKey) openSearchPanel(view);
    else if (isInField && HALF_SPACE_KEYS.includes(name)) document.execCommand("insertText", false, HALF_SPACE);
    // Esc goes on to CodeMirror, which closes its search with it.
    else return void (name === "Escape" && queue.add(commands.dismiss));
    event.preventDefault();
    event.stopPropagation();
  };
}
