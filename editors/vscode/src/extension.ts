/** Starts the server when Persian first appears, and ties the editor's events and commands to it. */

import * as vscode from "vscode";
import { DidChangeConfigurationNotification, type TextEdit } from "vscode-languageclient/node";
import { Client, PERSIAN, SELECTOR } from "./client";
import { Decorations, HALF_SPACE } from "./decorations";
import { findServer } from "./executable";
import { SECTION, serverSettings, toggle } from "./settings";
import { Status } from "./status";
import { fixOnType } from "./typing";

let client: Client | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const { window, workspace, commands, languages } = vscode;
  const output = window.createOutputChannel("Nimfasele", { log: true });
  const decorations = new Decorations();
  const status = new Status();
  let starts = 0;

  function show(editors = window.visibleTextEditors): void {
    status.update(client, starts > 0);
    editors.forEach((editor) => void decorations.paint(editor, client));
  }

  async function restart(): Promise<void> {
    const thisStart = ++starts;
    await deactivate();
    show();
    const command = await findServer(context);
    // An offer to install may have waited for its answer while a later start went ahead.
    if (!command || thisStart !== starts) return;
    client = new Client(command, output);
    client.onDidChangeState(() => show());
    await client.start();
  }

  function startFor(document: vscode.TextDocument, text: () => string): void {
    if (!starts && languages.match(SELECTOR, document) && PERSIAN.test(text())) void restart();
  }

  async function fixAll(): Promise<void> {
    const editor = window.activeTextEditor;
    if (!editor || !client?.checks(editor.document)) return;
    const options = { tabSize: 4, insertSpaces: true };
    await client.apply(editor, await client.ask<TextEdit[]>("formatting", editor.document, { options }));
  }

  function onSettings(event: vscode.ConfigurationChangeEvent): void {
    if (starts && event.affectsConfiguration(`${SECTION}.serverPath`)) {
      void restart();
    } else if (event.affectsConfiguration(SECTION)) {
      const settings = { [SECTION]: serverSettings() };
      if (client?.isRunning()) void client.sendNotification(DidChangeConfigurationNotification.type, { settings });
      show();
    }
  }

  context.subscriptions.push(
    output,
    decorations,
    status,
    commands.registerCommand("nimfasele.fixAll", fixAll),
    commands.registerCommand("nimfasele.restart", restart),
    commands.registerCommand("nimfasele.togglePhrases", () => toggle("showPhrases")),
    commands.registerCommand("nimfasele.toggleHalfSpaces", () => toggle("showHalfSpaces")),
    commands.registerCommand("nimfasele.insertHalfSpace", () => commands.executeCommand("type", { text: HALF_SPACE })),
    workspace.onDidChangeConfiguration(onSettings),
    workspace.onDidOpenTextDocument((document) => startFor(document, () => document.getText())),
    workspace.onDidChangeTextDocument((event) => {
      startFor(event.document, () => event.contentChanges.map((change) => change.text).join());
      if (client) void fixOnType(client, event);
    }),
    // The server publishes after every change of text or settings, which is also when phrases may differ.
    languages.onDidChangeDiagnostics(({ uris }) => {
      show(window.visibleTextEditors.filter(({ document }) => uris.some((uri) => `${uri}` === `${document.uri}`)));
    }),
    window.onDidChangeVisibleTextEditors(() => show()),
    window.onDidChangeActiveTextEditor(() => show([])),
    window.onDidChangeTextEditorVisibleRanges(({ textEditor }) => show([textEditor])),
  );
  workspace.textDocuments.forEach((document) => startFor(document, () => document.getText()));
}

export async function deactivate(): Promise<void> {
  const stopping = client;
  client = undefined;
  // A client that failed to start refuses to stop.
  await stopping?.dispose().catch(() => {});
}
