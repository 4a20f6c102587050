/** Starts the server when Persian first appears, and ties the editor's events and commands to it. */

import * as vscode from "vscode";
import { DidChangeConfigurationNotification } from "vscode-languageclient/node";
import { HALF_SPACE } from "../../rtl-editor/protocol";
import { bringsPersian, PERSIAN, SELECTOR } from "./client";
import { Decorations } from "./decorations";
import { fix, FIX_COMMANDS } from "./fixes";
import { focusedText } from "./focus";
import { RightToLeftEditors } from "./rtl/provider";
import { Server } from "./server";
import { SECTION, serverSettings, toggle } from "./settings";
import { StatusItem } from "./status";
import { fixOnType } from "./typing";

let server: Server;

export function activate(context: vscode.ExtensionContext): void {
  const { window, workspace, commands, languages } = vscode;
  server = new Server(context);
  const decorations = new Decorations();
  const status = new StatusItem(server);
  const rightToLeft = new RightToLeftEditors(context, server, () => show([]));

  function show(editors = window.visibleTextEditors): void {
    const document = window.activeTextEditor?.document;
    status.update(document ?? rightToLeft.active?.document);
    editors.forEach((editor) => void decorations.paint(editor, server.client));
  }

  function onChecked(uri?: string): void {
    show(window.visibleTextEditors.filter(({ document }) => !uri || uri === `${document.uri}`));
    const checked = workspace.textDocuments.filter((document) => server.client?.statusOf(document)?.checked);
    void commands.executeCommand(
      "setContext",
      "nimfasele.checkedPaths",
      checked.map((document) => document.fileName),
    );
  }

  function startFor(document: vscode.TextDocument, hasPersian = () => PERSIAN.test(document.getText())): void {
    if (!server.isWanted && languages.match(SELECTOR, document) && hasPersian()) void server.restart();
  }

  /** Buttons name their document. The palette and keys do not. */
  async function targetOf(uri: unknown) {
    const named = workspace.textDocuments.find((document) => `${document.uri}` === `${uri}`);
    if (!named) return focusedText();
    return window.visibleTextEditors.find(({ document }) => document === named) ?? { document: named };
  }

  function onSettings(event: vscode.ConfigurationChangeEvent): void {
    if (server.isWanted && event.affectsConfiguration(`${SECTION}.serverPath`)) {
      void server.restart();
    } else if (event.affectsConfiguration(SECTION)) {
      const settings = { [SECTION]: serverSettings() };
      if (server.client?.isRunning())
        void server.client.sendNotification(DidChangeConfigurationNotification.type, { settings });
      show();
    }
  }

  context.subscriptions.push(
    decorations,
    status,
    ...FIX_COMMANDS.map((name) =>
      commands.registerCommand(`nimfasele.${name}`, async (uri) => {
        const [target, pane] = [await targetOf(uri), rightToLeft.active];
        if (pane && (!target || target.document === pane.document)) pane.post({ run: name });
        else if (target) await fix(name, server.client, target);
      }),
    ),
    commands.registerCommand("nimfasele.proofread", (uri) => rightToLeft.open(uri)),
    commands.registerCommand("nimfasele.openAsText", () => rightToLeft.openAsText()),
    commands.registerCommand("nimfasele.restart", () => server.restart()),
    commands.registerCommand("nimfasele.togglePhrases", () => toggle("showPhrases")),
    commands.registerCommand("nimfasele.toggleHalfSpaces", () => toggle("showHalfSpaces")),
    commands.registerCommand("nimfasele.insertHalfSpace", () =>
      rightToLeft.active
        ? rightToLeft.active.post({ run: "insertHalfSpace" })
        : commands.executeCommand("type", { text: HALF_SPACE }),
    ),
    server.onDidChange(onChecked),
    workspace.onDidChangeConfiguration(onSettings),
    workspace.onDidOpenTextDocument((document) => startFor(document)),
    workspace.onDidChangeTextDocument((event) => {
      startFor(event.document, () => bringsPersian(event));
      if (server.client) void fixOnType(server.client, event);
    }),
    window.onDidChangeVisibleTextEditors(() => show()),
    window.onDidChangeActiveTextEditor(() => show([])),
    window.tabGroups.onDidChangeTabGroups(() => show([])),
    window.onDidChangeTextEditorVisibleRanges(({ textEditor }) => show([textEditor])),
  );
  workspace.textDocuments.forEach((document) => startFor(document));
}

export function deactivate(): Promise<void> {
  return server.stop();
}
