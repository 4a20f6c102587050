/** What the editor's page and the extension say to each other. Each keeps to the order of sending. */

import type { CommandName, Options } from "../../../rtl-editor/host";
import type { Span } from "../../../rtl-editor/positions";
import type { Parcel } from "./link";

export type Call =
  { name: "request"; method: string; params: object } | { name: "undo" | "redo" | "save" | "toggleHalfSpaces" };

export type FromPage = { ready: true } | { change: Parcel; continues: boolean } | { id: number; call: Call };

export type ToPage =
  | { open: { uri: string; text: string }; options: Options; selection?: Span }
  | { change: Parcel }
  | { options: Options }
  | { checked: true }
  | { run: CommandName }
  | { id: number; answer: unknown };
