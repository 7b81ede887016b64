import assert from "node:assert/strict";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { it } from "node:test";
import { accept, code, expectFiles, insert, open, press, shop, showDependencies } from "./shop";
import { expectText } from "./workbench";

export function dependencyTests(): void {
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
      await expectText(
        rows,
        /LEEWAY_SECONDS.*used\nDependents ?1\npost_refund ?routes\.py:6 · caller\nPossible uses ?1/,
      );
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

  it("shows the path between two names, and offers the one that leads the other way", async () => {
    await code.run("Sextant: Show Path Between Two Nodes");
    await code.type("Show Path: From", "record_entry");
    await press("Enter");
    await code.type("Show Path: From record_entry To", "post_refund");
    await accept();
    await code.notifications.getByRole("button", { name: "Show That Path" }).click();
    const rows = code.viewRows("Dependencies");
    await expectText(
      rows,
      /^Way ?2 steps\npost_refund ?calls.*routes\.py:7\nrefund ?calls.*payouts\.py:8\nrecord_entry/,
    );
    await code.expectViewFocus("Dependencies");
    await rows.nth(2).click();
    await code.expectCursor("billing/payouts.py", 8);
  });

  it("gives a call hierarchy where no other extension does", async () => {
    await open("billing/ledger.py", 4, 8);
    await press("Shift+Alt+H");
    await expectText(code.sidebar.locator(".monaco-list-row"), /^record_entry.*\n(PayoutService\.)?refund/);
  });

  it("says that a row's function has been renamed, and not that it has no dependents", async () => {
    await showDependencies("record_entry");
    const row = code.viewRows("Dependencies").filter({ hasText: /^refund/ });
    await row.waitFor();
    await open("billing/payouts.py", 7, 9);
    await insert("issue_");
    await expectText(code.editorText, /issue_refund/);
    await row.locator(".monaco-tl-twistie").click();
    await expectText(code.viewRows("Dependencies"), /^refund.*\nrenamed or removed since/m);
  });
}
