// The tests' end of the language model in ./provider.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { eventually } from "./workbench";

interface Request {
  prompt: string;
  response: ServerResponse;
}

class Oracle {
  /** The requests that no test has taken yet. */
  readonly requests: Request[] = [];
  private readonly server = createServer((request, response) => {
    void text(request).then((prompt) => this.requests.push({ prompt, response }));
  });

  /** Returns its address. */
  async start(): Promise<string> {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  stop(): void {
    this.server.closeAllConnections();
    this.server.close();
  }

  async next(): Promise<Request> {
    await eventually(() => assert.notEqual(this.requests.length, 0, "the model was not asked"));
    return this.requests.shift() ?? assert.fail();
  }
}

export const oracle = new Oracle();
