/** The commands that mend many findings at once. */

import * as vscode from "vscode";
import type { CodeAction, TextEdit } from "vscode-languageclient";
import type { Client } from "./client";
import type { Target } from "./focus";
import { say, withoutLinks } from "./messages";

export const FORMATTING = { tabSize: 4, insertSpaces: true };

const FIXES = {
  async fixAll(client: Client, { document }: Target) {
    await client.edit(
      document,
      await client.ask<TextEdit[]>("textDocument/formatting", document, { options: FORMATTING }),
    );
  },
  async fixSelection(client: Client, { document, selection }: Target) {
    const params = { range: client.code2ProtocolConverter.asRange(selection), options: FORMATTING };
    await client.edit(document, await client.ask<TextEdit[]>("textDocument/rangeFormatting", document, params));
  },
  async cleanUp(client: Client, { document }: Target) {
    const version = document.version;
    const range = client.code2ProtocolConverter.asRange(new vscode.Range(0, 0, 0, 0));
    const context = { only: ["source.cleanUp.nimfasele"], diagnostics: [] };
    const actions = await client.ask<CodeAction[]>("textDocument/codeAction", document, { range, context });
    if (actions?.length) await client.perform(actions[0], document, version);
  },
};

export const FIX_COMMANDS = Object.keys(FIXES) as (keyof typeof FIXES)[];

/** If the fix cannot run, the user is told why. */
export async function fix(name: keyof typeof FIXES, client: Client | undefined, target: Target): Promise<void> {
  const reason = client?.has(target.document) ? client.statusOf(target.document)?.reason : say("unread");
  if (reason) void vscode.window.showInformationMessage(withoutLinks(reason));
  else if (client) await FIXES[name](client, target);
}
