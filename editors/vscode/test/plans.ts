import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { it } from "node:test";
import { accept, clipboard, code, escape, expectFiles, insert, oauthGoal, open, shop } from "./shop";
import { expectText } from "./workbench";

export function planAndContextTests(): void {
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
}
