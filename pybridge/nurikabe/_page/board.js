// Draws a Nurikabe board, for `explain --html` and for `play`. It knows no rule.

import { ARROWS, html, isShortcut } from "../../core/page/dom.js";

/**
 * @typedef {[number, number]} Cell  Column and row, from 1.
 * @typedef {{walls: Cell[], rooms: Cell[]}} Marks
 *
 * @typedef {object} Puzzle
 * @property {string} name
 * @property {number} width
 * @property {number} height
 * @property {[number, number, string][]} clues  A size is text: "?", or digits.
 * @property {string} marks  WALL, ROOM or UNKNOWN for each cell, row by row.
 *
 * @typedef {keyof typeof MEANINGS} Accent
 * @typedef {Partial<Record<Accent, Cell[]>>} Accents
 */

export const [WALL, ROOM, UNKNOWN] = ["X", "+", "."];

const MEANINGS = {
  decided: "decided by this step",
  reason: "part of the reason",
  supposed: "only supposed",
  trouble: "wrong",
  open: "differs between solutions",
};

// Sides in pixels. A board shrinks below the first only to show cells far apart.
const [LEAST_SIDE, TINIEST_SIDE, LARGEST_SIDE, CROWDED_SIDE] = [23, 10, 132, 18];
const RULER = 24;

/**
 * @param {{width: number}} puzzle
 * @param {[number, number, ...unknown[]]} cell
 */
export function indexOf({ width }, [x, y]) {
  return (y - 1) * width + x - 1;
}

/**
 * The puzzle with more marks, which replace those that it has there.
 * @param {Puzzle} puzzle
 * @param {Marks[]} changes
 * @returns {Puzzle}
 */
export function marked(puzzle, ...changes) {
  const marks = [...puzzle.marks];
  for (const { walls, rooms } of changes) {
    for (const cell of walls) marks[indexOf(puzzle, cell)] = WALL;
    for (const cell of rooms) marks[indexOf(puzzle, cell)] = ROOM;
  }
  return { ...puzzle, marks: marks.join("") };
}

/** @param {Puzzle} puzzle */
export function unmarked(puzzle) {
  return { ...puzzle, marks: UNKNOWN.repeat(puzzle.width * puzzle.height) };
}

/**
 * The key to the colours.
 * @param {Accent[]} accents
 */
export function legend(...accents) {
  const plain = [
    ["wall", "wall"],
    ["room", "room"],
    ["unknown", "undecided"],
  ];
  const items = [...plain, ...accents.map((name) => [name, MEANINGS[name]])].map(
    ([name, meaning]) => html("li", {}, html("i", { class: `cell ${name}` }), meaning),
  );
  return html("ul", { class: "legend quiet", "aria-label": "Colours" }, ...items);
}

