// Joins each page into one file.
//   node bundle.mjs batch                  prints the page of a batch, with a place for its data
//   node bundle.mjs solver LIBRARY.wasm    prints the page with the solver

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

import { buildSync } from "esbuild";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const read = (path) => readFileSync(here(path), "utf8");

function bundle(entry, define = {}) {
  const { outputFiles } = buildSync({
    entryPoints: [here(entry)],
    bundle: true,
    minify: true,
    lineLimit: 400,
    write: false,
    format: "esm",
    target: ["chrome108", "firefox113", "safari16.4"],
    define,
  });
  return outputFiles[0].text;
}

const [page, library] = process.argv.slice(2);
const preactLicence = `Preact\n\n${read("node_modules/preact/LICENSE")}`;
const parts =
  page === "batch"
    ? {
        style: bundle("view/style.css"),
        script: `/* ${preactLicence}*/\n${bundle("view/main.tsx")}`,
        data: "{{data}}",
      }
    : {
        style: bundle("app/style.css"),
        script: bundle("app/main.tsx", {
          WORKER: JSON.stringify(bundle("app/worker.ts")),
          NOTICES: JSON.stringify(`${read("../../docs/notices.txt")}\n${preactLicence}`),
        }),
        data: gzipSync(readFileSync(library), { level: 9 }).toString("base64"),
      };
process.stdout.write(read("page.html").replace(/{{(\w+)}}/g, (_, name) => parts[name]));
