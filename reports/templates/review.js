// `frames` lists, for each turn and for the end, the pieces that make up its board.
const byId = (id) => document.getElementById(id);
const pieces = [...byId("pieces").content.firstElementChild.children];
const articles = [...document.querySelectorAll("#turn article")];
const columns = [...document.querySelectorAll("#charts [data-go]")];
const end = frames.length - 1;
let shown = 0;

function show(index) {
  shown = Math.max(0, Math.min(end, index));
  byId("parts").replaceChildren(...frames[shown].map((piece) => pieces[piece]));
  articles.forEach((article, at) => (article.hidden = at !== shown));
  columns.forEach((column) => column.classList.toggle("shown", Number(column.dataset.go) === shown));
  byId("slider").value = shown;
  byId("first").disabled = byId("previous").disabled = shown === 0;
  byId("last").disabled = byId("next").disabled = shown === end;
  history.replaceState(null, "", `#${firstTurn + shown}`);
}

const showLinkedTurn = () => show((parseInt(location.hash.slice(1), 10) || firstTurn) - firstTurn);
const moves = { first: () => 0, previous: () => shown - 1, next: () => shown + 1, last: () => end };
const keys = { Home: moves.first, ArrowLeft: moves.previous, ArrowRight: moves.next, End: moves.last };

for (const [id, move] of Object.entries(moves)) byId(id).addEventListener("click", () => show(move()));
byId("slider").addEventListener("input", (event) => show(event.target.valueAsNumber));
addEventListener("hashchange", showLinkedTurn);
addEventListener("keydown", (event) => {
  if (!keys[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  show(keys[event.key]());
});
addEventListener("click", (event) => {
  const target = event.target.closest("[data-go]");
  if (!target) return;
  show(Number(target.dataset.go));
  if (target.matches("button")) byId("turn").scrollIntoView({ block: "nearest" });
});
showLinkedTurn();
