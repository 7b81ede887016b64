import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import type { Server } from "node:http";
import { join } from "node:path";
import { after, afterEach, before, describe, it } from "node:test";
import { startHub } from "./hub";
import { clickUntil, eventually, expectText, Workbench } from "./workbench";

const oauthGoal = "Reject an expired OAuth token";

describe("the packaged extension", () => {
  const code = new Workbench();
  const shop = join(code.dir, "my shop");
  const trace = join(code.dir, "workspace program ran");
  const open = (path: string, line?: number, column?: number) => code.open(join(shop, path), line, column);
  const press = (key: string) => code.page.keyboard.press(key);
  const clipboard = () => code.page.evaluate<string>("navigator.clipboard.readText()");
  const copy = (text: string) => code.page.evaluate(`navigator.clipboard.writeText(${JSON.stringify(text)})`);
  let hub: Server | undefined;

  async function typeGoal(goal: string): Promise<void> {
    await code.run("Sextant: Resolve Files for Goal");
    await code.type("Resolve Files for Goal", goal);
  }

  /** Asks again until settings that were written to disk have reached the server. */
  async function expectFiles(goal: string, rows: RegExp): Promise<void> {
    await typeGoal(goal);
    let attempt = 0;
    await eventually(async () => {
      const shown = (await code.pickerRows.allInnerTexts()).map((text) => text.replace(/\s+/g, " ")).join("\n");
      if (!rows.test(shown) && ++attempt % 10 === 0) {
        await code.type("Resolve Files for Goal", goal + " ".repeat(attempt / 10));
      }
      assert.match(shown, rows);
    });
    await press("Escape");
  }

  before(async () => {
    cpSync("../testdata/shop", shop, { recursive: true });
    execFileSync("git", ["init", "--quiet", shop]);
    writeFileSync(join(shop, "firmware.py"), Buffer.from([0, 1, 2, 0]));
    writeFileSync(join(shop, "$(zap) *parcel* #1.py"), "def weigh_parcel():\n    pass\n");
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
    await typeGoal("ledger balance");
    await expectText(code.pickerRows.first(), /^ledger\.py/);
    await code.type("Resolve Files for Goal", oauthGoal);
    await expectText(code.pickerRows.first(), /^oauth\.py ?\d\.\d\d · auth · validate_token.*keyword match/);
    await code.expectCursor("auth/oauth.py", 12);
    await press("Enter");
    await code.picker.waitFor({ state: "hidden" });
    await code.expectCursor("auth/oauth.py", 12);
    await expectText(code.tabs, /^oauth\.py$/);
  });

  it("keeps the goal in the side view, with the scores in a tooltip", async () => {
    await typeGoal(oauthGoal);
    await press("Enter"); // before the answer has come
    await code.expectCursor("auth/oauth.py", 12);
    await code.reset();
    await code.page.locator('.activitybar [aria-label^="Sextant"]').first().click();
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
    await press("Enter");
    await code.picker.waitFor({ state: "hidden" });
    await code.run("Sextant: Focus on Goal View");
    await expectText(code.viewRows("Goal"), /\noauth\.py[^]*\nRunners-up ?\d files?\n[^]*routes\.py ?0\.\d\d/);
  });

  it("puts the editor back when the picker is cancelled", async () => {
    await open("billing/payouts.py", 7);
    await typeGoal(oauthGoal);
    await code.expectCursor("auth/oauth.py", 12);
    await press("Escape");
    await code.expectCursor("billing/payouts.py", 7);
    await expectText(code.tabs, /^payouts\.py$/);
  });

  it("makes way for the palette", async () => {
    await open("billing/payouts.py", 7);
    await typeGoal(oauthGoal);
    await code.expectCursor("auth/oauth.py", 12);
    await press("F1");
    await expectText(code.tabs, /^payouts\.py$/);
    assert.equal(await code.picker.locator("input").inputValue(), ">");
  });

  it("resolves a selection", async () => {
    await open("api/routes.py", 10, 9);
    await press("Shift+End");
    await code.run("Sextant: Resolve Files for Goal from Selection");
    await expectText(code.pickerRows.first(), /^ledger\.py/);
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
    await press("Enter");
    await expectText(code.page.locator(".view-lines"), /weigh_parcel/);
  });

  it("runs the lens on a TODO", async () => {
    await open("api/routes.py");
    await clickUntil(code.lens("Resolve files for this goal"), code.picker);
    await expectText(code.pickerRows.first(), /^ledger\.py/);
    await press("Enter");
    await code.expectCursor("billing/ledger.py", 8);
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
    await press("Enter");
    await expectText(code.viewRows("Goal"), /^Sum the basket.*\nbasket\.ts[^]*\n[Rr]ecord a ledger.*\nledger\.py/);
  });

  it("copies the context for a goal", async () => {
    await code.run("Sextant: Copy Context for Goal");
    await code.type("Copy Context for Goal", oauthGoal);
    await press("Enter");
    await expectText(code.notifications, /Copied [\d,]+ tokens/);
    assert.match(await clipboard(), /auth\/oauth\.py[^]*def validate_token\(token\):/);
  });

  it("goes to the source rather than the test: by name, by lens and by definition", async () => {
    await code.run("Sextant: Go to Node (prefer source)");
    await code.type("Go to Node (prefer source)", "PayoutService");
    await press("Enter");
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
    await press("Enter");
    await code.picker.waitFor({ state: "hidden" });
    await code.expectCursor("api/tests/fakes.py", 1);
  });

  it("shows dependencies and dependents, and unfolds them", async () => {
    await code.run("Sextant: Show Dependencies and Dependents");
    await code.type("Show Dependencies and Dependents", "billing/ledger.py");
    await press("Enter");
    const rows = code.viewRows("Dependencies");
    await expectText(rows, /^Dependencies ?none\nDependents ?1\npayouts\.py/);
    await clickUntil(rows.nth(2).locator(".monaco-tl-twistie"), rows.nth(3));
    await expectText(rows, /payouts\.py.*\nroutes\.py/);
  });

  it("opens a dependent at its use, and lists possible uses", async () => {
    writeFileSync(join(shop, "hooks.yml"), "# Hooks\non_login: validate_token\n");
    try {
      await expectFiles("on_login hooks", /hooks\.yml/);
      await code.run("Sextant: Show Dependencies and Dependents");
      await code.type("Show Dependencies and Dependents", "validate_token");
      await press("Enter");
      const rows = code.viewRows("Dependencies");
      await expectText(rows, /LEEWAY_SECONDS.*used\nDependents ?1\npost_refund ?api\/routes\.py:6 · caller\nPossible uses ?1/);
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
    await expectText(rows, /^Broken ?2\n.*\npost_refund ?api\/routes\.py:6 · calls `validate_token`, which was renamed/);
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

  it("adds no second definition to TypeScript's, and fills its gaps", async () => {
    // Sextant knows no types, so it would offer both postage methods, and VS Code would peek instead of jump.
    await open("web/checkout.ts", 4, 68);
    await eventually(async () => {
      await code.run("Show or Focus Hover");
      await code.hover.getByText("kilos").waitFor({ timeout: 2000 }); // so TypeScript has the answer too
    });
    await press("Escape");
    await press("F12");
    await code.expectCursor("web/basket.ts", 12);
    await open("web/checkout.ts", 3, 28);
    await press("F12");
    await code.expectCursor("billing/payouts.py", 4);
  });

  it("applies .sextant.toml unless the user has set the key, and marks a best effort", async () => {
    writeFileSync(join(shop, ".sextant.toml"), "[resolve]\nmin_confidence = 1\n");
    try {
      await expectFiles("ledger cents", /^ledger\.py.*best effort/);
      await code.viewRows("Goal").nth(1).locator(".codicon-question").waitFor();
      code.setUserSettings({ "sextant.resolve.min_confidence": 0 });
      await expectFiles("ledger cents", /^ledger\.py(?!.*best effort)/);
    } finally {
      rmSync(join(shop, ".sextant.toml"));
      code.setUserSettings({});
    }
  });

  it("registers its MCP server", async () => {
    await code.run("MCP: List Servers");
    await expectText(code.pickerRows.filter({ hasText: "Sextant" }).last(), /Sextant/);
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
});
