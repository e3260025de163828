// The sliding tiles. A click is a sentence too, and Prolog makes every move.

import { button, html, isShortcut, row } from "../../core/page/dom.js";
import { help, View } from "./view.js";

/**
 * @typedef {object} Game
 * @property {object | null} state  The server's, to be sent back.
 * @property {number[][]} board
 * @property {boolean} solved  Whether the last sentence solved it.
 * @property {string[][]} log  Each a sentence and its reply.
 */

const MOST_LOGGED = 40;
const MOST_SHOWN = 4000;

/** @type {Game} */
const FIRST = {
  state: null,
  // biome-ignore format: one line is easier to read
  board: [[1, 2, 3], [4, 5, 6], [7, 8, 0]],
  solved: false,
  log: [],
};

/** @param {string} title */
export const views = (title) => [new Tiles(title)];

/** @extends {View<Game>} */
class Tiles extends View {
  #tiles = [1, 2, 3, 4, 5, 6, 7, 8].map((tile) =>
    button(`${tile}`, () => this.#tell(`Move ${tile}.`)),
  );
  #field = html("div", { class: "slider", role: "group", "aria-label": "Tiles" });
  #input = html("input", {
    type: "text",
    "aria-label": "A sentence",
    placeholder: "Where is the tile above the hole?",
    autocomplete: "off",
    size: 10,
  });
  #log = html("div", {
    class: "log",
    role: "group",
    "aria-label": "So far",
    tabindex: 0,
  });
  /** Sentences that wait for the one before. @type {string[]} */
  #queue = [];

  /** @param {string} title */
  constructor(title) {
    super("tiles", title, FIRST);
    this.heading.textContent = title;
    this.undoButton = button("Undo", () => this.#tell("Undo."));
    this.#field.append(...this.#tiles);
    this.#field.addEventListener("keydown", (event) => {
      if (!event.key.startsWith("Arrow") || isShortcut(event)) return;
      event.preventDefault();
      this.#tell(`Move ${event.key.slice("Arrow".length).toLowerCase()}.`);
    });
    const send = html("button", { class: "primary" }, "Say");
    const form = html("form", { class: "row sentence" }, this.#input, send);
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (this.#input.value.trim()) this.#tell(this.#input.value);
      this.#input.value = "";
    });
    const [shuffle, ...others] = ["Shuffle", "Hint", "Solve", "Reset"].map((word) =>
      button(word, () => this.#tell(`${word}.`)),
    );
    this.arrange(
      html("div", { class: "stage" }, this.#field),
      [this.heading, row(shuffle, this.undoButton, ...others), form],
      [
        this.#log,
        help(
          "Put the tiles in order, with the hole last. Click a tile in line with the " +
            "hole, or press an arrow while a tile has the focus.",
          "Or say it in English, such as “Move the tile above the hole.” Say “Help” " +
            "for all the sentences.",
        ),
      ],
    );
  }

  /** @param {number[][]} board */
  open(board, again = false) {
    if (!again) this.work.set({ ...FIRST, board, state: { board } }, true);
  }

  reset() {
    const { board, solved, log } = this.work.now;
    this.#tiles.forEach((tile, index) => {
      const at = board.flat().indexOf(index + 1);
      const [x, y] = [at % 3, Math.floor(at / 3)];
      tile.style.translate = `${100 * x}% ${100 * y}%`;
      tile.ariaLabel = `${index + 1}, at ${x + 1},${y + 1}`;
    });
    this.undoButton.ariaDisabled = "false";
    this.#field.classList.toggle("solved", solved);
    if (solved) this.judged("good", html("strong", {}, "Solved. Well done!"));
    const [last, ...earlier] = log.toReversed().map(([said, reply]) => {
      // Pictures and tables keep their columns, and scroll.
      const lines = reply.includes("  ");
      const texts = [
        html("p", { class: "quiet" }, said),
        html("p", { class: lines && "lines", tabindex: lines && 0 }, reply),
      ];
      return html("div", {}, ...texts);
    });
    if (last) this.reply.replaceChildren(html("div", { class: "card" }, last));
    this.#log.replaceChildren(...earlier);
    this.#log.hidden = earlier.length === 0;
  }

  /** @param {string} sentence */
  async #tell(sentence) {
    if (this.#queue.push(sentence) > 1) return;
    while (this.#queue.length) {
      const [said, { state, log, board }] = [this.#queue[0], this.work.now];
      const turn = await this.asking.ask("tiles/say", { state, said }, "Thinking");
      if (!turn) {
        // What was not obeyed can be said again.
        this.#input.value ||= this.#queue.join(" ");
        this.#queue = [];
        return;
      }
      const entry = [said, turn.replies.join("\n")].map((text) =>
        text.length > MOST_SHOWN ? `${text.slice(0, MOST_SHOWN)}…` : text,
      );
      const moved = `${turn.board}` !== `${board}`;
      const solved = turn.solved && (moved || this.work.now.solved);
      const longer = [...log.slice(-MOST_LOGGED), entry];
      this.work.set(
        { state: turn.state, board: turn.board, solved, log: longer },
        true,
      );
      this.#queue.shift();
    }
  }
}
