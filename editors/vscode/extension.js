// Starts `matrixc lsp`. Everything but comment toggling and a few colours is the server's work.

const { execFile } = require("node:child_process");
const { homedir } = require("node:os");
const path = require("node:path");
const { promisify } = require("node:util");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

const SETTING = "matrixc.path";
const DOCUMENTS = ["matrixc-sheet", "matrixc-cards"].flatMap((language) =>
  ["file", "untitled"].map((scheme) => ({ language, scheme })),
);

let client;
let changing = Promise.resolve();

function activate(context) {
  context.subscriptions.push(
    vscode.commands.registerCommand("matrixc.restart", restart),
    vscode.workspace.onDidGrantWorkspaceTrust(restart),
    vscode.workspace.onDidChangeConfiguration((event) => {
      if (event.affectsConfiguration(SETTING)) restart();
    }),
  );
  return restart();
}

function deactivate() {
  return changing.then(stop);
}

// One at a time, so that two quick changes of the setting cannot leave two servers running.
function restart() {
  changing = changing.then(stop).then(start);
  return changing;
}

async function start() {
  // A folder's own settings can name any program.
  if (!vscode.workspace.isTrusted) return;
  const command = program();
  try {
    await promisify(execFile)(command, ["--version"], { timeout: 60_000 });
    const server = { command, args: ["lsp"] };
    client = new LanguageClient("matrixc", "matrixc", server, { documentSelector: DOCUMENTS });
    await client.start();
  } catch (error) {
    explain(command, error);
  }
}

async function stop() {
  const running = client;
  client = undefined;
  // A server that has already died cannot be told to stop.
  await running?.dispose().catch(() => {});
}

function program() {
  // Windows' "Copy as path" adds quotes.
  const typed = vscode.workspace.getConfiguration().get(SETTING, "").trim().replace(/^"|"$/g, "");
  if (!/[\\/]/.test(typed)) return typed || "matrixc";
  const folder = vscode.workspace.workspaceFolders?.[0].uri.fsPath ?? homedir();
  return path.resolve(folder, typed.replace(/^~(?=[\\/])/, homedir));
}

async function explain(command, error) {
  const problem =
    error.code === "ENOENT"
      ? `The program "${command}" was not found`
      : `"${command}" did not start (${error.message.trim().split("\n").at(-1)})`;
  const choice = await vscode.window.showErrorMessage(
    `${problem}, so sheets and cards are not being checked. ` +
      `Install matrixc, or put its full path in the setting "${SETTING}".`,
    "Open the setting",
    "Try again",
  );
  if (choice === "Try again") restart();
  else if (choice) vscode.commands.executeCommand("workbench.action.openSettings", SETTING);
}

module.exports = { activate, deactivate };
