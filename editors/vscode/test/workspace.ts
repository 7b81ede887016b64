import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { it } from "node:test";
import { accept, code, escape, expectFiles, keepGoal, oauthGoal, open, press, shop, typeGoal } from "./shop";
import { expectText } from "./workbench";

export function workspaceTests(): void {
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

    // VS Code asks one provider for a call hierarchy, and only TypeScript's knows which postage is called.
    await open("web/basket.ts", 12, 5);
    await press("Shift+Alt+H");
    await expectText(code.sidebar.locator(".monaco-list-row"), /^postage.*\ncheckout\.ts/);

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
    writeFileSync(join(depot, "books.py"), "def ledger_balance(): pass\n");
    writeFileSync(join(depot, "later.py"), "# TODO: round the ledger balance to whole cents\n");
    writeFileSync(join(depot, ".sextant.toml"), "[resolve]\nmax_fiels = 3\n");
    const workspace = join(code.dir, "both.code-workspace");
    const settings = { "sextant.files.exclude": ["**/drone.py"] };
    writeFileSync(workspace, JSON.stringify({ folders: [{ path: shop }, { path: depot }], settings }));
    await code.load({ workspace });

    await code.statusItem.locator(".codicon-warning").click();
    await expectText(code.pickerRows.first(), /depot\/\.sextant\.toml is not applied.*max_fiels/);
    await accept();
    await code.expectCursor("depot/.sextant.toml", 2);
    await expectFiles("dispatch a courier", /^courier\.py ?\d\.\d\d · depot\/ship/);
    await code.run("Sextant: Go to Node (choose)");
    await code.type("Go to Node (choose)", "launch_drone");
    await expectText(code.pickerRows, /^Nothing is named "launch_drone"/);
    await code.type("Go to Node (choose)", "dispatch_courier");
    await expectText(code.pickerRows, /^dispatch_courier ?depot\/ship\/courier\.py:2/);
    await code.type("Go to Node (choose)", "depot/ship/courier.py:2");
    await accept();
    await code.expectCursor("ship/courier.py", 2);

    await code.open(join(depot, "later.py"));
    await code.lens("Resolve files for this goal").click();
    await expectText(code.pickerRows.first(), /^books\.py ?\d\.\d\d · depot/);
    await escape();

    rmSync(join(depot, ".sextant.toml"));
    await code.statusItem.locator(".codicon-compass").waitFor();
  });

  it("says when no folder is open", async () => {
    await code.load({ ew: "true" });
    await expectFiles(oauthGoal, /^No project folder is open/);
  });
}
