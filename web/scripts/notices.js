// Prints the third-party notices of a build: each package with its licence, and then each
// distinct text once. `--site` adds the site's npm packages.
//
// Usage: node notices.js [--site] TARGET CRATE…

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parseArgs } from "node:util";

const WEB = join(import.meta.dirname, "..");
const LICENCE_NAME = /^(licen|copying|copyright|notice|unlicense)/i;
const RULE = "=".repeat(80);

const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));
const cargo = (...words) =>
  execFileSync("cargo", [...words, "--locked"], { cwd: WEB, encoding: "utf8", maxBuffer: 1 << 28 });

/** The other projects' crates that are linked into `crates`. */
function linkedCrates(target, crates) {
  const tree = cargo(
    "tree",
    `--target=${target}`,
    "--edges=normal,no-proc-macro",
    "--prefix=none",
    ...crates.map((name) => `--package=${name}`),
  );
  const linked = new Set(tree.split(/\r?\n/).map((line) => line.split(" ", 2).join(" ")));
  const metadata = cargo("metadata", "--format-version=1", `--filter-platform=${target}`);
  return JSON.parse(metadata)
    .packages.filter(({ source, name, version }) => source && linked.has(`${name} v${version}`))
    .map((crate) => ({
      name: `${crate.name} ${crate.version}`,
      licence: crate.license,
      credits: [...crate.authors, crate.repository],
      folder: dirname(crate.manifest_path),
    }));
}

/** The npm packages that the site needs at run time. */
function bundledPackages() {
  return Object.entries(readJson(join(WEB, "package-lock.json")).packages)
    .filter(([path, { dev }]) => path && !dev)
    .map(([path]) => {
      const folder = join(WEB, path);
      const { name, version, license, homepage } = readJson(join(folder, "package.json"));
      return { name: `${name} ${version}`, licence: license, credits: [homepage], folder };
    });
}

/** The licence files in a package's top two levels, with those of its fonts. */
function licenceFiles(folder) {
  const list = (...parts) =>
    readdirSync(join(folder, ...parts), { withFileTypes: true }).flatMap((entry) => {
      if (entry.isFile()) return [[...parts, entry.name]];
      return entry.isDirectory() && parts.length === 0 ? list(entry.name) : [];
    });
  const isLicence = (parts) =>
    parts.some((part) => LICENCE_NAME.test(part)) || /^fonts\/.*\.txt$/.test(parts.join("/"));
  return list()
    .filter((parts) => isLicence(parts) && !parts.at(-1).endsWith(".rs"))
    .map((parts) => join(folder, ...parts))
    .sort();
}

function notices(subject, packages) {
  const lines = [
    `${subject} contains these packages, and the fonts that come with them.`,
    "It also contains Rust's standard library, under MIT OR Apache-2.0, and SQLite, which is in",
    "the public domain. Where a package ships no text, its licence's standard one applies.",
    "",
  ];
  const usersOfText = new Map();
  for (const { name, licence, credits, folder } of packages) {
    const files = licenceFiles(folder);
    const remark = files.length === 0 ? " (it ships no text)" : "";
    lines.push(`${name}: ${licence}; ${credits.filter(Boolean).join(", ")}${remark}`);
    for (const file of files) {
      const text = readFileSync(file, "utf8").replaceAll("\r\n", "\n").trim();
      usersOfText.set(text, [...(usersOfText.get(text) ?? []), name]);
    }
  }
  for (const [text, users] of usersOfText) lines.push("", RULE, users.join(", "), RULE, text);
  return lines.join("\n");
}

const { values, positionals } = parseArgs({
  options: { site: { type: "boolean" } },
  allowPositionals: true,
});
const [target, ...crates] = positionals;
const linked = linkedCrates(target, crates);
console.log(
  values.site
    ? notices("Starboard's site", [...bundledPackages(), ...linked])
    : notices("Starboard", linked),
);
