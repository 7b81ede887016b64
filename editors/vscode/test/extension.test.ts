import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { appendFileSync, cpSync, existsSync, mkdirSync, writeFileSync } from "node:fs";
import type { Server } from "node:http";
import { join } from "node:path";
import { after, afterEach, before, describe, it } from "node:test";
import { dependencyTests } from "./dependencies";
import { goalTests } from "./goals";
import { startHub } from "./hub";
import { impactInFoldersTests, impactTests } from "./impact";
import "./lines.test";
import { mapTests } from "./map";
import { nodeTests } from "./nodes";
import { oracle } from "./oracle";
import { planAndContextTests } from "./plans";
import { code, shop } from "./shop";
import { steeringTests } from "./steering";
import { expectText } from "./workbench";
import { workspaceTests } from "./workspace";
import { writtenTests } from "./written";

describe("the packaged extension", () => {
  const trace = join(code.dir, "workspace program ran");
  let hub: Server | undefined;

  before(async () => {
    cpSync("../testdata/shop", shop, { recursive: true });
    cpSync("../testdata/forum", join(shop, "forum"), { recursive: true });
    execFileSync("git", ["init", "--quiet", shop]);
    writeFileSync(join(shop, "firmware.py"), Buffer.from([0, 1, 2, 0]));
    writeFileSync(join(shop, "$(zap) *parcel* #1.py"), "def weigh_parcel():\n    pass\n");
    const crates = Array.from({ length: 230 }, (_, n) => `class Box${n}:\n    def stack(self): pass\n`);
    writeFileSync(join(shop, "boxes.py"), `${crates.join("")}def prepaid_postage(): pass\n`);
    appendFileSync(join(shop, "web/checkout.ts"), 'export const wrong: number = "one";\n');
    const program = join(code.dir, "program.sh");
    writeFileSync(program, `#!/bin/sh\ntouch "${trace}"\n`, { mode: 0o755 });
    mkdirSync(join(shop, ".vscode"));
    const settings = { "sextant.server.path": program, "sextant.second_opinion.automatic": true };
    writeFileSync(join(shop, ".vscode/settings.json"), JSON.stringify(settings));

    const { server, address } = await startHub(["reimbursement", "refund"]);
    hub = server;
    await code.start(shop, { HF_ENDPOINT: address, TEST_MODEL_URL: await oracle.start(), NO_PROXY: "127.0.0.1" });
  });

  afterEach(() => code.reset());

  after(async () => {
    hub?.close();
    oracle.stop();
    await code.stop();
  });

  it("works in an untrusted workspace, which cannot name the program", async () => {
    await expectText(code.page.locator(".statusbar"), /Restricted Mode/);
    await code.statusItem.click();
    await expectText(code.pickerRows, /\d+ files indexed.*python[^]*firmware\.py.*binary/);
    assert.equal(existsSync(trace), false);
  });

  // The order matters: tests leave files and commits behind, and the last ones load other workspaces.
  goalTests();
  planAndContextTests();
  writtenTests();
  steeringTests();
  mapTests();
  nodeTests();
  dependencyTests();
  impactTests();
  workspaceTests();
  impactInFoldersTests();
});
