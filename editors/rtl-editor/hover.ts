/** Shows what the server says of the words under the pointer. */

import type { Extension } from "@codemirror/state";
import { hoverTooltip } from "@codemirror/view";
import type { MarkupContent, Range } from "vscode-languageserver-types";
import { element } from "./elements";
import { positionOf, spanOf } from "./positions";
import type { Server } from "./server";

/** Long enough that a pointer which only passes over the text opens nothing. */
const DELAY_MS = 800;

export function hover(server: Server): Extension {
  return hoverTooltip(
    async ({ state: { doc } }, offset) => {
      const position = positionOf(doc, offset);
      const found = await server.ask<{ contents: MarkupContent; range: Range } | null>("textDocument/hover", {
        position,
      });
      if (!found) return null;
      const { from, to } = spanOf(doc, found.range);
      return {
        pos: from,
        end: to,
        above: true,
        create: () => ({ dom: element("div", "hover", found.contents.value) }),
      };
    },
    { hoverTime: DELAY_MS, hideOnChange: true },
  );
}
