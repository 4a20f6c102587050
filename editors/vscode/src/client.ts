/** The language client. It tells the server only of documents that hold Persian. */

import * as os from "node:os";
import * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";
import { activationEvents } from "../package.json";
import { serverSettings } from "./settings";

const FIX_ALL = "source.fixAll.nimfasele";
export const PERSIAN = /[\u0621-\u06cc]/;
export const SELECTOR = activationEvents.flatMap((event) =>
  ["file", "untitled", "vscode-scm", "vscode-notebook-cell"].map((scheme) => ({ scheme, language: event.split(":")[1] })),
);

const LEFT_OUT = new Set([
  // Token colours put Persian words in the wrong order, so decorations.ts paints backgrounds instead.
  "textDocument/semanticTokens",
  // With push, a document that gains its first Persian word needs no special care.
  "textDocument/diagnostic",
  // A second formatter would stop format-on-save in Markdown and HTML until the user chose one.
  "textDocument/formatting",
  "textDocument/rangeFormatting",
  // typing.ts asks for this, so that it does not depend on editor.formatOnType.
  "textDocument/onTypeFormatting",
]);

export class Client extends lsp.LanguageClient {
  private readonly shared: Set<string>;

  constructor(command: string, outputChannel: vscode.LogOutputChannel) {
    const shared = new Set<string>();
    const share = async (document: vscode.TextDocument) => {
      shared.add(document.uri.toString());
      const params = this.code2ProtocolConverter.asOpenTextDocumentParams(document);
      await this.sendNotification(lsp.DidOpenTextDocumentNotification.type, params);
    };
    const middleware: lsp.Middleware = {
      didOpen: async (document) => {
        if (PERSIAN.test(document.getText())) await share(document);
      },
      didChange: async (event, next) => {
        if (shared.has(event.document.uri.toString())) await next(event);
        else if (event.contentChanges.some((change) => PERSIAN.test(change.text))) await share(event.document);
      },
      didClose: async (document, next) => {
        if (shared.delete(document.uri.toString())) await next(document);
      },
      provideHover: (document, at, token, next) => (this.checks(document) ? next(document, at, token) : null),
      provideCodeActions: async (document, range, context, token, next) => {
        const actions = this.checks(document) ? await next(document, range, context, token) : null;
        return actions && !context.only ? withFixAllInMenu(actions) : actions;
      },
      workspace: { configuration: () => [serverSettings()] },
    };
    super(
      "nimfasele",
      "Nimfasele",
      { command, options: { cwd: os.homedir() } },
      { documentSelector: SELECTOR, initializationOptions: serverSettings, outputChannel, middleware },
    );
    this.shared = shared;
  }

  checks(document: vscode.TextDocument): boolean {
    return this.isRunning() && this.shared.has(document.uri.toString());
  }

  /** The answer, or undefined if the document changed before it came. */
  async ask<T>(method: string, document: vscode.TextDocument, params: object): Promise<T | undefined> {
    const version = document.version;
    const textDocument = this.code2ProtocolConverter.asTextDocumentIdentifier(document);
    try {
      const answer = await this.sendRequest<T>(`textDocument/${method}`, { textDocument, ...params });
      return document.version === version ? answer : undefined;
    } catch (error) {
      if (!(error instanceof lsp.ResponseError && error.code === lsp.LSPErrorCodes.ContentModified)) {
        this.error(`${method} failed`, error, false);
      }
      return undefined;
    }
  }

  /** Applies the edits as one step of undo. */
  async apply(editor: vscode.TextEditor, edits: lsp.TextEdit[] | undefined): Promise<void> {
    if (!edits?.length) return;
    await editor.edit((builder) => {
      for (const edit of edits) builder.replace(this.protocol2CodeConverter.asRange(edit.range), edit.newText);
    });
  }

  override registerFeature(feature: lsp.StaticFeature | lsp.DynamicFeature<unknown>): void {
    if (!("registrationType" in feature && LEFT_OUT.has(feature.registrationType.method))) super.registerFeature(feature);
  }
}

/** VS Code's quick-fix menu hides source actions. */
function withFixAllInMenu(actions: (vscode.Command | vscode.CodeAction)[]): (vscode.Command | vscode.CodeAction)[] {
  const fixAll = actions.find((action) => "kind" in action && action.kind?.value === FIX_ALL);
  if (fixAll && actions.length > 1) (fixAll as vscode.CodeAction).kind = vscode.CodeActionKind.QuickFix;
  return actions;
}
