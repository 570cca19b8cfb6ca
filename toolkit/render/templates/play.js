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
    /** @type {{box: HTMLInputElement, changed: boolean}[]} The run of letters just typed into a message. */
    this.run = [];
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
    button.onclick = () => (key ? this.type(key) : this.backspace());
    return button;
  }

  /** @param {string} message What to say, if not what is amiss. */
  draw(message = "") {
    const { puzzle, progress } = this;
    const { entries, isSolved } = progress;
    const shared = [...new Set(Object.values(entries))].filter((x) => ownersOf(puzzle, entries, x).length > 1);
    const [columns, equations] = [failingColumns(puzzle, entries), failingEquations(puzzle, entries)];
    const barred = Object.keys(puzzle.barred).filter((name) => puzzle.barred[name] === entries[name]);
    if (isSolved) this.hint = null;
    this.board.draw(entries, {
      wrong: Object.keys(this.found).filter((name) => this.found[name] === entries[name]),
      twice: shared.flatMap((value) => ownersOf(puzzle, entries, value)),
      barred,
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
      equations.length && `Look again at ${inWords(equations.map(({ where }) => where))}.`,
      barred.length && (puzzle.isCipher ? "No letter stands for itself." : "No number starts with 0."),
    ].filter(Boolean);
    const ifFull = isFull && !isSolved ? `Every box is filled. ${this.verdict()} Try Check.` : "";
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
    if (box !== this.board.chosen) [this.isNewNumber, this.run] = [true, []];
    this.board.chosen = box;
    this.draw();
  }

  /**
   * Move without ending the run of typing.
   * @param {HTMLInputElement} box
   */
  moveTo(box) {
    this.board.chosen = box;
    box.focus();
  }

  /** @param {string} character */
  type(character) {
    // The last words of a message are often filled in before they are typed.
    if (this.progress.isSolved) return this.draw("Solved!");
    const { keys, wholeNumbers, isCipher, style, given } = this.puzzle;
    const name = nameOf(this.board.chosen);
    let value = keys.includes(character) ? character : character.toUpperCase();
    if (!keys.includes(value)) {
      const digits = `a digit from 0 to ${keys[keys.length - 1]}`;
      const isPunctuation = style === "message" && !/[\p{L}\d]/u.test(character);
      return this.draw(isPunctuation ? "" : `This box takes ${isCipher ? "a letter" : digits}.`);
    }
    if (wholeNumbers && !this.isNewNumber) {
      value = String(Number(((this.progress.written[name] ?? "") + value).slice(0, LONGEST_NUMBER)));
    }
    this.isNewNumber = false;
    // A word can be typed straight through, over the letters that it already has.
    if (style === "message") {
      this.run.push({ box: this.board.chosen, changed: !(name in given) && this.progress.written[name] !== value });
      this.moveTo(this.board.along(1));
    }
    if (name in given) this.draw(value === given[name] ? "" : `That one is given: it is ${given[name]}.`);
    else this.write({ [name]: value });
  }

  /** @param {Entries} changes */
  write(changes) {
    this.progress.write(changes);
    this.draw(this.progress.isSolved ? "Solved!" : "");
  }

  /** In a message it takes back the last letter typed, as the focus has moved on from that. */
  backspace() {
    const last = this.run.pop();
    if (!last) return this.write({ [nameOf(this.board.chosen)]: "" });
    if (last.changed) this.progress.undo();
    this.moveTo(last.box);
    this.draw();
  }

  /**
   * Whether the message itself has this mark after the letter just typed. It is passed over once.
   * @param {string} mark
   */
  passesOver(mark) {
    const isNext = this.run[this.run.length - 1]?.box.parentElement?.nextElementSibling?.textContent === mark;
    if (isNext) this.run = [];
    return isNext;
  }

  undo() {
    this.run = [];
    this.progress.undo();
    this.draw();
  }

  clear() {
    this.progress.clear();
    [this.hint, this.run] = [null, []];
    this.draw("Cleared. Undo brings it back.");
  }

  /** Another reading of a cipher may keep all the rules, so it is not called wrong. */
  verdict() {
    return this.puzzle.isCipher ? "That is not the hidden text." : "Something is wrong.";
  }

  /** Mark what is wrong, and say so. If nothing is, it says nothing. */
  findWrong() {
    const { entries } = this.progress;
    const wrong = wrongNames(this.puzzle, entries);
    this.found = Object.fromEntries(wrong.map((name) => [name, entries[name]]));
    return wrong.length ? `${this.verdict()} Look again at ${this.named(wrong)}.` : "";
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
    // So that what the hint says can be typed at once.
    const first = this.hint.settles[0];
    this.board.boxes.find((box) => nameOf(box) === first)?.focus({ preventScroll: true });
    const more = this.hint.settles.length ? "" : "This narrows it down. Ask again for the next step.";
    this.draw(this.findWrong() || more);
    measurePanel();
    byId("advice").scrollIntoView({ block: "nearest" });
  }

  acceptHint() {
    const settles = this.hint?.settles ?? [];
    this.run = [];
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
    /** @type {Record<string, () => void>} */
    const actions = {
      ArrowLeft: () => board.along(-1).focus(),
      ArrowRight: () => board.along(1).focus(),
      ArrowUp: () => board.vertically(-1).focus(),
      ArrowDown: () => board.vertically(1).focus(),
      Enter: () => (this.progress.isSolved ? showNext() : board.nextEmpty() ? board.nextEmpty()?.focus() : this.check()),
      Delete: () => {
        this.run = [];
        this.backspace();
      },
      Backspace: () => this.backspace(),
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

function showNext() {
  show(game.nextUnsolved() ?? game.number);
  game.board.chosen.focus({ preventScroll: true });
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
    ? event.key.toLowerCase() === "z" && !event.shiftKey && (() => game.undo())
    : !event.altKey && (anywhere[event.key] ?? (inBox && game.actionFor(event.key)));
  if (action) {
    event.preventDefault();
    if (!game.passesOver(event.key)) action();
  } else if (!inBox && !isCommand && game.puzzle.keys.includes(event.key.toUpperCase())) {
    game.board.chosen.focus(); // the key then lands there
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
  next: showNext,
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