export class Board {
  #grid = html("div", { class: "grid", role: "grid", "aria-label": "Nurikabe board" });
  #paper = html("div", { class: "paper" }, this.#grid);
  element = html("div", { class: "stage" }, this.#paper);
  /** @type {Cell} */
  cursor = [1, 1];
  width = 0;
  height = 0;
  /** @type {HTMLElement[]} */
  #cells = [];
  /** What each cell shows now, so that only changes touch the page. @type {string[]} */
  #shown = [];
  /** The numbers of the columns, and of the rows. @type {HTMLElement[][]} */
  #rulers = [[], []];
  /** @type {Cell[]} */
  #inSight = [];

  constructor() {
    this.#grid.addEventListener("keydown", (event) => {
      const [right, down] = ARROWS[event.key] ?? [];
      if (right === undefined || isShortcut(event)) return;
      event.preventDefault();
      this.focus([this.cursor[0] + right, this.cursor[1] + down]);
    });
    this.#grid.addEventListener("focusin", ({ target }) => {
      const cell = this.cellOf(target);
      if (cell) this.#moveCursor(cell);
    });
    new ResizeObserver(() => this.#fit()).observe(this.element);
  }

  /** Whether some of the board is out of sight. */
  get scrolls() {
    return this.#paper.classList.contains("scrolls");
  }

  /** @param {EventTarget | null} target */
  cellOf(target) {
    const name = target instanceof HTMLElement && target.dataset.cell;
    return name ? /** @type {Cell} */ (name.split(",").map(Number)) : undefined;
  }

  /** @param {Cell} cell */
  focus(cell) {
    this.#moveCursor(cell);
    this.#cells[indexOf(this, this.cursor)].focus({ preventScroll: true });
    this.#bringIn([this.cursor], true);
  }

  /**
   * @param {Puzzle} puzzle
   * @param {Accents} accents
   * @param {Map<number, string>} letters  By the index of a cell.
   */
  draw(puzzle, accents = {}, letters = new Map()) {
    const { width, height } = puzzle;
    if (width !== this.width || height !== this.height) this.#build(width, height);
    const clues = new Map(puzzle.clues.map((clue) => [indexOf(this, clue), clue[2]]));
    const accented = Object.entries(accents).map(([name, cells]) => ({
      name: /** @type {Accent} */ (name),
      at: new Set(cells.map((cell) => indexOf(this, cell))),
    }));
    this.#cells.forEach((cell, index) => {
      const [clue, mark] = [clues.get(index), puzzle.marks[index]];
      const state = mark === WALL ? "wall" : mark === ROOM ? "room" : "unknown";
      const names = accented.filter(({ at }) => at.has(index)).map(({ name }) => name);
      const style = ["cell", clue ? "clue" : state, ...names].join(" ");
      const text = clue ?? letters.get(index) ?? "";
      if (this.#shown[index] === style + text) return;
      this.#shown[index] = style + text;
      cell.className = style;
      cell.textContent = text;
      cell.style.setProperty("--digits", `${text.length || 1}`);
      const said = clue ? `clue ${clue}` : state.replace("unknown", "undecided");
      const meanings = names.map((name) => MEANINGS[name]);
      cell.ariaLabel = `${cell.dataset.cell}: ${[said, ...meanings].join(", ")}`;
    });
    this.#rulers.forEach((numbers, axis) => {
      const named = new Set(accents.decided?.map((cell) => cell[axis]));
      numbers.forEach((number, index) => {
        number.classList.toggle("named", named.has(index + 1));
      });
    });
  }

  /**
   * Scrolls, and shrinks if need be, to show these cells: the first above all.
   * @param {Cell[]} cells
   */
  reveal(cells) {
    if (cells.length + this.#inSight.length === 0) return;
    this.#inSight = cells;
    this.#fit();
  }

  /**
   * Scrolls to these cells or, if they lie too far apart, to the first.
   * @param {Cell[]} cells
   */
  scrollTo(cells) {
    if (cells.length && !this.#bringIn(cells)) this.#bringIn(cells.slice(0, 1));
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  #build(width, height) {
    const hadFocus = this.#grid.contains(document.activeElement);
    Object.assign(this, { width, height });
    this.#rulers = [width, height].map((length) =>
      Array.from({ length }, (_, index) => html("span", {}, `${index + 1}`)),
    );
    const [columns, rows] = this.#rulers;
    const cells = rows.map((_, y) =>
      columns.map((_, x) =>
        html("div", {
          role: "gridcell",
          tabindex: -1,
          "data-cell": `${x + 1},${y + 1}`,
        }),
      ),
    );
    this.#grid.replaceChildren(
      ...cells.map((line) => html("div", { role: "row" }, ...line)),
    );
    this.#paper.replaceChildren(
      html("div", { class: "corner" }),
      html("div", { class: "ruler columns", "aria-hidden": "true" }, ...columns),
      html("div", { class: "ruler rows", "aria-hidden": "true" }, ...rows),
      this.#grid,
    );
    [this.#cells, this.#shown, this.#inSight] = [cells.flat(), [], []];
    this.#moveCursor(this.cursor);
    this.#fit();
    if (hadFocus) this.focus(this.cursor);
  }

  /** @param {Cell} cell */
  #moveCursor([x, y]) {
    this.#grid.querySelector("[tabindex='0']")?.setAttribute("tabindex", "-1");
    this.cursor = [
      Math.max(1, Math.min(this.width, x)),
      Math.max(1, Math.min(this.height, y)),
    ];
    this.#cells[indexOf(this, this.cursor)].tabIndex = 0;
  }

  #fit() {
    const { clientWidth, clientHeight } = this.element;
    if (!clientWidth || !this.width) return;
    /** @type {(columns: number, rows: number, spare: number) => number} */
    const sideFor = (columns, rows, spare) =>
      Math.floor(
        Math.min((clientWidth - spare) / columns, (clientHeight - spare) / rows),
      );
    const whole = sideFor(this.width, this.height, RULER + 2);
    let least = LEAST_SIDE;
    if (this.#inSight.length) {
      const [[left, right], [top, bottom]] = bounds(this.#inSight);
      // Scroll bars take some of the room.
      const needed = sideFor(right - left + 1, bottom - top + 1, RULER + 18);
      if (Math.max(needed, whole) >= TINIEST_SIDE) least = Math.min(least, needed);
    }
    const side = Math.min(LARGEST_SIDE, Math.max(whole, least));
    this.#paper.style.setProperty("--side", `${side}px`);
    this.#paper.classList.toggle("scrolls", side > whole);
    this.#paper.classList.toggle("crowded", side < CROWDED_SIDE);
    this.scrollTo(this.#inSight);
  }

  /**
   * Says whether the cells can all be in sight.
   * @param {Cell[]} cells
   * @param {boolean} barely  Whether to scroll no further than needed.
   */
  #bringIn(cells, barely = false) {
    const paper = this.#paper;
    const side = this.#cells[0].offsetWidth;
    const rooms = [paper.clientWidth - RULER, paper.clientHeight - RULER];
    const [left, top] = bounds(cells).map(([first, last], axis) => {
      const [earliest, latest] = [last * side - rooms[axis], (first - 1) * side];
      const now = axis ? paper.scrollTop : paper.scrollLeft;
      const nearest = Math.max(earliest, Math.min(latest, now));
      if (earliest > latest) return Number.NaN;
      return barely || nearest === now ? nearest : (earliest + latest) / 2;
    });
    if (Number.isNaN(left + top)) return false;
    paper.scrollTo(left, top);
    return true;
  }
}

/**
 * The first and last column of some cells, and their first and last row.
 * @param {Cell[]} cells
 */
function bounds(cells) {
  return [0, 1].map((axis) => {
    const places = cells.map((cell) => cell[axis]);
    return [Math.min(...places), Math.max(...places)];
  });
}
