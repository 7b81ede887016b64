import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { it } from "node:test";
import { code, expectFiles, insert, open, shop, showDependencies } from "./shop";
import { expectText } from "./workbench";

export function dependencyAndImpactTests(): void {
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
}
