/** One open right-to-left editor: its page, tied to the document and to the server. */

import { randomUUID } from "node:crypto";
import * as vscode from "vscode";
import type { Options } from "../../../rtl-editor/host";
import type { Span } from "../../../rtl-editor/positions";
import { replace } from "../client";
import { say } from "../messages";
import type { Server } from "../server";
import { SECTION, setting, toggle } from "../settings";
import type { Call, FromPage, ToPage } from "./messages";
import { Relay, type Store } from "./relay";

const { workspace, commands, window } = vscode;

export class Pane {
  private relay: Relay | undefined;
  private isSaving = false;
  private isClosed = false;

  constructor(
    readonly document: vscode.TextDocument,
    readonly panel: vscode.WebviewPanel,
    files: vscode.Uri,
    private readonly server: Server,
    private selection: Span | undefined,
  ) {
    panel.webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [files] };
    panel.webview.html = page(panel.webview, files);
    const listeners = vscode.Disposable.from(
      panel.webview.onDidReceiveMessage((message: FromPage) => void this.receive(message)),
      workspace.onDidChangeTextDocument(({ document: changed, contentChanges }) => {
        if (changed === document && contentChanges.length) this.relay?.changed([...contentChanges]);
      }),
      // A save from the menu, or by auto save, waits for the keys that are still on their way in.
      workspace.onWillSaveTextDocument((event) => {
        if (event.document !== document) return;
        if (event.reason === vscode.TextDocumentSaveReason.Manual) this.relay?.trimming.forget();
        if (!this.isSaving) event.waitUntil(this.settled());
      }),
      server.onDidChange((uri) => {
        if (!uri) this.post({ options: this.options });
        else if (uri === `${document.uri}`) this.post({ checked: true });
      }),
      workspace.onDidChangeConfiguration((event) => {
        if (event.affectsConfiguration(SECTION)) this.post({ options: this.options });
      }),
    );
    panel.onDidDispose(() => {
      this.isClosed = true;
      void this.settled().then(() => listeners.dispose());
    });
  }

  post(message: ToPage): void {
    if (!this.isClosed) void this.panel.webview.postMessage(message);
  }

  private async settled(): Promise<void> {
    await this.relay?.inTurn(() => {});
  }

  private get options(): Options {
    return {
      language: setting("language"),
      showPhrases: setting("showPhrases"),
      showHalfSpaces: setting("showHalfSpaces"),
      correctsAfter: (setting<boolean>("fixOnType") && this.server.client?.typingTriggers) || [],
    };
  }

  private async receive(message: FromPage): Promise<void> {
    if ("change" in message) {
      this.relay?.typed(message.change, message.continues);
    } else if ("call" in message) {
      const answer = await this.answer(message.call).catch((error) => console.error(error));
      this.post({ id: message.id, answer });
    } else {
      // The page loads again when its tab moves to another window.
      await this.settled();
      const [uri, text] = [`${this.document.uri}`, this.document.getText()];
      this.relay = new Relay(text, this.store, (change) => this.post({ change }));
      this.post({ open: { uri, text }, options: this.options, selection: this.selection });
      this.selection = undefined;
    }
  }

  private async answer(call: Call): Promise<unknown> {
    const relay = this.relay!;
    if (call.name === "undo" || call.name === "redo")
      return relay.inTurn(() => relay.travel(call.name as "undo" | "redo"));
    if (call.name === "save") return relay.inTurn(() => this.save());
    if (call.name !== "request") return toggle("showHalfSpaces");
    // Typing does not wait for the server's answer.
    const [answer] = await relay.inTurn(() => [this.ask(call.method, call.params)]);
    return answer;
  }

  private async ask(method: string, params: object): Promise<unknown> {
    const { client } = this.server;
    // What a command has done holds even if the text has changed meanwhile.
    if (method === "workspace/executeCommand") return client?.sendRequest(method, params);
    if (client?.has(this.document)) return client.ask(method, this.document, params);
    const reason = say(client?.isRunning() || !this.server.isWanted ? "unread" : "waiting");
    return method === "nimfasele/status" ? { checked: false, reason } : null;
  }

  private async save(): Promise<void> {
    this.isSaving = true;
    try {
      await workspace.save(this.document.uri);
    } finally {
      this.isSaving = false;
    }
  }

  private readonly store: Store = {
    apply: (changes) => replace(this.document, changes),
    // These commands work on the active editor, which must not be another.
    travel: async (way) => !this.isClosed && this.panel.active && commands.executeCommand(way),
    onRefusal: () => void window.showErrorMessage(say("readOnly")),
  };
}

/** The page loads nothing but the extension's own files, and can make no string into markup. */
function page(webview: vscode.Webview, files: vscode.Uri): string {
  const address = (name: string) => webview.asWebviewUri(vscode.Uri.joinPath(files, name));
  const nonce = randomUUID();
  const policy = [
    "default-src 'none'",
    `script-src ${webview.cspSource}`,
    `style-src ${webview.cspSource} 'nonce-${nonce}'`,
    `font-src ${webview.cspSource}`,
    "base-uri 'none'",
    "form-action 'none'",
    "require-trusted-types-for 'script'",
  ];
  return `<!DOCTYPE html>
    <html>
      <head>
        <meta charset="utf-8">
        <meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
        <link rel="stylesheet" href="${address("style.css")}">
      </head>
      <body data-nonce="${nonce}"><script src="${address("main.js")}"></script></body>
    </html>`;
}
