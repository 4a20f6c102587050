// Prints what a format's own parser makes of a file: node structure.mjs FORMAT FILE
import { readFileSync } from "node:fs";

const [format, file] = process.argv.slice(2);
const source = readFileSync(file, "utf8");
const parsers = {
  mdx: async () => (await import("@mdx-js/mdx")).createProcessor().parse(source),
  async arb() {
    const { parse } = await import("@formatjs/icu-messageformat-parser");
    return Object.entries(JSON.parse(source)).map(([key, value]) => [key, key.startsWith("@") ? value : parse(value)]);
  },
};
const places = new Set(["position", "loc", "start", "end", "range", "map"]);
console.log(JSON.stringify(await parsers[format](), (key, value) => (places.has(key) ? undefined : value)));
