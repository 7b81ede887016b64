import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { it } from "node:test";
import {
  accept,
  clipboard,
  code,
  copy,
  escape,
  insert,
  keepGoal,
  oauthGoal,
  open,
  press,
  shop,
  showInView,
  typeGoal,
} from "./shop";
import { eventually, expectText } from "./workbench";

export function goalTests(): void {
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

  it("leaves another tab where it was, once its file has been previewed", async () => {
    await open("boxes.py", 300);
    const firstLine = () =>
      code.page
        .locator(".editor-instance .line-numbers")
        .allInnerTexts()
        .then((lines) => Math.min(...lines.map(Number)));
    await expectText(code.page.locator(".active-line-number"), /^300$/);
    const top = await firstLine();
    await open("billing/payouts.py", 7);
    await typeGoal("Box3.stack");
    await code.page.locator('.monaco-editor[data-uri$="boxes.py"]').waitFor();
    await eventually(async () => assert.ok((await firstLine()) < 50));
    await escape();
    await code.expectCursor("billing/payouts.py", 7);
    await code.tabs.filter({ hasText: "boxes.py" }).click();
    await code.expectCursor("boxes.py", 300);
    await eventually(async () => assert.ok(Math.abs((await firstLine()) - top) <= 1));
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
}
