/** What the page and the command say to each other. The other side is server/nimfasele_browser/session.py. */

export type Language = "en" | "fa";
/** How to write: as the file is, a Word file with revisions, or a text file in another encoding. */
export type Manner = "" | "revisions" | "utf-8";

export interface Preferences {
  /** Empty for the browser's. */
  language: Language | "";
  strict: boolean;
  fixOnType: boolean;
  showPhrases: boolean;
  showHalfSpaces: boolean;
}

export type Problem = Record<Language, string> & { kind: "conflict" | "encoding" | "other" };

/** What a Word file has besides its text. */
export interface Review {
  /** For each stand-in in the text, what the document shows there. */
  standsFor: string[];
  parts: { name: string; line: number }[];
  alwaysTracks: boolean;
}

export interface Opened {
  type: "opened";
  /** Goes with each change, so that none is applied to a later text. */
  opening: number;
  /** The same in every run on one file. */
  key: string;
  name: string;
  hasFile: boolean;
  isBlank: boolean;
  uri: string;
  text: string;
  /** A digest of the bytes that the text came from. */
  original: string;
  review: Review | null;
  isUnsaved: boolean;
  isRestored: boolean;
  /** In seconds since 1970. */
  editedAt: number;
  unreadable: Problem | null;
  preferences: Preferences;
  correctsAfter: string[];
}

export type FromCommand =
  | Opened
  | { type: "checked" | "taken" }
  | { type: "saved"; changes: number; original: string }
  | { type: "status"; changes: number; isUnsaved: boolean }
  | { type: "note"; text: string }
  | { type: "problem"; activity: "reading" | "saving" | "drafting"; problem: Problem };

export type FromPage =
  | { type: "hello"; name: string; language: Language; isReturning: boolean }
  | { type: "change"; opening: number; contentChanges: object[] }
  | { type: "request"; id: number; method: string; params: object }
  | { type: "configure"; preferences: Partial<Preferences> }
  | { type: "save"; text: string; manner: Manner }
  | { type: "copied"; text: string }
  | { type: "discard" | "lookAtDisk" };
