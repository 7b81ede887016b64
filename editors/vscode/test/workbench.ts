// Runs the packaged extension in code-server, and drives it through a browser.

import assert from "node:assert/strict";
import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Browser, chromium, type FrameLocator, type Locator, type Page } from "playwright-core";

const timeoutMs = 40_000;

/** Keeps the workbench's own features from taking the focus or the network. */
const quietSettings = {
  "chat.disableAIFeatures": true,
  "editor.cursorBlinking": "solid",
  "editor.minimap.enabled": false,
  "extensions.ignoreRecommendations": true,
  "files.autoSave": "off",
  "git.enabled": false,
  "security.workspace.trust.banner": "never",
  "security.workspace.trust.startupPrompt": "never",
  "typescript.disableAutomaticTypeAcquisition": true,
  "workbench.reduceMotion": "on",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
};

const keys = [
  { key: "f6", command: "workbench.action.revertAndCloseActiveEditor" },
  { key: "f7", command: "notifications.clearAll" },
  // The palette is the slowest part of most tests.
  { key: "f8", command: "sextant.goal.resolve" },
  { key: "f9", command: "sextant.node.goTo" },
];

function required(name: string): string {
  const value = process.env[name];
  assert.ok(value, `${name} is not set; run the tests with "make vscode-test"`);
  return value;
}

/** Waits until a check passes, and fails with its last error. A check only looks: it never acts again. */
export async function eventually(check: () => Promise<void> | void): Promise<void> {
  const deadline = Date.now() + timeoutMs;
  for (;;) {
    try {
      await check();
      return;
    } catch (error) {
      if (Date.now() > deadline) {
        throw error;
      }
      await sleep(100);
    }
  }
}

/** Waits until the texts of some elements, one a line, match. */
export async function expectText(locator: Locator, pattern: RegExp): Promise<void> {
  await eventually(async () => {
    const texts = await locator.allInnerTexts();
    assert.match(texts.map((text) => text.replace(/\s+/g, " ").trim()).join("\n"), pattern);
  });
}

export class Workbench {
  readonly dir = mkdtempSync(join(tmpdir(), "sextant-vscode-"));
  page!: Page;
  private address = "";
  private server: ChildProcess | undefined;
  private browser: Browser | undefined;

  /** Opens a folder, which is not trusted, with the extension installed. */
  async start(folder: string, env: NodeJS.ProcessEnv = {}): Promise<void> {
    this.writeData("User/settings.json", quietSettings);
    this.writeData("User/keybindings.json", keys);
    this.setUserSettings({});
    this.address = await this.startServer(env);
    this.browser = await chromium.launch({
      executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
      args: ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
    });
    const context = await this.browser.newContext({
      viewport: { width: 1280, height: 800 },
      permissions: ["clipboard-read", "clipboard-write"],
    });
    context.setDefaultTimeout(timeoutMs);
    this.page = await context.newPage();
    await this.load({ folder });
  }

  /** Replaces the window with one on a folder, on a workspace file, or with `ew` on nothing. */
  async load(what: { folder: string } | { workspace: string } | { ew: "true" }): Promise<void> {
    const visit = async () => {
      await this.page.goto(`${this.address}/?${new URLSearchParams(what).toString().replaceAll("+", "%20")}`);
      await this.statusItem.waitFor({ timeout: 3 * timeoutMs });
    };
    await visit();
    // In a browser, VS Code starts from its cached copy of a workspace file, and reads the real one meanwhile.
    // If that read ends first, it only fills the cache, and the window has no folders. So the first visit is for the cache.
    if ("workspace" in what) {
      await visit();
    }
  }

  async stop(): Promise<void> {
    await this.browser?.close();
    if (this.server?.pid && this.server.exitCode === null) {
      const exited = once(this.server, "exit");
      process.kill(-this.server.pid, "SIGKILL"); // the group, which has the extension host and the servers
      await exited;
    }
    rmSync(this.dir, { recursive: true, force: true, maxRetries: 5 });
  }

  /** Replaces the user's settings for this machine, the only ones that code-server watches on disk. */
  setUserSettings(settings: object): void {
    this.writeData("Machine/settings.json", settings);
  }

  get statusItem(): Locator {
    return this.page.locator('[id="sextant.sextant.status"]');
  }

  get picker(): Locator {
    return this.page.locator(".quick-input-widget:visible");
  }

  get pickerRows(): Locator {
    return this.picker.locator(".monaco-list-row:visible");
  }

  get notifications(): Locator {
    return this.page.locator(".notification-toast");
  }

  get hover(): Locator {
    return this.page.locator(".monaco-hover:visible");
  }

  get tabs(): Locator {
    return this.page.locator(".tabs-container .tab");
  }

  /** The rows of the Problems panel. */
  get problems(): Locator {
    return this.page.locator(".markers-panel .monaco-list-row:visible");
  }

  get sidebar(): Locator {
    return this.page.locator(".sidebar");
  }

  /** The page of the map, which VS Code puts in a frame within a frame. */
  get picture(): FrameLocator {
    return this.page.frameLocator("iframe.webview").frameLocator("#active-frame");
  }

  viewRows(title: string): Locator {
    return this.page.locator(`.sidebar .monaco-list[aria-label*="${title}"] .monaco-list-row`);
  }

