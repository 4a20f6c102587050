import * as vscode from "vscode";

export const SECTION = "nimfasele";

export function setting<T>(key: string): T {
  return vscode.workspace.getConfiguration(SECTION).get(key) as T;
}

/** Changes the value where it is set, since a workspace's value would hide a change to the user's. */
export async function toggle(key: string): Promise<void> {
  const configuration = vscode.workspace.getConfiguration(SECTION);
  const isUsers = configuration.inspect(key)?.workspaceValue === undefined;
  await configuration.update(key, !setting<boolean>(key), isUsers);
}

/** The settings under the names that the server and nimfasele.toml use. */
export function serverSettings(): object {
  return {
    style: setting("style"),
    language: setting("language"),
    rules: setting("rules"),
    accepted: setting("accepted"),
    preferred: setting("preferred"),
    replace: setting("replace"),
    ezafe_links: setting("ezafeLinks"),
    latin_digits: setting("latinDigits"),
    shortest_phrase: setting("shortestPhrase"),
    phrase_confidence: setting("phraseConfidence"),
    fix_on_type: setting("fixOnType"),
    prose_only: true,
  };
}
