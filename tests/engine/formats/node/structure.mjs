// Prints what a format's own parser makes of a file: node structure.mjs FORMAT FILE
import { readFileSync } from "node:fs";

const [format, file] = process.argv.slice(2);
const source = readFileSync(file, "utf8");
const script = (loader) => async () => (await import("esbuild")).transformSync(source, { loader, charset: "utf8" }).code;
const parsers = {
  javascript: script("jsx"),
  typescript: script("ts"),
  tsx: script("tsx"),
  mdx: async () => (await import("@mdx-js/mdx")).createProcessor().parse(source),
  svelte: async () => (await import("svelte/compiler")).parse(source, { modern: true }),
  async vue() {
    const { descriptor, errors } = (await import("@vue/compiler-sfc")).parse(source);
    if (errors.length) throw errors[0];
    return [descriptor.template.ast, descriptor.scriptSetup, descriptor.styles, descriptor.customBlocks];
  },
  async arb() {
    const { parse } = await import("@formatjs/icu-messageformat-parser");
    return Object.entries(JSON.parse(source)).map(([key, value]) => [key, key.startsWith("@") ? value : parse(value)]);
  },
};
const places = new Set(["position", "loc", "start", "end", "range", "map"]);
console.log(JSON.stringify(await parsers[format](), (key, value) => (places.has(key) ? undefined : value)));
