import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { appendFileSync, cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import type { Server } from "node:http";
import { join } from "node:path";
import { after, afterEach, before, describe, it } from "node:test";
import { startHub } from "./hub";
import "./lines.test";
import { expectText, Workbench } from "./workbench";

const oauthGoal = "Reject an expired OAuth token";

describe("the packaged extension", () => {
  const code = new Workbench();
  const shop = join(code.dir, "my shop");
  const trace = join(code.dir, "workspace program ran");
  const open = (path: string, line?: number, column?: number) => code.open(join(shop, path), line, column);
  const press = (key: string) => code.page.keyboard.press(key);
  const insert = (text: string) => code.page.keyboard.insertText(text);
  const clipboard = () => code.page.evaluate<string>("navigator.clipboard.readText()");
  const copy = (text: string) => code.page.evaluate(`navigator.clipboard.writeText(${JSON.stringify(text)})`);
  let hub: Server | undefined;

  async function typeGoal(goal: string): Promise<void> {
    await press("F8");
    await code.type("Resolve Files for Goal", goal);
  }

  /** An open picker follows the index and the settings, so the goal is typed once. */
  async function expectFiles(goal: string, rows: RegExp): Promise<void> {
    await typeGoal(goal);
    await expectText(code.pickerRows, rows);
    await escape();
  }

  /** The preview shows the choice early, so only the picker's closing tells that it has been opened. */
  async function accept(): Promise<void> {
    await press("Enter");
    await code.picker.waitFor({ state: "hidden" });
  }

  async function escape(): Promise<void> {
    await press("Escape");
    await code.picker.waitFor({ state: "hidden" });
  }

  async function showInView(): Promise<void> {
    await code.picker.getByRole("button", { name: "Show in Side View" }).click();
    await code.picker.waitFor({ state: "hidden" });
    await code.expectViewFocus("Goal");
  }

  async function keepGoal(goal: string): Promise<void> {
    await typeGoal(goal);
    await showInView();
  }

  async function showDependencies(name: string): Promise<void> {
    await code.run("Sextant: Show Dependencies and Dependents");
    await code.type("Show Dependencies and Dependents", name);
    await accept();
    await code.expectViewFocus("Dependencies");
  }

  before(async () => {
    cpSync("../testdata/shop", shop, { recursive: true });
    execFileSync("git", ["init", "--quiet", shop]);
    writeFileSync(join(shop, "firmware.py"), Buffer.from([0, 1, 2, 0]));
    writeFileSync(join(shop, "$(zap) *parcel* #1.py"), "def weigh_parcel():\n    pass\n");
    const crates = Array.from({ length: 230 }, (_, n) => `class Box${n}:\n    def stack(self): pass\n`);
    writeFileSync(join(shop, "boxes.py"), crates.join(""));
    appendFileSync(join(shop, "web/checkout.ts"), 'export const wrong: number = "one";\n');
    const program = join(code.dir, "program.sh");
    writeFileSync(program, `#!/bin/sh\ntouch "${trace}"\n`, { mode: 0o755 });
    mkdirSync(join(shop, ".vscode"));
    writeFileSync(join(shop, ".vscode/settings.json"), JSON.stringify({ "sextant.server.path": program }));

    const { server, address } = await startHub(["reimbursement", "refund"]);
    hub = server;
    await code.start(shop, { HF_ENDPOINT: address, NO_PROXY: "127.0.0.1" });
  });

  afterEach(() => code.reset());

  after(async () => {
    hub?.close();
    await code.stop();
  });

  it("works in an untrusted workspace, which cannot name the program", async () => {
    await expectText(code.page.locator(".statusbar"), /Restricted Mode/);
    await code.statusItem.click();
    await expectText(code.pickerRows, /\d+ files indexed.*python[^]*firmware\.py.*binary/);
    assert.equal(existsSync(trace), false);
  });

  it("ranks as the goal is typed, previews the file and opens the best function", async () => {
    await code.run("Sextant: Resolve Files for Goal");
    await code.type("Resolve Files for Goal", "ledger balance");
    await expectText(code.pickerRows.first(), /^ledger\.py/);
    await code.type("Resolve Files for Goal", oauthGoal);
    await expectText(code.pickerRows.first(), /^oauth\.py ?\d\.\d\d · auth · validate_token.*keyword match/);
    await code.expectCursor("auth/oauth.py", 12);
    await accept();
    await code.expectCursor("auth/oauth.py", 12);
    await expectText(code.tabs, /^oauth\.py$/);
  });

  it("keeps the goal in the side view, with the scores in a tooltip", async () => {
    await typeGoal(oauthGoal);
    await accept(); // before the answer has come
    await code.expectCursor("auth/oauth.py", 12);
    await code.reset();
    await code.run("Sextant: Focus on Goal View");
    const rows = code.viewRows("Goal");
    await expectText(rows, /^Reject an expired OAuth token.*\noauth\.py.*\nvalidate_token/);
    await rows.nth(1).hover();
    await expectText(code.hover, /Semantic \d\.\d\d.*Structural.*Recency.*Type relevance.*Confidence/);
    await rows.nth(2).click();
    await code.expectCursor("auth/oauth.py", 12);
  });

  it("sets the runners-up apart, in the picker and in the side view", async () => {
    await typeGoal(oauthGoal);
    await expectText(code.pickerRows, /^oauth\.py(?!.*runners-up).*\n[^]*routes\.py ?0\.\d\d/);
    await expectText(code.pickerRows.filter({ has: code.page.locator(".codicon-circle-small") }).first(), /runners-up/);
    await accept();
    await code.run("Sextant: Focus on Goal View");
    await expectText(code.viewRows("Goal"), /\noauth\.py[^]*\nRunners-up ?\d files?\n[^]*routes\.py ?0\.\d\d/);
  });

  it("puts the editor and the focus back when the picker is cancelled", async () => {
    await open("billing/payouts.py", 7);
    await typeGoal(oauthGoal);
    await code.expectCursor("auth/oauth.py", 12);
    await escape();
    await code.page.keyboard.type("#!");
    await expectText(code.editorText, /#! def refund/);
    await code.expectCursor("billing/payouts.py", 7);
    await expectText(code.tabs, /^payouts\.py$/);
  });

  it("opens a row where its function has gone, by typing or on disk", async () => {
    await press("Control+Shift+E"); // so that the view is drawn as it is revealed
    await keepGoal(oauthGoal);
    const rows = code.viewRows("Goal");
    await expectText(rows, /^Reject an expired OAuth token.*\noauth\.py.*\nvalidate_token[^]*\nRunners-up.*\n\S+ ?0\./);
    assert.doesNotMatch((await rows.allInnerTexts()).join(), /0\.00/);
    const file = join(shop, "auth/oauth.py");
    const text = readFileSync(file, "utf8");
    writeFileSync(file, `# One\n# Two\n${text}`);
    try {
      await open("auth/oauth.py");
      await expectText(code.editorText, /# One/);
      await insert("\n".repeat(30));
      await code.expectCursor("auth/oauth.py", 31);
      await rows.nth(2).click();
      await code.expectCursor("auth/oauth.py", 44);
    } finally {
      writeFileSync(file, text);
    }
  });

  it("puts a method's name before its class", async () => {
    await keepGoal("PayoutService.refund should round the amount");
    await expectText(code.viewRows("Goal"), /\nrefund ?\d\.\d\d · PayoutService/);
  });

  it("makes way for the palette", async () => {
    await open("billing/payouts.py", 7);
    await typeGoal(oauthGoal);
    await code.expectCursor("auth/oauth.py", 12);
    await press("F1");
    await expectText(code.tabs, /^payouts\.py$/);
    assert.equal(await code.picker.locator("input").inputValue(), ">");
  });

  it("resolves a selection, and finds it again once it has moved", async () => {
    await open("api/routes.py", 10, 9);
    await press("Shift+End");
    await code.run("Sextant: Resolve Files for Goal from Selection");
    await expectText(code.pickerRows.first(), /^ledger\.py/);
    await showInView();
    const rows = code.viewRows("Goal");
    await expectText(rows, /^round the ledger balance to whole cents.*\nledger\.py/);
    await open("api/routes.py");
    await insert("\n".repeat(9));
    await rows.first().click(); // folds it, until the new rows come
    await expectText(rows, /^round the ledger.*(\nR|$)/);
    await code.clickViewAction("Goal", "Refresh");
    await expectText(rows, /^round the ledger balance to whole cents.*\nledger\.py/);
  });

  it("resolves the clipboard", async () => {
    await copy('Login fails\n\nTraceback:\n  File "/srv/auth/oauth.py", line 15, in validate_token\nPermissionError');
    await code.run("Sextant: Resolve Files for Goal from Clipboard");
    await expectText(code.picker, /^Login fails/);
    await expectText(code.pickerRows.first(), /^oauth\.py/);
  });

  it("shows markup in a file name as text, and says when nothing matches", async () => {
    await typeGoal("zyzzyva quux");
    await expectText(code.pickerRows, /^No.*match/i);
    await code.type("Resolve Files for Goal", "weigh the parcel");
    await expectText(code.pickerRows.first(), /^\$\(zap\) \*parcel\* #1\.py/);
    await accept();
    await expectText(code.page.locator(".view-lines"), /weigh_parcel/);
  });

  it("runs the lens on a TODO", async () => {
    await open("api/routes.py");
    await code.lens("Resolve files for this goal").click();
    await expectText(code.pickerRows.first(), /^ledger\.py/);
    await accept();
    await code.expectCursor("billing/ledger.py", 8);
  });

  it("refreshes a TODO that has moved, and one that is rewritten", async () => {
    await open("api/routes.py");
    await code.lens("Resolve files for this goal").click();
    await showInView();
    await open("api/routes.py");
    await insert("\n".repeat(9));
    await open("api/routes.py", 19, 9);
    await press("Shift+End");
    await insert("sum the basket prices");
    await code.clickViewAction("Goal", "Refresh");
    const rows = code.viewRows("Goal");
    await expectText(rows, /^sum the basket prices.*\nbasket\.ts/);
    await code.clickViewAction("Goal", "Copy Context");
    await expectText(code.notifications, /Copied/);
    assert.match(await clipboard(), /^# Context for `sum the basket prices`/);
  });

  it("runs a lens on the text that was typed just before", async () => {
    await open("api/routes.py", 10, 9);
    await press("Shift+End");
    await code.lens("Resolve files for this goal").hover();
    await insert("sum the basket prices");
    await code.page.mouse.down();
    await code.page.mouse.up();
    await expectText(code.picker, /^sum the basket prices/);
    await expectText(code.pickerRows.first(), /^basket\.ts/);
  });

  it("shows the files when hovering over a TODO", async () => {
    await open("api/routes.py", 10, 22);
    await code.run("Show or Focus Hover");
    await expectText(code.hover, /billing\/ledger\.py.*semantic|semantic.*billing\/ledger\.py/i);
    await code.hover.locator("a", { hasText: "ledger.py" }).first().click();
    await code.expectCursor("billing/ledger.py", 8);
  });

  it("resolves a plan from its lens and from the palette", async () => {
    await open("PLAN.md");
    await code.lens("Resolve this plan").click();
    await expectText(code.viewRows("Goal"), /^Reject an expired.*\noauth\.py[^]*\nRound the ledger[^]*\nledger\.py/);
    await code.reset();
    await code.run("Sextant: Resolve Plan");
    await code.type("Resolve Plan", "Sum the basket prices, then record a ledger entry");
    await accept();
    await expectText(code.viewRows("Goal"), /^Sum the basket.*\nbasket\.ts[^]*\n[Rr]ecord a ledger.*\nledger\.py/);
  });

  it("keeps a plan when a picker is cancelled, and refreshes it as it is edited", async () => {
    await open("PLAN.md", 5);
    await code.run("Sextant: Resolve Plan");
    const rows = code.viewRows("Goal");
    await expectText(rows, /^Reject an expired OAuth token sooner/);
    await code.expectViewFocus("Goal");
    await expectFiles("weigh the parcel", /parcel/);
    await open("PLAN.md", 3);
    await expectText(rows, /^Reject an expired OAuth token sooner/);
    await insert("- [ ] Sum the basket prices\n");
    await code.clickViewAction("Goal", "Refresh");
    await expectText(rows, /^Sum the basket prices.*\nbasket\.ts[^]*\nReject an expired/);
  });

  it("asks for a plan when the open file is none", async () => {
    for (const [name, text] of Object.entries({ "LICENSE.txt": "1. Definitions.\n", "rates.json": '{"euro": 1}' })) {
      writeFileSync(join(shop, name), text);
      await open(name);
      await code.run("Sextant: Resolve Plan");
      await expectText(code.picker, /^Resolve Plan.*Type the steps/);
      await escape();
    }
  });

  it("copies the context for a goal", async () => {
    await code.run("Sextant: Copy Context for Goal");
    await code.type("Copy Context for Goal", oauthGoal);
    await accept();
    await expectText(code.notifications, /Copied [\d,]+ tokens/);
    assert.match(await clipboard(), /auth\/oauth\.py[^]*def validate_token\(token\):/);
  });

  it("goes to the source rather than the test: by name, by lens and by definition", async () => {
    await code.run("Sextant: Go to Node (prefer source)");
    await code.type("Go to Node (prefer source)", "PayoutService");
    await accept();
    await code.expectCursor("billing/payouts.py", 4);

    await open("tests/test_payouts.py");
    await code.lens("Go to node (prefer source): PayoutService").click();
    await code.expectCursor("billing/payouts.py", 4);

    await open("PLAN.md", 6, 24);
    await press("F12");
    await code.expectCursor("billing/payouts.py", 4);
  });

  it("lets the user choose a node, source first", async () => {
    await open("PLAN.md", 6, 24);
    await code.run("Sextant: Go to Node (choose)");
    await expectText(code.pickerRows, /^PayoutService ?billing\/payouts\.py:4\nPayoutService ?api\/tests.* · test/);
    // The rows show before the first is made active, which would undo a key pressed in between.
    await code.expectCursor("billing/payouts.py", 4);
    await press("ArrowDown");
    await expectText(code.picker.locator(".monaco-list-row.focused"), /api\/tests/);
    await accept();
    await code.expectCursor("api/tests/fakes.py", 1);
  });

  it("says how many nodes it leaves out", async () => {
    await code.run("Sextant: Go to Node (choose)");
    await code.type("Go to Node (choose)", "stack");
    await code.expectCursor("boxes.py", 2);
    await press("ArrowUp"); // round to the end of the list
    await expectText(code.pickerRows.last(), /^30 more results/);
  });

  it("shows dependencies and dependents, which stay unfolded", async () => {
    await showDependencies("billing/ledger.py");
    const rows = code.viewRows("Dependencies");
    await expectText(rows, /^Dependencies ?none\nDependents ?1\npayouts\.py/);
    await rows.nth(2).locator(".monaco-tl-twistie").click();
    await expectText(rows, /payouts\.py.*\nroutes\.py/);
    assert.equal(await rows.nth(3).getAttribute("aria-expanded"), null, "a leaf has an arrow");

    // An edit above the use draws its row again.
    await open("billing/payouts.py");
    await insert("\n\n");
    await expectText(rows, /payouts\.py:3.*\nroutes\.py/);
  });

  it("opens a dependent at its use, and lists possible uses", async () => {
    writeFileSync(join(shop, "hooks.yml"), "# Hooks\non_login: validate_token\n");
    try {
      await expectFiles("on_login hooks", /hooks\.yml/);
      await showDependencies("validate_token");
      const rows = code.viewRows("Dependencies");
      await expectText(rows, /LEEWAY_SECONDS.*used\nDependents ?1\npost_refund ?routes\.py:6 · caller\nPossible uses ?1/);
      await rows.filter({ hasText: "post_refund" }).click();
      await code.expectCursor("api/routes.py", 6);
    } finally {
      rmSync(join(shop, "hooks.yml"));
    }
  });

  it("finds references where no other extension does", async () => {
    await open("auth/oauth.py", 5, 3);
    await code.run("Go to References");
    await code.expectCursor("auth/oauth.py", 14);
  });

  it("lists the callers of a function that is renamed and not saved as broken", async () => {
    const git = (...args: string[]) => execFileSync("git", ["-C", shop, ...args]);
    git("add", "auth", "api");
    git("-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "--quiet", "-m", "Start");
    await open("auth/oauth.py", 12, 5);
    await code.page.keyboard.insertText("re");
    await code.run("Sextant: Show Impact of Change");
    const rows = code.viewRows("Impact");
    await expectText(rows, /^Broken ?2\n.*\npost_refund ?routes\.py:6 · calls `validate_token`, which was renamed/);
    await rows.filter({ hasText: "post_refund" }).first().click();
    await code.expectCursor("api/routes.py", 6);
  });

  it("sees an unsaved edit", async () => {
    await open("billing/ledger.py", 11);
    await code.page.keyboard.insertText("def shred_invoices(): pass");
    await open("PLAN.md");
    await typeGoal("shred the invoices");
    await expectText(code.pickerRows.first(), /^ledger\.py.*shred_invoices/);
  });

  it("adds no second definition, reference or symbol to TypeScript's, and fills its gaps", async () => {
    // Sextant knows no types, so it would offer both postage methods, and VS Code would peek instead of jump.
    await open("web/checkout.ts", 4, 68);
    await code.page.locator(".squiggly-error").first().waitFor(); // TypeScript's server has read the project
    await press("F12");
    await code.expectCursor("web/basket.ts", 12);

    await open("web/basket.ts", 1, 20);
    await press("Shift+F12");
    await expectText(code.page.locator(".peekview-title"), /References \(3\)/);
    await press("Escape");

    // Only Sextant knows the Python function, and only TypeScript's server writes "()".
    writeFileSync(join(shop, "totals.py"), "def basketTotalInCents(): pass\n");
    await expectFiles("basketTotalInCents", /totals\.py/);
    await press("F1");
    await code.picker.locator("input").fill("#basketTotal");
    await expectText(code.pickerRows.locator(".label-name:visible"), /^basketTotal\(\)\nbasketTotalInCents$/);
    await escape();
    rmSync(join(shop, "totals.py"));

    await open("web/checkout.ts", 3, 28);
    await press("F12");
    await code.expectCursor("billing/payouts.py", 4);
  });

  it("applies .sextant.toml unless the user has set the key, marks a best effort, and blames a small budget", async () => {
    writeFileSync(join(shop, ".sextant.toml"), "[resolve]\nmin_confidence = 1\n");
    try {
      await expectFiles("ledger cents", /^ledger\.py.*best effort/);
      await keepGoal("ledger cents");
      await code.viewRows("Goal").nth(1).locator(".codicon-question").waitFor();
      code.setUserSettings({ "sextant.resolve.min_confidence": 0, "sextant.context.budget": 20 });
      await expectFiles("ledger cents", /^ledger\.py(?!.*best effort)/);
      await code.clickViewAction("Goal", "Copy Context");
      await expectText(code.notifications, /Nothing was copied\. Nothing fits in a budget of 20 tokens/);
    } finally {
      rmSync(join(shop, ".sextant.toml"));
      code.setUserSettings({});
    }
  });

  it("reindexes", async () => {
    await code.run("Sextant: Reindex");
    await expectText(code.notifications, /indexed \d+ files/);
  });

  it("downloads a model, and then matches by meaning", async () => {
    await expectFiles("reimbursement", /^No.*match/i);
    await code.run("Sextant: Download Model");
    await expectText(code.notifications, /now uses/);
    await expectFiles("reimbursement", /^(payouts|routes)\.py/);
  });

  it("says what to do about a missing binary, and recovers", async () => {
    code.setUserSettings({ "sextant.server.path": join(code.dir, "absent") });
    await expectText(code.notifications, /Cannot run.*absent.*sextant\.server\.path/);
    await code.notifications.getByRole("button", { name: "Open Settings" }).waitFor();
    await code.statusItem.locator(".codicon-error").waitFor();
    code.setUserSettings({});
    await code.statusItem.locator(".codicon-compass").waitFor();
    await expectFiles(oauthGoal, /^oauth\.py/);
  });

  it("registers its MCP server", async () => {
    code.setUserSettings({ "chat.disableAIFeatures": false }); // which hide the list
    try {
      await code.page.locator('[id="chat.statusBarEntry"]').waitFor();
      await code.run("MCP: List Servers");
      await expectText(code.pickerRows, /^Sextant ?Stopped/m);
    } finally {
      code.setUserSettings({});
    }
  });

  it("looks in every folder, and starts with a bad .sextant.toml", async () => {
    const depot = join(code.dir, "depot");
    mkdirSync(join(depot, "ship"), { recursive: true });
    writeFileSync(join(depot, "ship/courier.py"), '# Couriers.\ndef dispatch_courier():\n    """Call a courier."""\n');
    writeFileSync(join(depot, "ship/drone.py"), "def launch_drone(): pass\n");
    writeFileSync(join(depot, ".sextant.toml"), "[resolve]\nmax_fiels = 3\n");
    const workspace = join(code.dir, "both.code-workspace");
    const settings = { "sextant.files.exclude": ["**/drone.py"] };
    writeFileSync(workspace, JSON.stringify({ folders: [{ path: shop }, { path: depot }], settings }));
    await code.load({ workspace });

    await code.statusItem.locator(".codicon-warning").click();
    await expectText(code.pickerRows.first(), /depot\/\.sextant\.toml is not applied.*max_fiels/);
    await escape();
    await expectFiles("dispatch a courier", /^courier\.py ?\d\.\d\d · depot\/ship/);
    await code.run("Sextant: Go to Node (choose)");
    await code.type("Go to Node (choose)", "launch_drone");
    await expectText(code.pickerRows, /^Nothing is named "launch_drone"/);
    await code.type("Go to Node (choose)", "dispatch_courier");
    await expectText(code.pickerRows, /^dispatch_courier ?depot\/ship\/courier\.py:2/);
    await accept();
    await code.expectCursor("ship/courier.py", 2);

    rmSync(join(depot, ".sextant.toml"));
    await code.statusItem.locator(".codicon-compass").waitFor();
  });

  it("says when no folder is open", async () => {
    await code.load({ ew: "true" });
    await expectFiles(oauthGoal, /^No project folder is open/);
  });
});
