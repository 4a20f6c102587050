/** Does what the writer asks for in the order of asking. While a request is out, keys wait behind it. */

import { type EditorView, runScopeHandlers } from "@codemirror/view";

const EDITING_KEY = /^(Arrow|Page|Home$|End$|Backspace$|Delete$|Enter$|Tab$)/;

export class Queue {
  /** The first is under way. */
  private readonly tasks: (() => unknown)[] = [];
  private isWaiting = false;

  constructor(
    view: EditorView,
    private readonly onError: (error: unknown) => void,
  ) {
    const hold = <Name extends keyof HTMLElementEventMap>(
      name: Name,
      replay: (event: HTMLElementEventMap[Name]) => (() => unknown) | false,
    ) => {
      const listener = (event: HTMLElementEventMap[Name]) => {
        const task = this.isWaiting && event.cancelable && !view.composing && replay(event);
        if (!task) return;
        event.preventDefault();
        event.stopPropagation();
        this.add(task);
      };
      view.scrollDOM.addEventListener(name, listener, { capture: true });
    };
    const typing = (text: string, userEvent: string) => text !== "" && (() => type(view, text, userEvent));

    hold("beforeinput", ({ inputType, data }) => inputType === "insertText" && typing(data ?? "", "input.type"));
    hold("paste", ({ clipboardData }) => typing(clipboardData?.getData("text/plain") ?? "", "input.paste"));
    hold("cut", () => () => document.execCommand("cut"));
    hold("keydown", (event) => {
      const selectsAll = event.code === "KeyA" && (event.ctrlKey || event.metaKey);
      return (EDITING_KEY.test(event.key) || selectsAll) && (() => runScopeHandlers(view, event, "editor"));
    });
    // Letters that wait must not land where a later click puts the cursor.
    hold("mousedown", (event) => {
      const click = () => view.dispatch({ selection: { anchor: view.posAtCoords(event, false) } });
      return this.tasks.length > 1 && view.contentDOM.contains(event.target as Node) && click;
    });
  }

  get isIdle(): boolean {
    return !this.tasks.length;
  }

  add(task: () => unknown): void {
    if (this.tasks.push(task) === 1) void this.work();
  }

  private async work(): Promise<void> {
    for (; this.tasks.length; this.tasks.shift()) {
      try {
        const result = this.tasks[0]();
        this.isWaiting = result instanceof Promise;
        if (this.isWaiting) await result;
      } catch (error) {
        this.onError(error);
      }
      this.isWaiting = false;
    }
  }
}

export function type(view: EditorView, text: string, userEvent = "input.type"): true {
  view.dispatch(view.state.replaceSelection(text), { userEvent, scrollIntoView: true });
  return true;
}
