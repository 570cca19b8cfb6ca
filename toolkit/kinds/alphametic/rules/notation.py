"""How the steps speak of digits, unknowns and carries, and of why a digit is no longer open."""

from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from toolkit.core.deduction import State, Worksheet, greatest, is_settled, least, members, settled
from toolkit.core.steps import clauses
from toolkit.core.text import listing, ordinal
from toolkit.kinds.alphametic.ast import Place

Values = Mapping[str, int]
Number = tuple[Place, ...]

_PLACES = (
    *("units", "tens", "hundreds", "thousands", "ten-thousands", "hundred-thousands"),
    *("millions", "ten-millions", "hundred-millions"),
)
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_LONGEST_RUN = 3  # more digits in a row than this read better as a range
_LONGEST_LIST = 5  # with more digits left, a step says only what has changed


class Carry(NamedTuple):
    into: str  # `the tens`
    of: str  # which sum, if the puzzle has several
    most: int


@dataclass
class Notation:
    base: int
    distinct: frozenset[str]
    first: str  # any one unknown
    initials: Container[str | int]
    names: Mapping[Number, str]  # of the numbers that hold a `?`, which has no name of its own
    carries: dict[str, Carry] = field(default_factory=dict)

    def place(self, number: int) -> str:
        """A column's name, counting from 1 at the units."""
        return _PLACES[number - 1] if self._is_named(number) else f"column {number} from the right"

    def the_place(self, number: int) -> str:
        return f"the {self.place(number)}" if self._is_named(number) else f"column {number}"

    def column(self, number: int) -> str:
        return f"the {self.place(number)} column" if self._is_named(number) else self.place(number)

    def _is_named(self, number: int) -> bool:
        return number == 1 or (self.base == 10 and number <= len(_PLACES))

    def symbol(self, name: str) -> str:
        """An unknown as it stands in a sum."""
        return "carry" if name in self.carries else "?" if name[0] == "?" else name

    def noun(self, name: str) -> str:
        """An unknown as a sentence names it."""
        if name in self.carries:
            return f"the carry to {self.carries[name].into}"
        if name[0] != "?":
            return name
        number = self._home(name)
        if len(number) == 1:
            return self.names[number]
        at = number.index(name) + 1
        return f"the {'last' if at == len(number) else nth(at)} digit of {self.names[number]}"

    def label(self, name: str) -> str:
        """What heads its column of a table."""
        if name[0] != "?":
            return self.symbol(name)
        return self.noun(name).replace("the ", "").replace(" digit", "")

    def _home(self, name: str) -> Number:
        return next(number for number in self.names if name in number)

    def written(self, number: Number, known: Values) -> str:
        """With the known digits in place of their letters."""
        text = "".join(
            str(x) if isinstance(x, int) else str(known[x]) if x in known else self.symbol(x) for x in number
        )
        return text.lstrip("0") or "0" if text.isdecimal() else text

    def called(self, number: Number, known: Values) -> str:
        """As `written`, but by its name if it would show a `?`."""
        text = self.written(number, known)
        if "?" not in text:
            return text
        name = next(x for x in number if isinstance(x, str) and x[0] == "?")
        if len(number) == 1:
            return self.noun(name)
        home = self._home(name)
        if number == home:
            return self.names[home]
        return f"the start of {self.names[home]}" if number == home[: len(number)] else text

    def says(self, name: str, values: int, before: int = 0) -> str:
        """What is known of an unknown. Given what was open `before`, it may say just what has changed."""
        left, gone, noun = members(values), members(before & ~values), self.noun(name)
        if name in self.carries:
            return f"{_carried(values)} to {self.carries[name].into}"
        if len(left) == 1:
            return f"{noun} {'=' if noun == name else 'is'} {left[0]}"
        if gone and len(left) > _LONGEST_LIST:
            if len(gone) > 1 and gone[0] > left[-1]:
                return f"{noun} is at most {left[-1]}"
            if len(gone) > 1 and gone[-1] < left[0]:
                return f"{noun} is at least {left[0]}"
            if len(gone) <= _LONGEST_RUN:
                return f"{noun} is not {choices(before & ~values)}"
        return f"{noun} is {choices(values)}"

    def concludes(self, leaves: State, state: State, ways: Mapping[str | None, str]) -> Iterator[str]:
        """Settled digits first, and carries last. The `?`s of one number are told together.

        `ways` says which carries go `in` and `out` of the column that was just named.
        """
        known, told = settled({**state, **leaves}, state), set[str]()
        nearby = [name for name in ways if name in leaves]
        for name in sorted(leaves, key=lambda x: (x in self.carries, not is_settled(leaves[x]))):
            if name in told:
                continue
            number = self._home(name) if name[0] == "?" and name in known else ()
            news = [x for x in number if isinstance(x, str) and x[0] == "?" and x in leaves and x in known]
            if news[1:] or (news and self.written(number, known).isdecimal()):
                told.update(news)
                yield f"{self.names[number]} is {self.written(number, known)}"
            elif name in nearby:
                told.update(alike := [x for x in nearby if x and leaves[x] == leaves[name]])
                way = (
                    ""
                    if nearby == [name] and ways[name] == "out"
                    else " " + (" or " if leaves[name] == 1 else " and ").join(ways[x] for x in alike)
                )
                yield _carried(leaves[name]) + way
            else:
                yield self.says(name, leaves[name], state[name])

    def owner(self, digit: int, state: State) -> str | None:
        """The letter that has taken a digit."""
        return next((x for x, values in state.items() if values == 1 << digit and x in self.distinct), None)

    def why_not(self, name: str, values: int, sheet: Worksheet) -> str:
        """Why an unknown can no longer have any of these values."""
        noun, said = self.noun(name), []
        if is_settled(sheet.state[name]) and (where := sheet.citing([name])):
            return self.says(name, sheet.state[name]) + where
        owners = {x: self.owner(x, sheet.state) for x in members(values) if name in self.distinct}
        taken = [digit for digit, owner in owners.items() if owner and owner != name]
        if len(taken) > 1:
            said.append(f"{listing(list(map(str, taken)), len(taken))} are taken")
        elif taken:
            said.append(f"{taken[0]} is taken")
        values &= ~sum(1 << digit for digit in taken)
        if values & 1 and name in self.initials:
            said.append("no number starts with 0")
            values ^= 1
        if values and (steps := sheet.steps_against({name: values})):
            if name in self.carries or values.bit_count() > sheet.state[name].bit_count():
                said = [f"{noun} is {choices(sheet.state[name])}{sheet.citing([name])}"]
            else:
                said.append(f"{noun} is not {choices(values)} ({steps})")
        elif values and name in self.carries:
            said.append(f"this carry is at most {self.carries[name].most}")
        elif values:
            said.append(f"{noun} may not be {choices(values)}")
        return clauses(said)

    def obstacle(self, name: str, allowed: int, sheet: Worksheet) -> str:
        """Why fewer values are left than an argument allows, if that needs saying."""
        everything = (2 << self.loosest(name, True)) - 1
        gap, left = allowed & everything & ~sheet.state[name], allowed & sheet.state[name]
        return self.why_not(name, gap, sheet) if gap and left.bit_count() <= _LONGEST_LIST else ""

    def bridge(self, name: str, allowed: int, sheet: Worksheet) -> str:
        """The same, as a sentence."""
        return f"But {why}." if (why := self.obstacle(name, allowed, sheet)) else ""

    def loosest(self, name: str, is_greatest: bool) -> int:
        """The limit that an unknown has before any step."""
        if not is_greatest:
            return int(name in self.initials)
        return self.carries[name].most if name in self.carries else self.base - 1

    def level(self, limits: Values, state: State) -> list[list[str]]:
        """The open unknowns, in groups that share a limit. "9 + 8, as 9 is taken" would look wrong."""
        groups: dict[int | str, list[str]] = {}
        for name in sorted(limits, key=lambda x: x in self.carries):
            if not is_settled(state[name]):
                groups.setdefault(limits[name] if name in self.distinct else name, []).append(name)
        return list(groups.values())

    def grounds(self, limits: Values, is_greatest: bool, sheet: Worksheet) -> str:
        """Why these unknowns can go no further, in brackets, if that is not plain."""
        beyond = {
            name: (2 << far) - (2 << limit) if is_greatest else (1 << limit) - (1 << far)
            for name, limit in limits.items()
            if limit != (far := self.loosest(name, is_greatest)) and not is_settled(sheet.state[name])
        }
        if steps := sheet.steps_against(beyond, latest=True):
            return f" ({steps})"
        if not beyond:
            return ""
        name = max(beyond, key=lambda x: beyond[x].bit_count())
        return f" ({self.why_not(name, beyond[name], sheet)})"


def _carried(values: int) -> str:
    return f"{'nothing' if values == 1 else choices(values)} is carried"


def limits(names: Iterable[str], state: State, is_greatest: bool) -> dict[str, int]:
    end = greatest if is_greatest else least
    return {name: end(state[name]) for name in names}


def nth(number: int) -> str:
    return _ORDINALS[number - 1] if number <= len(_ORDINALS) else ordinal(number)


def choices(values: int) -> str:
    """
    >>> choices(0b1011111000)
    '3 to 7 or 9'
    """
    runs: list[list[int]] = []
    for value in members(values):
        if runs and runs[-1][-1] == value - 1:
            runs[-1].append(value)
        else:
            runs.append([value])
    parts: list[str] = []
    for run in runs:
        parts += [f"{run[0]} to {run[-1]}"] if len(run) > _LONGEST_RUN else map(str, run)
    return listing(parts, len(parts), "or")


def at_most(is_greatest: bool) -> str:
    return "at most" if is_greatest else "at least"
