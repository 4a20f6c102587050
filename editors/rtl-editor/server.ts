/** Asks the server about the editor's text, and makes the edits that it offers. */

import { isolateHistory } from "@codemirror/commands";
import type { EditorView } from "@codemirror/view";
import type { CodeAction, Command, TextEdit } from "vscode-languageserver-types";
import type { Host } from "./host";
import { spanOf } from "./positions";
import { type Done, editsOf } from "./protocol";

/** Keys wait behind a request, so it is given up after this long. */
const PATIENCE_MS = 10_000;

export class LateError extends Error {}

export class Server {
  constructor(
    private readonly host: Host,
    private readonly uri: string,
    private readonly view: () => EditorView,
  ) {}

  /** The answer, or undefined if the request failed or the text changed before it came. */
  async ask<T>(method: string, params: object = {}): Promise<T | undefined> {
    const { doc } = this.view().state;
    const answer = await this.host.request(method, { textDocument: { uri: this.uri }, ...params });
    return this.view().state.doc === doc ? (answer as T) : undefined;
  }

  /** For what the writer waits on. It asks again if the text changes meanwhile, and throws if the server hangs. */
  async demand<T>(method: string, params: () => object): Promise<T | undefined> {
    for (;;) {
      const { doc } = this.view().state;
      const answer = await inTime(this.ask<T>(method, params()));
      if (this.view().state.doc === doc) return answer;
    }
  }

  /** An action with an edit must be for the text as it is now. One in bulk is worked out here, so it suits any. */
  async perform(offered: CodeAction): Promise<Done | undefined> {
    const isWhole = offered.edit || offered.command;
    const action = isWhole ? offered : await this.demand<CodeAction>("codeAction/resolve", () => offered);
    this.edit(editsOf(action, this.uri));
    return action?.command && this.execute(action.command);
  }

  async execute(command: Command): Promise<Done | undefined> {
    return ((await inTime(this.host.request("workspace/executeCommand", command))) as Done | null) ?? undefined;
  }

  /** Makes the edits as one step of undo. */
  edit(edits: TextEdit[] | undefined): void {
    if (!edits?.length) return;
    const view = this.view();
    const changes = edits.map(({ range, newText }) => ({ ...spanOf(view.state.doc, range), insert: newText }));
    view.dispatch({ changes, userEvent: "fix", annotations: isolateHistory.of("full") });
  }
}

function inTime<T>(answer: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new LateError()), PATIENCE_MS);
    answer.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** Runs the work at each call, but never twice at once: the calls that come meanwhile get one more run. */
export function coalesced(work: () => Promise<void>): () => void {
  let [isRunning, isWanted] = [false, false];
  return async () => {
    isWanted = true;
    if (isRunning) return;
    isRunning = true;
    try {
      while (isWanted) {
        isWanted = false;
        await work();
      }
    } finally {
      isRunning = false;
    }
  };
}
