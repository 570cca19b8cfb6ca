"""Check an explanation as a very patient reader would. It shares no code with the package."""

import random
import re
from fractions import Fraction
from itertools import permutations, product

_OFFERED = r"(?:at most|at least|Only|would be|That is|only|But|but|\.| ) "
_WORKED = re.compile(rf"{_OFFERED}(\d+(?: [-+×÷] \d+)+) = (\d+)(?: remainder (\d+))?(?![\w?/]| [+×])")
_SLIPS = re.compile(r"\.\.| [,.;)]|None|\(\)|[{}]|(?<!that )\b(?:is|be|are|So|but|But|and)[.,;]")
_NUMBER = r"\d+(?:\.\d+)*"
_CITATION = re.compile(rf"[(]steps? ((?:{_NUMBER}|, | and | to )+)[)]")
_TALLEST_TABLE = 13  # with its heading
_LONGEST_LINE = 80  # words


def every_step(steps):
    for step in steps:
        yield step
        yield from every_step(step.steps or ())


def _value(arithmetic):
    return eval(arithmetic.replace("×", "*").replace("÷", "* Fraction(1) /"), {"Fraction": Fraction})


def check_sentences(steps, prefix="", earlier=()):
    """They are whole and short, their arithmetic is true, and they cite only steps that still hold."""
    for at, step in enumerate(steps, 1):
        text, number = step.text, f"{prefix}{at}"
        assert text.endswith(".") or text.splitlines()[-1].startswith("  "), text
        assert len(text.split()) >= 4 and not _SLIPS.search(text), text
        assert not any(re.search(r"\S  ", line) for line in text.splitlines() if line[0] != " "), text
        assert max(len(line.split()) for line in text.splitlines()) <= _LONGEST_LINE, text
        assert all(table.count("\n") <= _TALLEST_TABLE for table in re.findall(r"(?:\n  .*)+", text)), text
        for arithmetic, result, remainder in _WORKED.findall(text):
            over = Fraction(int(remainder), int(arithmetic.split()[-1])) if remainder else 0
            assert _value(arithmetic) == int(result) + over, text
        for cited in re.findall(_NUMBER, " ".join(_CITATION.findall(text))):
            assert cited in earlier, text
        earlier = (*earlier, number)
        check_sentences(step.steps or (), f"{number}.", earlier)


def check_against_solutions(result, answers):
    """No solution is struck, what all share is settled, and with none the steps end in a contradiction."""
    assert result.verdict == ["none", "unique", "multiple"][min(len(answers), 2)]
    check_sentences(result.steps)
    for step, answer in product(result.steps, answers):
        assert all(answer[name] in left for name, left in step.leaves.items() if name in answer), step.text
    if not answers:
        assert not all(result.steps[-1].leaves.values()) or "impossible" in result.steps[-1].text
    elif result.steps and len(answers) <= 100:
        shared = {x: value for x, value in answers[0].items() if all(each[x] == value for each in answers)}
        assert result.steps[-1].known == shared


def random_sum(chance: random.Random, base, addends, width):
    """Mostly a true sum in letters, and sometimes one with a letter changed."""
    numbers = [chance.randrange(base ** (width - 2) + 1, base**width) for _ in range(addends)]
    letters = chance.sample("ABCDEFGHIJKLMNOP", base)

    def spelled(number):
        return (spelled(number // base) if number >= base else "") + letters[number % base]

    total = spelled(sum(numbers))
    if chance.random() < 0.25:
        total = total[:-1] + chance.choice(letters)
    return f"{' + '.join(map(spelled, numbers))} = {total}"


class Sum:
    """A plain sum, with each rule read as the docs define it."""

    def __init__(self, text, base=10):
        *self.addends, self.total = self.words = re.findall("[A-Z]+", text)
        self.base, self.letters = base, sorted(set("".join(self.words)))
        initials = {word[0] for word in self.words if len(word) > 1}
        self.start = {x: set(range(x in initials, base)) for x in self.letters}
        most = 0
        for number in range(1, max(map(len, self.words))):
            most = (most + (base - 1) * sum(len(word) >= number for word in self.addends)) // base
            self.start[f"c{number}"] = set(range(most + 1))

    def solutions(self):
        keys = (
            dict(zip(self.letters, x, strict=True)) for x in permutations(range(self.base), len(self.letters))
        )
        return [key for key in keys if all(key[x] in self.start[x] for x in key) and not self._excess(key)]

    def _excess(self, key):
        *addends, total = (
            sum(key[x] * self.base**at for at, x in enumerate(word[::-1])) for word in self.words
        )
        return sum(addends) - total

    def _adds_up(self, number, key):
        *above, below = (key[word[-number]] if len(word) >= number else 0 for word in self.words)
        return sum(above) + key.get(f"c{number - 1}", 0) == below + self.base * key.get(f"c{number}", 0)

    def _keys(self, names, state):
        keys = [{}]
        for name in names:
            taken = self.letters if name in self.letters else ()
            keys = [
                key | {name: x} for key in keys for x in state[name] - {key.get(other) for other in taken}
            ]
        return keys

    def _allows(self, step, state):
        if step.rule == "column":
            assert 1 <= len(step.columns) <= 2
            names = {word[-n] for n in step.columns for word in self.words if len(word) >= n}
            names |= {f"c{n - back}" for n in step.columns for back in (0, 1)} & state.keys()
            return any(
                all(self._adds_up(n, key) for n in step.columns) for key in self._keys(sorted(names), state)
            )
        excesses = [self._excess(key) for key in self._keys(self.letters, state)]
        if step.rule == "total":
            return bool(excesses) and min(excesses) <= 0 <= max(excesses)
        if step.rule == "remainder":
            return any(excess % (self.base - 1) == 0 for excess in excesses)
        assert step.rule == "digits"
        return bool(excesses)

    def _narrowed(self, state, leaves):
        state = {name: values & set(leaves.get(name, values)) for name, values in state.items()}
        for _, x, y in product(self.letters, repeat=3):
            if x != y and len(state[x]) == 1:
                state[y] = state[y] - state[x]
        return state

    def follow(self, steps, state=None):
        state = self._narrowed(state or self.start, {})
        for step in steps:
            gone = {name: state[name] - set(left) for name, left in step.leaves.items()}
            assert any(gone.values()) or not all(state.values()), f"it changes nothing: {step.text}"
            if step.rule == "suppose":
                assert not all(self.follow(step.steps, self._narrowed(state, step.assume)).values()), (
                    step.text
                )
                assert gone == {name: set(values) for name, values in step.assume.items()}
            else:
                assert not any(self._allows(step, state | {x: gone[x]}) for x in gone if gone[x]), step.text
            state = self._narrowed(state, step.leaves)
        return state
