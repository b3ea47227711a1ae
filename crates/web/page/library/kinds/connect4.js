/** Games of Connect-4 in the library. Their file is the columns that were played. */

import { replay } from "../../connect4/rules.js";
import { valuesOf } from "../../shell/address.js";
import { Refusal } from "../../shell/engine.js";
import { textIn } from "../../shell/files.js";
import { counted } from "../../shell/words.js";

/** @import { Get } from "../../shell/address.js" */
/** @import { Kind } from "../kinds.js" */

const [USUAL_SIZE, STONES, HOLE] = ["7x6", ["#d9480f", "#f5cf3d"], "#f6f2ea"];

/** @param {Get} get */
function gameAt(get) {
  const size = /^[4-9]x[4-9]$/.test(get("size")) ? get("size") : USUAL_SIZE;
  const [columns, rows] = size.split("x").map(Number);
  return replay({ columns, rows }, get("moves"));
}

/** @type {Kind} */
export const CONNECT4_GAME = {
  type: "connect4 game",
  label: "Connect-4 game",
  view: "connect4",
  // A game that is looked back on may end in the moves of a solution, which nobody played.
  read: (get) =>
    get("at")
      ? undefined
      : { ...valuesOf(["moves", "opponent", "side"], get), size: get("size") || USUAL_SIZE },
  isBlank: (get) => !get("moves"),
  game: {
    puzzleKeys: ["size"],
    movesOf: (get) => [...get("moves")],
    steps: (get) => get("moves").length,
    isOver: (get) => gameAt(get).isOver,
    hasOpponent: true,
  },
  describe(get) {
    const { size, stones } = gameAt(get);
    const opponent = get("opponent") === "person" ? "a person" : "the computer";
    const facts = `${size.columns} × ${size.rows}, ${counted(stones.length, "move")}`;
    return { title: `Against ${opponent}`, facts };
  },
  async sketch(get) {
    const { size, stones } = gameAt(get);
    const rows = Array.from({ length: size.rows }, () =>
      Array(size.columns).fill({ colour: HOLE }),
    );
    stones.forEach(({ row, column, player }) => (rows[row][column] = { colour: STONES[player] }));
    return { ground: "#1c5a96", rows: rows.reverse(), isRound: true };
  },
  suffix: "txt",
  write: async (get) => `${get("moves") || "start"}\n`,
  async open(file) {
    const lines = (await textIn(file)).split(/[\r\n]+/).filter((line) => /^\s*[^\s#]/.test(line));
    const moves = lines.join("").replace(/[\s,;"[\]]|start/gi, "");
    if (lines.length !== 1 || /\D/.test(moves)) {
      throw new Refusal("a game of Connect-4 is imported from one line of columns, such as 4453");
    }
    const legal = gameAt((key) => (key === "moves" ? moves : "")).stones.length;
    if (legal < moves.length) {
      throw new Refusal(
        `move ${legal + 1}, in column ${moves[legal]}, is not legal on a board of 7 × 6`,
      );
    }
    return [
      {
        type: CONNECT4_GAME.type,
        name: "",
        values: { moves, size: USUAL_SIZE, opponent: "person" },
      },
    ];
  },
};
