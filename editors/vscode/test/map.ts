import assert from "node:assert/strict";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { it } from "node:test";
import { code, expectFiles, keepGoal, oauthGoal, press, shop } from "./shop";
import { expectText } from "./workbench";

export function mapTests(): void {
  it("draws the map with the goal and the change, and is used by keyboard alone", async () => {
    const odd = join(shop, "<img src=x>");
    mkdirSync(odd);
    writeFileSync(join(odd, "customs.py"), "from billing.ledger import record_entry\n\n".repeat(200));
    await expectFiles("customs.py", /^customs\.py/);
    await keepGoal(oauthGoal);
    await code.run("Sextant: Show Map");

    const { picture } = code;
    const box = (name: string) => picture.locator(".box", { hasText: name });
    await expectText(box("auth/"), /1 for goal/);
    await expectText(box("<img src=x>/"), /1 changed/);
    assert.equal(await picture.locator("img").count(), 0);
    assert.notEqual(await picture.locator(".arrow").count(), 0);
    const policy = await picture.locator("meta[http-equiv]").getAttribute("content");
    assert.match(policy ?? "", /^default-src 'none'(?!.*unsafe)/);

    // The right arrow goes through every box.
    const names = await picture.locator(".box .name").allInnerTexts();
    await picture.locator("main:focus").waitFor();
    for (const name of names.slice(0, names.indexOf("billing/") + 1)) {
      await press("ArrowRight");
      await picture.locator(".box:focus", { hasText: name }).waitFor();
    }
    await expectText(picture.locator("aside"), /Overview billing.*PayoutService.*(Used by|its users).*api/i);
    await press("Enter");
    await expectText(picture.locator(".trail"), /^my shop billing$/);
    await press("Backspace");
    await picture.locator(".box:focus", { hasText: "billing/" }).waitFor();
    await press("Tab");
    await picture.locator("aside button:focus").waitFor();
    await press("Escape");
    await picture.locator(".box:focus").waitFor();
    await press("Escape");
    await picture.locator("aside .row:focus", { hasText: "oauth.py" }).waitFor();
    await box("billing/").click();
    await box("ledger.py").click();
    await code.expectCursor("billing/ledger.py", 1);
    rmSync(odd, { recursive: true });
  });
}
