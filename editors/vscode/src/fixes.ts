/** The commands that mend many findings at once. They are asked for by hand, so they make even a fix that was undone. */

import * as vscode from "vscode";
import type { CodeAction, TextEdit } from "vscode-languageclient";
import { bulkFix, editsOf, FORMATTING } from "../../rtl-editor/protocol";
import type { Client } from "./client";
import type { Target } from "./focus";
import { say, withoutLinks } from "./messages";

export const FIX_COMMANDS = ["fixAll", "fixSelection", "cleanUp"] as const;
type Name = (typeof FIX_COMMANDS)[number];

/** If the fix cannot run or has nothing to do, the user is told so. */
export async function fix(name: Name, client: Client | undefined, target: Target): Promise<void> {
  if (!client?.has(target.document)) return void vscode.window.showInformationMessage(say("unread"));
  const { reason, selectable } = client.statusOf(target.document) ?? {};
  if (reason && !(name === "fixSelection" && selectable))
    return void vscode.window.showInformationMessage(withoutLinks(reason));
  const edits = await editsFor(name, client, target);
  if (edits?.length === 0) vscode.window.setStatusBarMessage(say("nothingToFix"), 5000);
  await client.edit(target.document, edits);
}

async function editsFor(name: Name, client: Client, { document, selection }: Target): Promise<TextEdit[] | undefined> {
  if (name === "fixSelection") {
    const params = { range: client.code2ProtocolConverter.asRange(selection), options: FORMATTING };
    return client.ask<TextEdit[]>("textDocument/rangeFormatting", document, params);
  }
  const actions = await client.ask<CodeAction[]>("textDocument/codeAction", document, bulkFix(name));
  return actions && editsOf(actions[0], `${document.uri}`);
}
