import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { posix } from "node:path";

/** Serves a tiny Model2Vec model, in which the given words mean the same, as Hugging Face would. */
export async function startHub(synonyms: string[]): Promise<{ server: Server; address: string }> {
  const words = ["[UNK]", ...synonyms];
  const tokenizer = {
    normalizer: { type: "BertNormalizer", lowercase: true },
    pre_tokenizer: { type: "BertPreTokenizer" },
    model: { type: "WordPiece", unk_token: "[UNK]", vocab: Object.fromEntries(words.map((word, id) => [word, id])) },
  };
  const vectors = Buffer.from(new Float32Array(words.flatMap((_, id) => [id === 0 ? 0 : 1, 0])).buffer);
  const header = Buffer.from(
    JSON.stringify({ embeddings: { dtype: "F32", shape: [words.length, 2], data_offsets: [0, vectors.length] } }),
  );
  const headerSize = Buffer.alloc(8);
  headerSize.writeUInt32LE(header.length);
  const files: Record<string, string | Buffer> = {
    "tokenizer.json": JSON.stringify(tokenizer),
    "model.safetensors": Buffer.concat([headerSize, header, vectors]),
  };

  const server = createServer((request, response) => {
    const file = files[posix.basename(request.url ?? "")];
    response.writeHead(file ? 200 : 404).end(file);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  return { server, address: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
}
