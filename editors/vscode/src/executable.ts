/** Finds programs, and the server among them. */

import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";
import * as vscode from "vscode";
import type { Installer } from "./installer";
import { say } from "./messages";
import { setting } from "./settings";

export const SERVER = "nimfasele-ls";
export const EXE = process.platform === "win32" ? ".exe" : "";

export async function findServer(installer: Installer): Promise<string | undefined> {
  // VS Code withholds an untrusted workspace's value of this setting.
  const chosen = setting<string>("serverPath");
  if (!chosen) return onPath(SERVER) ?? installer.provide();
  const found = resolve(chosen);
  if (!found) void vscode.window.showErrorMessage(say("badPath", chosen));
  return found;
}

function resolve(chosen: string): string | undefined {
  if (path.basename(chosen) === chosen) return onPath(chosen);
  const workspace = vscode.workspace.isTrusted ? vscode.workspace.workspaceFolders?.[0]?.uri.fsPath : undefined;
  return [path.resolve(workspace ?? os.homedir(), chosen.replace(/^~(?=[\\/])/, os.homedir()))].find(isExecutable);
}

export function onPath(name: string): string | undefined {
  const folders = (process.env.PATH ?? "").split(path.delimiter).filter((folder) => path.isAbsolute(folder));
  return folders.map((folder) => path.join(folder, name.endsWith(EXE) ? name : name + EXE)).find(isExecutable);
}

export function isExecutable(file: string): boolean {
  try {
    fs.accessSync(file, fs.constants.X_OK);
    // The Microsoft Store's Python is an alias, which `stat` cannot follow.
    return !fs.lstatSync(file).isDirectory();
  } catch {
    return false;
  }
}
