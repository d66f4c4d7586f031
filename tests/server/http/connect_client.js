// Calls a server with the official Connect client, in each of its ways, and fails if an answer is not as expected.
// Usage: node connect_client.js HTTP_ADDRESS GRPC_ADDRESS DESCRIPTOR_SET
const assert = require("node:assert/strict");
const fs = require("node:fs");
const { createFileRegistry, fromBinary } = require("@bufbuild/protobuf");
const { FileDescriptorSetSchema } = require("@bufbuild/protobuf/wkt");
const { Code, createClient } = require("@connectrpc/connect");
const { compressionGzip, createConnectTransport, createGrpcTransport } = require("@connectrpc/connect-node");

const [httpAddress, grpcAddress, descriptors] = process.argv.slice(2);
const registry = createFileRegistry(fromBinary(FileDescriptorSetSchema, fs.readFileSync(descriptors)));

async function collect(stream) {
  const messages = [];
  for await (const message of stream) messages.push(message);
  return messages;
}

function namesField(code, path) {
  return (error) => {
    const [request] = error.findDetails(registry.getMessage("google.rpc.BadRequest"));
    assert.deepEqual([error.code, request.fieldViolations[0].field], [code, path]);
    return true;
  };
}

async function check(transport) {
  const rules = createClient(registry.getService("nippon.v1.RulesService"), transport);
  const advisor = createClient(registry.getService("nippon.v1.AdvisorService"), transport);

  // A burst comes first, before the client has heard of the server's limits.
  const games = await Promise.all(Array.from({ length: 150 }, () => rules.newGame({ players: 3, seed: 1 })));
  const { position, record } = games[0];
  const search = { game: { case: "position", value: position }, budget: { iterations: 200 }, seed: 1 };
  const { suggestions } = await advisor.suggest(search, { timeoutMs: 60_000 });
  const snapshots = await collect(advisor.analyze(search));
  assert.deepEqual([snapshots.at(-1).final, snapshots.at(-1).suggestions], [true, suggestions]);

  const played = await rules.applyTurn({ game: { case: "record", value: record }, turn: suggestions[0].turn });
  const verdicts = await collect(advisor.review({ record: played.record, budget: { iterations: 20 } }));
  assert.deepEqual(verdicts.map((verdict) => verdict.played.notation), [suggestions[0].notation]);

  await assert.rejects(advisor.suggest({ ...search, level: 99 }), namesField(Code.InvalidArgument, "level"));
  await assert.rejects(collect(advisor.review({ record: "x" })), namesField(Code.InvalidArgument, "record"));
  const components = { source: { case: "name", value: "other" } };
  await assert.rejects(rules.newGame({ components }), namesField(Code.NotFound, "components.name"));

  for await (const snapshot of advisor.analyze({ ...search, budget: { timeMs: 2000 }, intervalMs: 10 })) {
    assert.equal(snapshot.final, false); // it came while the search went on
    break;
  }
  return suggestions[0].notation;
}

async function main() {
  const gzip = { sendCompression: compressionGzip, compressMinBytes: 1 };
  const get = { useHttpGet: true };
  const json = { useBinaryFormat: false };
  for (const options of [json, {}, { ...json, ...gzip }, { ...json, ...get }, { ...get, ...gzip }]) {
    const baseUrl = `http://${httpAddress}`;
    console.log(await check(createConnectTransport({ baseUrl, httpVersion: "1.1", ...options })));
  }
  console.log(await check(createGrpcTransport({ baseUrl: `http://${grpcAddress}` })));
  process.exit();
}

main();
