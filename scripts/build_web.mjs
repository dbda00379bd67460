// Bundles the studio and the Figma plug-in. Usage: build_web.mjs [ROOT], to write under another root.
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

const root = process.argv[2] ?? ".";
const common = { bundle: true, minify: true, logLevel: "warning" };

const studio = join(root, "services/wirelift/gateway/studio");
rmSync(studio, { recursive: true, force: true });
const { metafile } = await build({
  ...common,
  metafile: true,
  entryPoints: { studio: "services/studio/src/main.tsx", index: "services/studio/index.html" },
  outdir: studio,
  format: "esm",
  target: "es2022",
  external: ["/fonts/*"],
  assetNames: "[name]",
  loader: { ".html": "copy", ".jpg": "file", ".png": "file" },
});
const bundled = Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs));
const packageOf = (path) => path.match(/node_modules\/((?:@[^/]+\/)?[^/]+)/)?.[1] ?? [];
const libraries = [...new Set(bundled.flatMap(packageOf))].sort();
function licence(name) {
  const file = readdirSync(`node_modules/${name}`).find((own) => /^licen[cs]e/i.test(own));
  return readFileSync(`node_modules/${name}/${file}`, "utf8");
}
writeFileSync(
  join(studio, "LICENSES.txt"),
  libraries.map((name) => `${name}\n\n${licence(name)}`).join("\n\n"),
);

const plugin = join(root, "services/figma-plugin/dist");
await build({
  ...common,
  entryPoints: ["services/figma-plugin/sandbox/main.ts"],
  outfile: join(plugin, "sandbox.js"),
  target: "es2017",
});
// Figma takes a panel as one file.
const panel = await build({
  ...common,
  entryPoints: ["services/figma-plugin/panel/main.ts"],
  target: "es2020",
  write: false,
});
const page = readFileSync("services/figma-plugin/panel/index.html", "utf8");
const script = `<script>${panel.outputFiles[0].text}</script>`;
writeFileSync(
  join(plugin, "panel.html"),
  page.replace("<!-- script -->", () => script),
);
