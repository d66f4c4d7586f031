// From this folder: nippon tournament "program:node my_bot.js:offer=20" random
const readline = require("node:readline");

const LIKED = ["MARKET", "PRODUCE", "INVEST", "EXPORT", "MINES", "KNOWLEDGE", "TRAINS", "SHIPS", "MACHINERY", "CONSOLIDATE"];

/** @param {{action: string}} turn */
const rank = (turn) => LIKED.indexOf(turn.action.replace("ACTION_", ""));

readline.createInterface({ input: process.stdin }).on("line", (line) => {
  const { position, only_turns: offered } = JSON.parse(line);
  const [best] = offered.sort((one, other) => rank(one) - rank(other));
  const answer = best ? { turn: best } : { notation: "consolidate" };
  console.log(JSON.stringify({ ...answer, figures: { yen: position.players[position.seat_to_move].yen } }));
});
