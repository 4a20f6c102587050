/** Keeps in the browser what is typed while the command cannot be reached, for the next tab on the same file. */

export interface Stored {
  text: string;
  /** As in `Opened`. */
  original: string;
  editedAt: number;
}

/** False if the browser has no room for it. */
export function store(key: string, text: string, original: string): boolean {
  try {
    localStorage.setItem(key, JSON.stringify({ text, original, editedAt: Date.now() / 1000 } satisfies Stored));
    return true;
  } catch {
    return false;
  }
}

export function stored(key: string): Stored | undefined {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "");
  } catch {
    return undefined;
  }
}

export function forget(key: string): void {
  if (stored(key)) localStorage.removeItem(key);
}
