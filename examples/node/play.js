// A whole game against the service: seat 0 clicks through menus at random, and seat 1 is the bot.
// Usage: npm install && node play.js [HOST:PORT]
const path = require("node:path");
const { promisify } = require("node:util");
const grpc = require("@grpc/grpc-js");
const protoLoader = require("@grpc/proto-loader");

const definition = protoLoader.loadSync(["nippon/v1/advisor.proto", "nippon/v1/rules.proto"], {
  includeDirs: [path.join(__dirname, "../../proto")],
  keepCase: true,
  enums: String,
  defaults: true,
});
const { AdvisorService, RulesService } = grpc.loadPackageDefinition(definition).nippon.v1;
const target = process.argv[2] ?? "127.0.0.1:50051";
const advisor = new AdvisorService(target, grpc.credentials.createInsecure());
const rules = new RulesService(target, grpc.credentials.createInsecure());

function call(service, method, request) {
  return promisify(service[method]).call(service, request, { deadline: Date.now() + 30_000 });
}

// A real client shows each choice's label, and offers "Done" while the turn is complete.
async function clickThrough(position) {
  let choice = { turn: {}, complete: false };
  while (!choice.complete) {
    const { choices } = await call(rules, "ListChoices", { position, partial_turn: choice.turn });
    choice = choices[Math.floor(Math.random() * choices.length)];
  }
  return choice.turn;
}

async function askTheBot(position) {
  const request = { position, budget: { iterations: 200 }, max_suggestions: 1 };
  const { suggestions } = await call(advisor, "Suggest", request);
  return suggestions[0].turn;
}

async function main() {
  let game = await call(rules, "NewGame", { players: 2 });
  while (!game.status.finished) {
    const { position } = game;
    const turn = await (position.seat_to_move === 0 ? clickThrough(position) : askTheBot(position));
    game = await call(rules, "ApplyTurn", { position, turn });
    console.log(`seat ${position.seat_to_move}: ${game.notation}`);
    for (const event of game.events) console.log(`  ${event.text}`);
  }
  console.log("Final VP:", game.position.players.map((player) => player.vp).join(" "));
}

main().catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});
