import assert from "node:assert/strict";
import { it } from "node:test";
import type { Locator } from "playwright-core";
import { oracle } from "./oracle";
import { accept, code, oauthGoal, showInView, typeGoal } from "./shop";
import { expectText } from "./workbench";

const askTitle = "Ask a Language Model for a Second Opinion";

async function clickIn(row: Locator, action: string): Promise<void> {
  await row.hover();
  await row.locator(`.action-label[aria-label="${action}"]`).click();
}

function choosing(path: string, reason: string): string {
  return JSON.stringify({ files: [{ path, reason }] });
}

export function steeringTests(): void {
  it("steers in the picker and in the view, shows what is in force, and undoes it", async () => {
    await typeGoal(oauthGoal);
    await expectText(code.pickerRows, /^oauth\.py/);
    await clickIn(code.pickerRows.first(), "Not this");
    await expectText(code.pickerRows, /^routes\.py[^]*\nNot oauth\.py ?auth ?in force/);
    await clickIn(code.pickerRows.filter({ hasText: "Not oauth.py" }), "Undo");
    await expectText(code.pickerRows, /^oauth\.py(?![^]*in force)/);
    await clickIn(code.pickerRows.first(), "Not this");
    await expectText(code.pickerRows, /^routes\.py/);
    await showInView();

    const rows = code.viewRows("Goal");
    await clickIn(rows.filter({ hasText: /^routes\.py/ }), "More like this");
    await expectText(rows, /\nIn force ?2\nNot oauth\.py.*\nLike routes\.py/);
    await clickIn(rows.filter({ hasText: /^Not oauth/ }), "Undo");
    await expectText(rows, /^(?=[^]*\noauth\.py)[^]*\nIn force ?1\nLike routes\.py/);
    await code.clickViewAction("Goal", "Undo Last Steering");
    await expectText(rows, /^Reject.*\noauth\.py(?![^]*In force)/);
  });

  it("asks VS Code's model only when told to, and keeps the selection", async () => {
    // The workspace's settings have asked for second opinions all along.
    await typeGoal("");
    // A button that came only with the answer could take a click that was meant for its neighbour.
    await expectText(code.pickerRows, /^$/);
    await code.picker.getByRole("button", { name: askTitle }).waitFor();
    await code.type("Resolve Files for Goal", oauthGoal);
    await code.expectCursor("auth/oauth.py", 12);
    assert.equal(oracle.requests.length, 0);
    await code.picker.getByRole("button", { name: askTitle }).click();
    const { prompt, response } = await oracle.next();
    assert.match(prompt, /Reject an expired OAuth token[^]*auth\/oauth\.py.*validate_token/);
    assert.doesNotMatch(prompt, /PermissionError/);
    await expectText(code.pickerRows, /^oauth\.py[^]*Asking Oracle/);

    response.end(choosing("api/routes.py", "$(zap) **Takes** it"));
    await expectText(code.pickerRows, /^routes\.py.*Chosen by Oracle: \$\(zap\) \*\*Takes\*\* it.*\noauth\.py/);
    await expectText(code.picker.locator(".monaco-list-row.focused"), /^oauth\.py/);
    await code.picker.locator("input[type=text]").focus();
    await accept();
    await code.expectCursor("auth/oauth.py", 12);
  });

  it("follows with a second opinion if the user has set that, and survives a bad one", async () => {
    try {
      // The second setting shows when the first has been read.
      await typeGoal(oauthGoal);
      await expectText(code.pickerRows, /^oauth\.py.*\n.*runners-up/);
      code.setUserSettings({ "sextant.second_opinion.automatic": true, "sextant.resolve.min_confidence": 0 });
      await expectText(code.pickerRows, /^oauth\.py(?![^]*runners-up)/);
      await code.type("Resolve Files for Goal", "ledger balance");
      const abandoned = await oracle.next();
      await code.type("Resolve Files for Goal", oauthGoal);
      const { response } = await oracle.next();
      abandoned.response.end(choosing("billing/ledger.py", "Too late"));
      response.writeHead(429).end("Too many requests");
      await expectText(code.pickerRows, /^oauth\.py(?![^]*Too late)[^]*No second opinion: Too many requests/);

      await showInView();
      const rows = code.viewRows("Goal");
      await expectText(rows, /^Reject.*\noauth\.py(?![^]*(Runners-up|Chosen))/);
      await rows.nth(1).click();
      await code.expectCursor("auth/oauth.py", 12);
      await code.clickViewAction("Goal", askTitle);
      (await oracle.next()).response.end(choosing("api/routes.py", "Takes it"));
      await expectText(rows, /^Reject.*\nroutes\.py.*Chosen by Oracle: Takes it/);
      await expectText(rows.and(code.page.locator(".selected")), /^oauth\.py/);
    } finally {
      code.setUserSettings({});
    }
  });
}
