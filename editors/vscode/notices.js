// Writes the licences of the extension and of the packages that are bundled into it.

const { execSync } = require("node:child_process");
const fs = require("node:fs");
const { join } = require("node:path");

const listed = execSync("npm ls --omit=dev --all --parseable", { encoding: "utf8" });
const [, ...folders] = listed.trim().split(/\r?\n/);
const notices = folders.map((folder) => {
  const read = (file) => fs.readFileSync(join(folder, file), "utf8");
  const { name, version } = JSON.parse(read("package.json"));
  const files = fs.readdirSync(folder).filter((file) => /^(licen[cs]e|thirdparty)/i.test(file));
  if (!files.length) throw new Error(`${name} has no licence file`);
  return [`${name} ${version}`, ...files.map(read)].join("\n\n");
});
const own = fs.readFileSync("../../LICENSE", "utf8");
fs.writeFileSync("LICENSE.txt", [own, ...notices].join(`\n\n${"=".repeat(78)}\n`));
