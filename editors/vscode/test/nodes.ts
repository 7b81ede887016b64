import { it } from "node:test";
import { accept, code, open, press } from "./shop";
import { expectText } from "./workbench";

export function nodeTests(): void {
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
}