  /** A view that is revealed shows its rows before it takes the focus, which would close a picker opened in between. */
  async expectViewFocus(title: string): Promise<void> {
    await this.page.locator(`.sidebar .monaco-list[aria-label*="${title}"]:focus`).waitFor();
  }

  /** Clicks a button in the title of a side view. */
  async clickViewAction(view: string, action: string): Promise<void> {
    const { sidebar } = this;
    await sidebar.locator(`.monaco-list[aria-label*="${view}"]`).hover({ position: { x: 2, y: 2 } });
    const titles = sidebar.locator(`.composite.title, .pane-header[aria-label^="${view}"]`);
    await titles.locator(`.action-label[aria-label^="${action}"]:visible`).click();
  }

  get editorText(): Locator {
    return this.page.locator(".editor-group-container.active .editor-instance .view-lines").first();
  }

  lens(title: string): Locator {
    return this.page.locator(".codelens-decoration a:visible", { hasText: title }).first();
  }

  /** Runs a command from the palette. */
  async run(title: string): Promise<void> {
    await this.parkMouse();
    await this.page.keyboard.press("F1");
    await this.picker.locator("input").fill(`>${title}`);
    await this.chooseMatch(title);
  }

  /** Types into the picker or input box that has a title. */
  async type(title: string, text: string): Promise<void> {
    await this.picker.locator(".quick-input-title", { hasText: title }).waitFor();
    await this.picker.locator("input[type=text]").fill(text);
  }

  /** Waits until the input box holds some text. */
  async expectInput(text: string): Promise<void> {
    await eventually(async () => assert.equal(await this.picker.locator("input[type=text]").inputValue(), text));
  }

  /** Opens a file by its absolute path, and puts the cursor there. */
  async open(path: string, line = 1, column = 1): Promise<void> {
    const name = path.slice(path.lastIndexOf("/") + 1);
    await this.parkMouse();
    await this.page.keyboard.press("Control+P");
    await this.picker.locator("input").fill(`${path}:${line}:${column}`);
    await this.chooseMatch(name);
    await this.expectCursor(path, line);
  }

  /** Waits until a file, given by the end of its path, is active with the cursor on a line. */
  async expectCursor(path: string, line: number): Promise<void> {
    await this.page.locator(`.editor-group-container.active .monaco-editor[data-uri$="${encodeURI(path)}"]`).waitFor();
    await expectText(this.page.locator('[id="status.editor.selection"]'), new RegExp(`^Ln ${line},`));
  }

  /** Leaves no picker, notification or editor open, and no edit unsaved. */
  async reset(): Promise<void> {
    await this.page.keyboard.press("Escape");
    await this.picker.waitFor({ state: "hidden" });
    await this.parkMouse();
    await this.page.keyboard.press("F7");
    for (let open = await this.tabs.count(); open > 0; open = await this.tabs.count()) {
      await this.page.keyboard.press("F6");
      await this.tabs.nth(open - 1).waitFor({ state: "detached" });
    }
  }

  /** Clicks a row by its label, once the list is filtered: until then, rows move. */
  private async chooseMatch(text: string): Promise<void> {
    const whole = new RegExp(`^${text.replace(/\W/g, "\\$&")}$`);
    const label = this.page.locator(".label-name:has(.highlight)", { hasText: whole });
    await this.pickerRows.filter({ has: label }).first().click();
    await this.parkMouse();
  }

  /** A pointer that rests where a picker opens brings up a tooltip, which covers the rows for good. */
  private async parkMouse(): Promise<void> {
    await this.page.mouse.move(0, 0);
  }

  private writeData(name: string, content: object): void {
    const path = join(this.dir, "data", name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, JSON.stringify(content));
  }

  private async startServer(extraEnv: NodeJS.ProcessEnv): Promise<string> {
    const program = required("CODE_SERVER");
    const env = {
      ...process.env,
      ...extraEnv,
      EXTENSIONS_GALLERY: "{}",
      // code-server runs the first Node on PATH, and its extension host needs the one beside it.
      PATH: [dirname(program), process.env.PATH].join(delimiter),
      SEXTANT_CACHE_DIR: join(this.dir, "cache"),
      XDG_CONFIG_HOME: join(this.dir, "config"),
      XDG_DATA_HOME: join(this.dir, "share"),
    };
    const folders = ["--user-data-dir", join(this.dir, "data"), "--extensions-dir", join(this.dir, "extensions")];
    // The build has put the test's language model there. A folder is an installed extension as it is.
    cpSync("out/provider", join(this.dir, "extensions/sextant.test-model-0.0.0"), { recursive: true });
    execFileSync(program, [...folders, "--install-extension", required("VSIX")], { env, stdio: "pipe" });

    const flags = "--bind-addr 127.0.0.1:0 --auth none --disable-telemetry --disable-update-check --disable-proxy";
    const server = spawn(program, [...folders, ...flags.split(" ")], { env, detached: true });
    this.server = server;
    let log = "";
    return new Promise((resolve, reject) => {
      const read = (chunk: Buffer) => {
        log += chunk.toString();
        const address = /http:\/\/127\.0\.0\.1:\d+(?=\/)/.exec(log);
        if (address) {
          resolve(address[0]);
        }
      };
      server.stdout.on("data", read);
      server.stderr.on("data", read);
      server.on("exit", () => reject(new Error(`code-server exited:\n${log}`)));
    });
  }
}
