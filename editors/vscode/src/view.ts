/** The proofreading view's panel. It answers the page in ../view, and keeps it in step with the editor. */

import * as path from "node:path";
import * as vscode from "vscode";
import { say } from "./messages";
import type { Call, Host, Passage, ToPage } from "./protocol";
import type { Server } from "./server";
import { SECTION, setting } from "./settings";

const { window, workspace, commands } = vscode;

export class View {
  private readonly panel: vscode.WebviewPanel;
  private document: vscode.TextDocument;
  private column: vscode.ViewColumn | undefined;

  constructor(
    context: vscode.ExtensionContext,
    private readonly server: Server,
    editor: vscode.TextEditor,
    onClose: () => void,
  ) {
    const files = vscode.Uri.joinPath(context.extensionUri, "dist", "view");
    const options = { enableScripts: true, enableForms: false, localResourceRoots: [files] };
    this.document = editor.document;
    this.panel = window.createWebviewPanel("nimfasele.proofread", "", vscode.ViewColumn.Beside, options);
    this.panel.webview.html = page(this.panel.webview, files);

    const listeners = vscode.Disposable.from(
      this.panel.webview.onDidReceiveMessage((call: Call) => this.answer(call)),
      server.onDidChange((uri) => (!uri || uri === `${this.document.uri}`) && this.show()),
      workspace.onDidChangeConfiguration((event) => event.affectsConfiguration(SECTION) && this.show()),
      workspace.onDidCloseTextDocument((closed) => closed === this.document && this.show()),
      window.onDidChangeActiveTextEditor((active) => {
        if (active && server.client?.has(active.document)) this.take(active);
      }),
      window.onDidChangeTextEditorSelection(({ textEditor }) => this.follow(textEditor)),
      window.onDidChangeTextEditorVisibleRanges(({ textEditor }) => this.follow(textEditor)),
      // A document that was just opened is checked only after it became active.
      server.onDidChange((uri) => {
        const active = window.activeTextEditor;
        if (active && active.document !== this.document && uri === `${active.document.uri}`) this.take(active);
      }),
    );
    this.panel.onDidDispose(() => {
      listeners.dispose();
      onClose();
    });
  }

  get documentInFocus(): vscode.TextDocument | undefined {
    return this.panel.active ? this.document : undefined;
  }

  reveal(editor: vscode.TextEditor | undefined): void {
    if (editor) this.take(editor);
    this.panel.reveal();
  }

  private get editor(): vscode.TextEditor | undefined {
    return [window.activeTextEditor, ...window.visibleTextEditors].find((editor) => editor?.document === this.document);
  }

  private take(editor: vscode.TextEditor): void {
    this.document = editor.document;
    this.column = editor.viewColumn;
    this.show();
    this.follow(editor);
  }

  private show(): void {
    const { document } = this;
    const status = this.server.client?.statusOf(document);
    this.panel.title = say("proofread", path.basename(document.fileName));
    this.post({
      show: {
        uri: `${document.uri}`,
        lineCount: status?.checked ? document.lineCount : 0,
        notice: status ? (status.reason ?? "") : say("unread"),
        language: setting("language"),
        showPhrases: setting("showPhrases"),
        showHalfSpaces: setting("showHalfSpaces"),
      },
    });
  }

  private follow(editor: vscode.TextEditor | undefined): void {
    if (editor?.document !== this.document || !editor.visibleRanges.length) return;
    const { active } = editor.selection;
    const isOnScreen = editor.visibleRanges.some((range) => range.contains(active));
    this.post({ follow: { top: editor.visibleRanges[0].start.line, cursor: isOnScreen ? active.line : undefined } });
  }

  private async answer({ id, uri, method, args }: Call): Promise<void> {
    const isCurrent = method === "ready" || uri === `${this.document.uri}`;
    const handler = this.host[method] as (...args: unknown[]) => unknown;
    this.post({ id, answer: isCurrent ? await handler(...args) : undefined });
  }

  private post(message: ToPage): void {
    // An answer may come after the panel has closed.
    Promise.resolve()
      .then(() => this.panel.webview.postMessage(message))
      .catch(() => {});
  }

  private readonly host: Host = {
    ready: () => {
      this.show();
      this.follow(this.editor);
    },
    passage: async (first, end) => {
      const { document } = this;
      const range = { start: { line: first, character: 0 }, end: { line: end, character: 0 } };
      const passage = await this.server.client?.ask<Passage>("nimfasele/proofread", document, { range });
      const length = Math.min(end, document.lineCount) - first;
      return passage && { ...passage, lines: Array.from({ length }, (_, row) => document.lineAt(first + row).text) };
    },
    finding: async (where) => this.server.client?.ask("nimfasele/finding", this.document, where),
    summary: async () => this.server.client?.ask("nimfasele/summary", this.document),
    apply: async (action, version) => this.server.client?.perform(action, this.document, version),
    select: ({ start, end }) => {
      const { editor } = this;
      if (!editor) return;
      editor.selection = new vscode.Selection(start.line, start.character, end.line, end.character);
      editor.revealRange(editor.selection, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
    },
    scrollTo: (line) => this.editor?.revealRange(new vscode.Range(line, 0, line, 0), vscode.TextEditorRevealType.AtTop),
    run: async (command) => {
      if (command === "save") {
        await this.document.save();
      } else if (command === "undo" || command === "redo") {
        // These work only on the editor that has the focus.
        await window.showTextDocument(this.document, this.editor?.viewColumn ?? this.column);
        await commands.executeCommand(command);
        this.panel.reveal();
      } else {
        await commands.executeCommand(`nimfasele.${command}`, this.document.uri);
      }
    },
  };
}

/** The page loads nothing but the extension's own files, and can make no string into markup. */
function page(webview: vscode.Webview, files: vscode.Uri): string {
  const address = (name: string) => webview.asWebviewUri(vscode.Uri.joinPath(files, name));
  const own = ["script", "style", "font"].map((kind) => `${kind}-src ${webview.cspSource}`);
  const policy = [
    "default-src 'none'",
    ...own,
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
      <body><script src="${address("main.js")}"></script></body>
    </html>`;
}
