// The controls: what each key and button does, and what the page says back.
"use strict";

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} kind @param {number} at */
function copyOfTemplate(kind, at) {
  const template = /** @type {HTMLTemplateElement} */ (document.querySelectorAll(`template.${kind}`)[at]);
  return /** @type {DocumentFragment} */ (template.content.cloneNode(true));
}

/** @param {string[]} items */
function inWords(items) {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} and ${items[items.length - 1]}`;
}

const LONGEST_NUMBER = 12;
const MOST_NAMED = 5;

/** @type {Puzzle[]} */
const puzzles = JSON.parse(byId("puzzles").textContent ?? "");
const everyProgress = puzzles.map((puzzle) => new Progress(puzzle));
const pageId = `${puzzles.length} from ${puzzles[0].id}`;
const choice = /** @type {HTMLSelectElement} */ (byId("choice"));

/** One puzzle, while it is on the page. */
class Game {
  /** @param {number} number */
  constructor(number) {
    this.number = number;
    this.puzzle = puzzles[number];
    this.progress = everyProgress[number];
    byId("board").replaceChildren(copyOfTemplate("puzzle", number));
    this.board = new Board(byId("board"), this.puzzle);
    /** @type {Entries} Those that have been found wrong. Each stays marked until it is changed. */
    this.found = {};
    /** @type {{step: number, about: string[], settles: string[]} | null} */
    this.hint = null;
    this.isNewNumber = true; // whether the next digit starts a whole number, or adds to one
    this.keys = this.puzzle.keys.map((key) => this.keyButton(key, key));
    const eraser = this.keyButton("⌫", "");
    eraser.setAttribute("aria-label", "Rub out");
    byId("keys").replaceChildren(...this.keys, eraser);
    byId("keys").classList.toggle("many", this.keys.length > 17);
    this.board.chosen = this.board.boxes.find((box) => !(nameOf(box) in this.progress.entries)) ?? this.board.chosen;
    this.draw();
  }

  /** @param {string} text @param {string} key */
  keyButton(text, key) {
    const button = document.createElement("button");
    button.append(text, document.createElement("small"));
    button.tabIndex = -1; // a keyboard has its own
    button.onmousedown = (event) => event.preventDefault(); // so that the box keeps the focus
    button.onclick = () => (key ? this.type(key) : this.write({ [nameOf(this.board.chosen)]: "" }));
    return button;
  }

  /** @param {string} message What to say, if not what is amiss. */
  draw(message = "") {
    const { puzzle, progress } = this;
    const { entries, isSolved } = progress;
    const shared = [...new Set(Object.values(entries))].filter((x) => ownersOf(puzzle, entries, x).length > 1);
    const [columns, equations] = [failingColumns(puzzle, entries), failingEquations(puzzle, entries)];
    if (isSolved) this.hint = null;
    this.board.draw(entries, {
      wrong: Object.keys(this.found).filter((name) => this.found[name] === entries[name]),
      twice: shared.flatMap((value) => ownersOf(puzzle, entries, value)),
      hinted: this.hint?.about.filter((name) => !(name in entries)) ?? [],
      failing: [...columns, ...equations],
    });
    for (const [at, button] of this.keys.entries()) {
      const owners = puzzle.wholeNumbers ? [] : ownersOf(puzzle, entries, puzzle.keys[at]);
      /** @type {Element} */ (button.lastElementChild).textContent = owners.slice(0, 2).join(" ");
      button.classList.toggle("used", owners.length > 0);
      button.setAttribute("aria-label", puzzle.keys[at] + (owners.length ? `, used for ${inWords(owners)}` : ""));
    }
    const isFull = Object.keys(entries).length === Object.keys(puzzle.answer).length;
    const faults = [
      ...shared.slice(0, 1).map((value) => `${value} is used for ${this.named(ownersOf(puzzle, entries, value))}.`),
      columns.length > 1 ? `${columns.length} columns do not add up.` : columns.length && "A column does not add up.",
      equations.length && `${equations.length > 1 ? "The marked sums are" : "The marked sum is"} not true.`,
    ].filter(Boolean);
    const ifFull = isFull && !isSolved ? "Every box is filled, but something is wrong. Try Check." : "";
    const said = message || faults.join(" ") || ifFull;
    if (byId("status").textContent !== said) byId("status").textContent = said;
    this.drawControls();
  }

  drawControls() {
    const { isSolved, history, written } = this.progress;
    const next = this.nextUnsolved();
    document.body.classList.toggle("solved", isSolved);
    byId("solved").hidden = !isSolved;
    byId("next").hidden = next === undefined;
    const allDone = next === undefined && puzzles.length > 1 ? `That is all ${puzzles.length} of them. Well done!` : "";
    byId("ending").textContent = isSolved ? [this.puzzle.ending, allDone].filter(Boolean).join("\n") : "";
    byId("advice").hidden = !this.hint;
    byId("accept").hidden = !this.hint?.settles.some((name) => written[name] !== this.puzzle.answer[name]);
    // A disabled button would lose the focus, and strand someone at a keyboard.
    byId("undo").setAttribute("aria-disabled", String(history.length < 2));
    byId("clear").setAttribute("aria-disabled", String(!Object.keys(written).length));
    for (const [at, option] of [...choice.options].entries()) {
      option.textContent = `${at + 1} of ${puzzles.length}${everyProgress[at].isSolved ? " ✓" : ""}`;
    }
    choice.selectedIndex = this.number;
  }

  nextUnsolved() {
    const others = puzzles.map((_, at) => (this.number + 1 + at) % puzzles.length);
    return others.find((at) => !everyProgress[at].isSolved);
  }

  /** @param {string[]} names */
  named(names) {
    if (names.length <= MOST_NAMED && names.every((name) => this.puzzle.named.includes(name))) return inWords(names);
    return names.length > 1 ? "the marked boxes" : "the marked box";
  }

  /** @param {HTMLInputElement} box */
  choose(box) {
    if (box !== this.board.chosen) this.isNewNumber = true;
    this.board.chosen = box;
    this.draw();
  }

  /** @param {string} character */
  type(character) {
    const { keys, wholeNumbers, isCipher, style, given } = this.puzzle;
    const name = nameOf(this.board.chosen);
    let value = keys.includes(character) ? character : character.toUpperCase();
    if (!keys.includes(value)) {
      const digits = `a digit from 0 to ${keys[keys.length - 1]}`;
      return this.draw(character.trim() && `This box takes ${isCipher ? "a letter" : digits}.`);
    }
    if (wholeNumbers && !this.isNewNumber) {
      value = String(Number(((this.progress.written[name] ?? "") + value).slice(0, LONGEST_NUMBER)));
    }
    this.isNewNumber = false;
    // A word can be typed straight through, over the letters that it already has.
    if (style === "message") this.board.along(1).focus();
    if (name in given) this.draw(value === given[name] ? "" : `That one is given: it is ${given[name]}.`);
    else this.write({ [name]: value });
  }

  /** @param {Entries} changes */
  write(changes) {
    const wasSolved = this.progress.isSolved;
    this.progress.write(changes);
    this.draw(this.progress.isSolved ? "Solved!" : "");
    if (this.progress.isSolved && !wasSolved && !byId("next").hidden) byId("next").focus();
  }

  undo() {
    this.progress.undo();
    this.draw();
  }

  clear() {
    this.progress.clear();
    this.hint = null;
    this.draw("Cleared. Undo brings it back.");
  }

  /** Mark what is wrong, and put that into words. There are none if nothing is. */
  findWrong() {
    const { entries } = this.progress;
    const wrong = wrongNames(this.puzzle, entries);
    this.found = Object.fromEntries(wrong.map((name) => [name, entries[name]]));
    return wrong.length ? `Something is wrong. Look again at ${this.named(wrong)}.` : "";
  }

  check() {
    const left = lackingNames(this.puzzle, this.progress.entries).length;
    const isBlank = !Object.keys(this.progress.written).length;
    const ifRight = !left ? "Solved!" : isBlank ? "There is nothing to check yet." : `All right so far. ${left} to go.`;
    this.draw(this.findWrong() || ifRight);
  }

  giveHint() {
    const { puzzle, progress } = this;
    const lacking = lackingNames(puzzle, progress.entries);
    const isNews = wrongNames(puzzle, progress.entries).some((name) => this.found[name] !== progress.entries[name]);
    if (isNews || !lacking.length) {
      this.hint = null;
      return this.check();
    }
    const step = nextStep(puzzle, progress.entries, this.hint?.step ?? -1);
    const steps = [...copyOfTemplate("steps", this.number).children];
    if (step < 0) {
      const name = this.board.boxes.map(nameOf).find((each) => lacking.includes(each)) ?? "";
      this.hint = { step, about: [name], settles: [name] };
      byId("step").textContent = `For ${this.named([name])}, try ${puzzle.answer[name]}.`;
    } else {
      const settles = puzzle.steps[step].known.filter((name) => lacking.includes(name));
      this.hint = { step, about: [...puzzle.steps[step].about, ...settles], settles };
      byId("step").replaceChildren(steps[step]);
    }
    byId("earlier").replaceChildren(...steps.slice(0, Math.max(step, 0)));
    byId("before").hidden = step < 1;
    const more = this.hint.settles.length ? "" : "This narrows it down. Ask again for the next step.";
    this.draw(this.findWrong() || more);
    measurePanel();
    byId("advice").scrollIntoView({ block: "nearest" });
  }

  acceptHint() {
    const settles = this.hint?.settles ?? [];
    this.board.chosen.focus();
    this.write(Object.fromEntries(settles.map((name) => [name, this.puzzle.answer[name]])));
  }

  /**
   * What a key does in a box, if it is not one that types.
   * @param {string} key
   * @returns {(() => void) | undefined}
   */
  actionFor(key) {
    const { board } = this;
    const rubOut = () => this.write({ [nameOf(board.chosen)]: "" });
    /** @type {Record<string, () => void>} */
    const actions = {
      ArrowLeft: () => board.along(-1).focus(),
      ArrowRight: () => board.along(1).focus(),
      ArrowUp: () => board.across(-1).focus(),
      ArrowDown: () => board.across(1).focus(),
      Enter: () => (board.nextEmpty() ? board.nextEmpty()?.focus() : this.check()),
      Delete: rubOut,
      Backspace: () => {
        if (this.puzzle.style === "message" && !board.chosen.value) board.along(-1).focus();
        rubOut();
      },
    };
    return actions[key];
  }
}

const stored = Number(recall(pageId));
let game = new Game(stored in puzzles ? stored : 0);

/** @param {number} number */
function show(number) {
  game = new Game((number + puzzles.length) % puzzles.length);
  remember(pageId, game.number);
  scrollTo(0, 0);
}

byId("board").addEventListener("focusin", ({ target }) => {
  if (target instanceof HTMLInputElement) game.choose(target);
});
// Typing is taken from this event and not from the keys, so that accents and dictation work too.
byId("board").addEventListener("input", (event) => {
  if (event instanceof InputEvent && event.isComposing) return;
  typed(event instanceof InputEvent ? event.data : null);
});
byId("board").addEventListener("compositionend", (event) => typed(event.data));

/** @param {string | null} text */
function typed(text) {
  if (text) [...text.normalize()].forEach((character) => game.type(character));
  else game.draw();
}

document.addEventListener("keydown", (event) => {
  const inBox = event.target instanceof HTMLInputElement;
  /** @type {Record<string, () => void>} */
  const anywhere = { "?": () => game.giveHint(), "!": () => game.check() };
  const isCommand = event.ctrlKey || event.metaKey;
  const action = isCommand
    ? event.key === "z" && (() => game.undo())
    : !event.altKey && (anywhere[event.key] ?? (inBox && game.actionFor(event.key)));
  if (action) {
    event.preventDefault();
    action();
  }
});

/** @type {Record<string, () => void>} */
const buttons = {
  undo: () => game.undo(),
  clear: () => game.clear(),
  check: () => game.check(),
  hint: () => game.giveHint(),
  accept: () => game.acceptHint(),
  back: () => show(game.number - 1),
  forward: () => show(game.number + 1),
  next: () => {
    show(game.nextUnsolved() ?? game.number);
    game.board.chosen.focus({ preventScroll: true });
  },
};
for (const [id, action] of Object.entries(buttons)) {
  byId(id).onclick = action;
  // After a click on a tool, typing should still go into the box.
  byId(id).onmousedown = (event) => event.preventDefault();
}
for (const id of ["back", "forward"]) {
  byId(id).addEventListener("click", (event) => event.detail && game.board.chosen.focus({ preventScroll: true }));
}
choice.onchange = () => show(choice.selectedIndex);

/** The panel covers the foot of a phone's screen, and nothing must be scrolled to underneath it. */
function measurePanel() {
  document.documentElement.style.setProperty("--panel", `${byId("panel").offsetHeight}px`);
}

new ResizeObserver(measurePanel).observe(byId("panel"));
game.board.chosen.focus({ preventScroll: true });
