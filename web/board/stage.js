// Which of the board's columns are in view. The style sheet shows three, two or one of them, as the window allows:
// the supply and the map share the left, the players and the factories the right, and one side is in front.

const LEFT = ["supply", "map"];

export class Stage {
  left = "supply";
  right = "seat-0";
  /** The column that a phone shows, or "more" for the panel that is beside the board on a desk. */
  front = "supply";
  /** The player's board that was shown last. */
  seat = 0;

  /** @param {string} column */
  show(column) {
    this.front = column;
    if (LEFT.includes(column)) this.left = column;
    else if (column !== "more") this.right = column;
    if (column.startsWith("seat")) this.seat = Number(column.slice("seat-".length));
  }

  /** Puts a player's board on the right, and leaves the left in front if it is. @param {number} seat */
  turnTo(seat) {
    const { front } = this;
    this.show(`seat-${seat}`);
    if (LEFT.includes(front) || front === "more") this.front = front;
  }

  /** @param {string} column */
  classesOf(column) {
    const side = column === this.left ? "left" : column === this.right ? "right" : "";
    return side + (column === this.front ? " front" : "");
  }
}

/** In a window too low for a whole column, scrolls to a place. @param {string} selector */
export function reveal(selector) {
  requestAnimationFrame(() => {
    const table = document.querySelector(".table");
    if (!table || table.scrollHeight <= table.clientHeight) return;
    table.querySelector(`.column.front :is(${selector})`)?.scrollIntoView({ block: "nearest" });
  });
}
