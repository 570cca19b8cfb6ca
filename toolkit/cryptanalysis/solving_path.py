"""The path that a solver of newspaper cryptograms might take to a reading, with no word list.

One-letter words, apostrophes and doubled letters come first. Then it is always the word whose pattern and
known letters leave the fewest common words. The reading is known beforehand, so wrong turns are left out.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, islice, pairwise, takewhile
from math import exp, gcd, inf, log2
from typing import NamedTuple

from toolkit.core.deduction import Table
from toolkit.core.results import Result
from toolkit.core.steps import Difficulty, Hint, Step, as_text, clauses
from toolkit.core.text import listing
from toolkit.cryptanalysis.cache import finished
from toolkit.cryptanalysis.language_model import Language, codes_to_try, load_language
from toolkit.cryptanalysis.passage import Token, sample, tokens_of
from toolkit.kinds.cryptogram.ciphertext import APOSTROPHE, Word
from toolkit.kinds.cryptogram.display import pattern_in_words
from toolkit.kinds.cryptogram.puzzle import Message

Letters = Mapping[str, Sequence[str]]  # the plain letters still open to some symbols, likeliest first

_WEIGHED = 300  # words for each place; the rarer ones add next to nothing
_RIVAL = 1 / 12  # a word or a letter is worth a thought if it is this likely, beside the likeliest
_MOST_RIVALS = 4
_MOST_READ_OFF = 8
_MOST_APOSTROPHES = 2
_EVERYDAY = 13.0  # nats; a rarer word is not offered as a rival
_TEMPTING = 9.0  # nats; the reader is sure to think of so common a word
_NEARLY_READ = 2 / 3  # of the symbols; after that the easy words share a table
_LEAST_LISTED = 0.5  # with a smaller share of its words in the dictionary, a text is in another language

_LONGEST_DOUBLED = 5  # letters; in a longer word it is the whole pattern that tells, and not the pair

# The effort of finding a word, in the units that grade a sum.
_FEW_BLANKS = 3  # with more, most people need a dictionary of patterns
_FOR_A_FURTHER_BLANK, _FOR_A_RIVAL, _FOR_A_HALVING, _FOR_A_NAME = 3.0, 1.5, 2.0, 4.0
_FOR_RARITY = 0.3  # for each nat
_FOR_A_REPEAT, _FOR_A_LETTER = 2.0, 0.8
_UNHEARD_OF = 1 / 20  # the chance of each blank in a word that is not among those weighed
_HARD_WORD = 10  # efforts are squared and divided by this, so that one leap outweighs many easy words

_NO_BREAKS = (
    "The message has no word breaks. These steps use those of the reading; you would have to guess them."
)


@dataclass(frozen=True)
class Entry:
    """A different word of the message."""

    cipher: Word
    plain: str
    uses: int
    is_name: bool
    neighbours: tuple[str, str]  # the plain words before and after it in its sentence, or nothing


class Fits(NamedTuple):
    """The dictionary's words that an entry could still be."""

    size: int
    chances: Mapping[str, float]  # of the likeliest, in order

    @property
    def common(self) -> list[str]:
        return _rivals(self.chances)


def _rivals(chances: Mapping[str, float]) -> list[str]:
    top = max(chances.values(), default=0)
    return sorted((x for x, chance in chances.items() if chance >= top * _RIVAL), key=lambda x: -chances[x])


def solving_path(message: Message, reading: Result) -> Result:
    """The reading with its steps. It has none if it is in no language that we know."""
    best = reading.solutions[0]
    key = {symbol: str(plain) for symbol, plain in best.unknowns().items()}
    for code in [reading.language] if reading.language else codes_to_try(message.language, key.values()):
        language = finished(load_language(code))
        entries = list(_entries(message, best.text, key, language))
        listed = sum(language.listed_cost(each.plain) is not None for each in entries)
        if reading.language or listed >= _LEAST_LISTED * len(entries):
            pencil = _Pencil(message, entries, key, language, reading)
            steps = tuple(pencil.steps())
            # Finding the word breaks is most of the work, and it is not counted.
            return replace(
                reading, steps=steps, difficulty=Difficulty.of(pencil.work) if pencil.has_breaks else None
            )
    return replace(reading, steps=())


def _entries(message: Message, text: str, key: Mapping[str, str], language: Language) -> Iterator[Entry]:
    if not message.is_prose:
        text = "\n".join("".join(key.get(symbol, "'") for symbol in word) for word in message.words)
    symbols = {plain: symbol for symbol, plain in key.items()} | {"'": APOSTROPHE}
    tokens = tokens_of(text, language.elides)
    uses, seen = Counter(token.word for token in tokens), set[str]()
    for at, token in enumerate(tokens := sample(tokens)):
        if token.word not in seen and symbols.keys() >= set(token.word):
            seen.add(token.word)
            cipher, is_name = tuple(map(symbols.__getitem__, token.word)), token.is_name or token.is_initial
            neighbours = _neighbours(tokens, at) if message.is_prose and not is_name else ("", "")
            yield Entry(cipher, token.word, uses[token.word], is_name, neighbours)


def _neighbours(tokens: Sequence[Token], at: int) -> tuple[str, str]:
    follows = at + 1 < len(tokens) and not tokens[at + 1].starts_sentence
    return "" if tokens[at].starts_sentence else tokens[at - 1].word, tokens[at + 1].word if follows else ""


class _Pencil:
    """What the solver has written in so far."""

    def __init__(
        self,
        message: Message,
        entries: list[Entry],
        key: Mapping[str, str],
        language: Language,
        reading: Result,
    ) -> None:
        self._message, self._entries, self._key = message, entries, key
        self._language, self._doubtful = language, reading.doubtful or {}
        # A pattern that the solver was not told of is no help along the way.
        self._pattern = reading.key if reading.key and reading.key["family"] == message.key_family else None
        self._open: dict[str, Sequence[str]] = {}
        self._reasons: dict[str, str] = {}  # why each symbol was last narrowed
        self._has_guessed = False
        self.work = 0.0
        # The reading may have ignored spaces that were there to mislead.
        printed = {"".join(word) for word in message.words}
        found = sum(any("".join(entry.cipher) in word for word in printed) for entry in entries)
        self.has_breaks = message.has_breaks and found == len(entries) and len(printed) * 2 > len(entries)

    @property
    def _known(self) -> dict[str, str]:
        return {symbol: plains[0] for symbol, plains in self._open.items() if len(plains) == 1}

    def steps(self) -> Iterator[Step]:
        steps = self._by_words()
        while not self._is_key_fixed():
            if not (step := next(steps, None)):
                return
            yield step
        if rest := self._rest_of_key():
            assert self._pattern
            claim = f"You know that the key is {self._pattern['family'].capitalize()}."
            argument = "Only one such key has the letters found. " if self._known else ""
            argument += pattern_in_words(self._pattern)
            yield self._step("key", claim, argument, rest, forced=True)

    def _is_key_fixed(self) -> bool:
        """Atbash has one key. One letter fixes a shift, and two an affine key, if their gap is invertible."""
        if not self._pattern:
            return False
        alphabet = self._pattern["plain"]
        places = [alphabet.index(plain) for plain in self._known.values() if plain in alphabet]
        match self._pattern["family"]:
            case "atbash":
                return True
            case "caesar":
                return bool(places)
            case "affine":
                return any(gcd(a - b, len(alphabet)) == 1 for a, b in combinations(places, 2))
        return False

    def _rest_of_key(self) -> Letters:
        known = self._known
        return {symbol: [plain] for symbol, plain in self._key.items() if symbol not in known}

    def _cribs(self) -> Iterator[Step]:
        symbols = {plain: symbol for symbol, plain in self._key.items()}
        for crib in self._message.cribs:
            words = [tuple(symbols[x] for x in word if x in symbols) for word in crib.split()]
            if leaves := {x: [self._key[x]] for word in words for x in word if x not in self._known}:
                place = " ".join(map(self._written, words))
                yield self._step(
                    "given", f"You know that the message has {crib}.", f"That fits {place}.", leaves
                )

    def _by_words(self) -> Iterator[Step]:
        if given := {x: [self._key[x]] for x in self._message.given if x in self._key}:
            yield self._step("given", "", "Start with what you are given.", given, forced=True)
        yield from self._cribs()
        yield from self._one_letter_words()
        yield from islice(self._apostrophes(), _MOST_APOSTROPHES)
        yield from islice(self._doubled_letters(), 1)
        yield from self._after_q()
        while entry := self._easiest(self._open):
            is_nearly_read = len(self._known) > _NEARLY_READ * len(self._key)
            if is_nearly_read and self._is_clear(entry) and (table := self._reading_off()):
                yield table
            else:
                yield self._word(entry)
        if rest := self._rest_of_key():
            yield self._step("guess", "", "These are in no word that could tell them.", rest)

    def _fits(self, entry: Entry, letters: Letters) -> Fits:
        bucket, costs = self._language.bucket(entry.plain)
        taken, chosen = {plains[0] for plains in letters.values() if len(plains) == 1}, bucket.everything
        for symbol, having in zip(entry.cipher, bucket.having, strict=False):
            if symbol != APOSTROPHE:
                plains = letters.get(symbol, list(having))
                free = plains if len(letters.get(symbol, ())) == 1 else [x for x in plains if x not in taken]
                chosen &= sum(having.get(x, 0) for x in free if self._message.allows(symbol, x))
        count, chances = chosen.bit_count(), dict[str, float]()
        while chosen and len(chances) < _WEIGHED:
            word = bucket.words[(chosen & -chosen).bit_length() - 1]
            chances[word] = exp(-costs[word])
            chosen &= chosen - 1
        total = sum(chances.values())
        return Fits(count, {word: chance / total for word, chance in chances.items()})

    # The openings narrow a symbol to a few letters.

    def _one_letter_words(self) -> Iterator[Step]:
        alone = [x for x in self._entries if len(x.cipher) == 1 and not x.is_name and _blanks(x, self._open)]
        words = self._fits(alone[0], self._open).common if alone else []
        if symbols := [entry.cipher[0] for entry in alone if entry.plain in words]:
            claim = f"{listing(symbols)} {'are words' if symbols[1:] else 'is a word'} of one letter."
            argument = f"Such a word is nearly always {_either(self._fits(alone[0], {}).common)}."
            leaves = {x: [word for word in words if self._message.allows(x, word)] for x in symbols}
            yield self._step("one letter", claim, argument, leaves)

    def _apostrophes(self) -> Iterator[Step]:
        for entry in self._entries:
            if APOSTROPHE in entry.cipher:
                at = entry.cipher.index(APOSTROPHE)
                places, side = (
                    (slice(at + 1, None), "after") if entry.cipher[at + 1 :] else (slice(at), "before")
                )
                word, part = self._written(entry.cipher), self._written(entry.cipher[places])
                claim = f"{word} has {part} {side} an apostrophe."
                yield from self._opening("apostrophe", claim, entry, places)

    def _doubled_letters(self) -> Iterator[Step]:
        for entry in (each for each in self._entries if len(each.cipher) <= _LONGEST_DOUBLED):
            for at, (first, second) in enumerate(pairwise(entry.cipher)):
                if first == second != APOSTROPHE:
                    claim = f"{self._written(entry.cipher)} has a doubled letter, {first}."
                    yield from self._opening("doubled letter", claim, entry, slice(at, at + 2))

    def _after_q(self) -> Iterator[Step]:
        pairs = (pair for entry in self._entries for pair in pairwise(entry.cipher))
        for first, second in dict.fromkeys(pairs):
            if self._known.get(first) == "Q" and self._key.get(second) == "U" and second not in self._known:
                yield self._step(
                    "after Q", f"{second} comes after Q.", "That is nearly always U.", {second: ["U"]}
                )

    def _opening(self, rule: str, claim: str, entry: Entry, places: slice) -> Iterator[Step]:
        """What words of this pattern mostly have in these places, if that is a short list and right."""
        chances, examples = defaultdict[str, float](float), dict[str, str]()
        for word, chance in self._fits(entry, self._open).chances.items():
            chances[word[places]] += chance
            examples.setdefault(word[places], word)
        parts = _rivals(chances)
        leaves = self._news(entry.cipher[places], parts)
        if leaves and entry.plain[places] in parts and len(parts) <= _MOST_RIVALS:
            such = [examples[part] for part in parts if "'" not in examples[part]]
            argument = f"In a word like this, that is most often {_either(parts)}"
            argument += f", as in {listing(such)}." if such else "."
            yield self._step(rule, claim, argument, leaves)

    def _news(self, symbols: Word, words: Sequence[str]) -> Letters:
        """What it would add to know that these symbols spell one of these words."""
        letters = {x: list(dict.fromkeys(word[at] for word in words)) for at, x in enumerate(symbols)}
        return {
            x: plains
            for x, plains in letters.items()
            if x != APOSTROPHE and (x not in self._open or len(plains) < len(self._open[x]))
        }

    # Then whole words.

    def _easiest(self, letters: Letters) -> Entry | None:
        """A word catches the eye if it comes often, or is long and nearly filled in."""
        unread = (entry for entry in self._entries if _blanks(entry, letters))

        def dullness(entry: Entry) -> float:
            filled = _filled(entry, letters)
            lead = max(0, len(filled) - 2 * filled.count("?"))
            return self._effort(entry, letters) - _FOR_A_REPEAT * min(entry.uses, 4) - _FOR_A_LETTER * lead

        return min(unread, key=dullness, default=None)

    def _shortlist(self, entry: Entry, fits: Fits) -> list[str]:
        """The few common words that fit, if the right one is among them and they agree on a new letter."""
        words = [x for x in fits.common if x == entry.plain or self._is_everyday(x) or x == fits.common[0]]
        agree = any(len(plains) == 1 for plains in self._news(entry.cipher, words).values())
        return words if entry.plain in words and len(words) <= _MOST_RIVALS and agree else []

    def _is_everyday(self, word: str, most: float = _EVERYDAY) -> bool:
        return (self._language.listed_cost(word) or inf) <= most

    def _effort(self, entry: Entry, letters: Letters) -> float:
        """Little where few common words fit, few letters are missing, and the word is a familiar one."""
        fits, blanks = self._fits(entry, letters), len(_blanks(entry, letters))
        words, chance = self._shortlist(entry, fits), fits.chances.get(entry.plain, _UNHEARD_OF**blanks)
        rarity = self._language.listed_cost(entry.plain) or _EVERYDAY
        effort = blanks + _FOR_A_FURTHER_BLANK * max(0, blanks - _FEW_BLANKS) + _FOR_RARITY * rarity
        effort += _FOR_A_RIVAL * (len(words) - 1 if words else _MOST_RIVALS)
        return effort - _FOR_A_HALVING * log2(max(chance, _UNHEARD_OF**blanks)) + _FOR_A_NAME * entry.is_name

    def _word(self, entry: Entry) -> Step:
        fits, truth, blanks = self._fits(entry, self._open), entry.plain, _blanks(entry, self._open)
        words = self._shortlist(entry, fits)
        if words[1:] and self._easiest({**self._open, **self._news(entry.cipher, words)}) is entry:
            words = []  # no other word would settle it, so it is guessed at once
        leaves = self._news(entry.cipher, words or [truth])
        doubts = [x for x, plains in leaves.items() if len(plains) == 1 < len(self._doubtful.get(x, ()))]
        is_forced = words == [truth] and fits.size == 1 and self.has_breaks and not doubts
        said = [self._taken(entry)]
        if is_forced:
            said.append(f"With the letters that are left, the dictionary has only {truth}.")
        elif words[1:]:
            said.append(f"That is likely {_either(words)}; another word will settle it.")
        else:
            said.append(
                f"{truth} is much the commonest word that fits." if words else self._guess(entry, fits)
            )
        pairs = (
            (self._key[x], other) for x in doubts for other in self._doubtful[x] if other != self._key[x]
        )
        if words and (rivals := list(filter(self._is_everyday, (truth.replace(*pair) for pair in pairs)))):
            said.append(f"It could also be {_either(rivals)}, if that makes sense here.")
        if (
            len(blanks) > _FEW_BLANKS
            and 2 * _filled(entry, self._open).count("?") > len(truth) > _LONGEST_DOUBLED
        ):
            said.append("Few would see that without a dictionary of patterns.")
        self.work += self._effort(entry, self._open) ** 2 / _HARD_WORD
        return self._step(
            "word" if words else "guess", self._described(entry), as_text(said), leaves, is_forced
        )

    def _taken(self, entry: Entry) -> str:
        """Why it is not a commoner word that shows the same letters."""
        own = {x: plains for x, plains in self._open.items() if x in entry.cipher}
        commonest = next(iter(self._fits(entry, own).chances), entry.plain)
        taken = [
            x
            for x, y in zip(commonest, _filled(entry, own), strict=True)
            if y == "?" and x in self._known.values()
        ]
        is_plain = (
            not taken or not self._is_everyday(commonest, _TEMPTING) or _filled(entry, own).count("?") > 1
        )
        return "" if is_plain else f"It is not {commonest}, as {taken[0]} is taken."

    def _is_clear(self, entry: Entry) -> bool:
        if any(len(self._doubtful.get(x, ())) > 1 for x in _blanks(entry, self._open)):
            return False
        return self._shortlist(entry, self._fits(entry, self._open)) == [entry.plain]

    def _reading_off(self) -> Step | None:
        """A table of words that each have one likely filling, if there are several."""
        before, table, leaves = dict(self._open), Table(), dict[str, Sequence[str]]()
        is_forced, work = self.has_breaks, 0.0
        while len(table) < _MOST_READ_OFF and (entry := self._easiest(self._open)) and self._is_clear(entry):
            is_forced &= self._fits(entry, self._open).size == 1
            work += self._effort(entry, self._open) ** 2 / _HARD_WORD
            table.append((self._located(entry), _filled(entry, self._open), entry.plain))
            leaves |= self._news(entry.cipher, [entry.plain])
            self._open |= leaves
        self._open = before
        if len(table) < 2:
            return None
        self.work += work
        claim = "Now read off words in turn, with the letters that are left:"
        return replace(self._step("word", claim, table, leaves, is_forced), hint=Hint(claim, _pairs(leaves)))

    def _guess(self, entry: Entry, fits: Fits) -> str:
        truth = entry.plain
        if entry.is_name:
            return f"It is a name, which the letters cannot settle. The best guess is {truth}."
        if self._language.listed_cost(truth) is None:
            return f"Our dictionary has no word for it. The letters that are left best spell {truth}."
        shown = [word for word in fits.common if word == truth or self._is_everyday(word)][:_MOST_RIVALS]
        likelier = list(takewhile(truth.__ne__, shown))
        if len(entry.cipher) == 1 or shown in ([], [truth]):
            return f"Try {truth}."
        rivals = (
            f"The commonest {'words that fit are' if shown[1:] else 'word that fits is'} {listing(shown)}."
        )
        if not likelier:
            return f"{rivals} Try {truth}."
        if not likelier[1:] and (clash := self._clash(entry, likelier[0])):
            return f"{rivals} But {clash}. Try {truth}."
        read = [word if set(word) <= {*self._known.values(), "'"} else "" for word in entry.neighbours]
        if any(read):
            return f"{rivals} But “{' '.join(filter(None, (read[0], truth, read[1])))}” reads best."
        return f"{rivals} No clue decides it, so you would guess and rub out until you came to {truth}."

    def _clash(self, entry: Entry, rival: str) -> str:
        """Another word that the rival would spoil, if there is one."""
        tried = {**self._open, **self._news(entry.cipher, [rival])}
        for other in self._entries:
            is_crossed = other is not entry and set(other.cipher) & set(_blanks(entry, self._open))
            if is_crossed and self._fits(other, self._open).size and not self._fits(other, tried).size:
                word, spoilt = self._written(other.cipher), _filled(other, tried)
                return f"{rival} would make {word} read {spoilt}, and no word of its pattern fits that"
        return ""

    def _described(self, entry: Entry) -> str:
        written, blanks, filled = self._located(entry), _blanks(entry, self._open), _filled(entry, self._open)
        times = {1: "", 2: ", which comes twice,"}.get(entry.uses, f", which comes {entry.uses} times,")
        repeated = [x for x in blanks if entry.cipher.count(x) > 1]
        if filled.strip("?'"):
            said = [
                f"{written}{times} reads {filled}{f', with {listing(repeated)} repeated' * bool(repeated)}"
            ]
        elif len(entry.cipher) == 1:
            said = [] if written in self._open else [f"{written}{times} is a word of one letter"]
        else:
            length = sum(x != APOSTROPHE for x in entry.cipher)
            shape = f"letters, with {listing(repeated)} repeated" if repeated else "different letters"
            said = [f"{written}{times} has {length} {shape}"]
        said += [f"{x} stands for {_either(self._open[x])}" for x in blanks if x in self._open]
        return f"{clauses(said)}."

    def _step(
        self, rule: str, claim: str, argument: str | Table, leaves: Letters, forced: bool = False
    ) -> Step:
        reason = as_text([claim, argument])
        earlier = [self._reasons[x] for x in leaves if x in self._reasons]
        self._reasons |= dict.fromkeys(leaves, reason)
        self._open |= leaves
        left_over = self._left_over()
        said = [f"{x} stands for {_either(plains)}" for x, plains in leaves.items() if plains[1:]]
        verdict = (
            "Likely" if not forced else "Forced, if we are right so far" if self._has_guessed else "Forced"
        )
        conclusion = f"\n{verdict}: {clauses([*filter(None, [_pairs(leaves)]), *said])}."
        lead = "" if self.has_breaks or self._has_guessed else f"{_NO_BREAKS}\n" * (not forced)
        self._has_guessed |= not forced
        leaves = {**leaves, **left_over}
        return Step(
            rule=rule,
            text=as_text([lead, reason, conclusion, f"That leaves {_pairs(left_over)}." * bool(left_over)]),
            leaves={symbol: tuple(plains) for symbol, plains in leaves.items()},
            forced=forced,
            known=self._known,
            hint=Hint(claim, _pairs(leaves), as_text([*dict.fromkeys(earlier), reason])),
        )

    def _left_over(self) -> Letters:
        """Strike the letters that are taken. Returns the symbols that this settles."""
        before = self._known
        while shrunk := {
            symbol: [x for x in plains if x not in self._known.values()]
            for symbol, plains in self._open.items()
            if plains[1:] and not set(plains).isdisjoint(self._known.values())
        }:
            self._open |= shrunk
        return {symbol: [plain] for symbol, plain in self._known.items() if symbol not in before}

    def _located(self, entry: Entry) -> str:
        return self._written(entry.cipher) + self._message.place_of(entry.cipher)

    def _written(self, word: Word) -> str:
        return self._message.written(word)


def _either(options: Sequence[str]) -> str:
    return listing(list(options), len(options), "or")


def _pairs(letters: Letters) -> str:
    """Of the symbols that are settled."""
    return listing([f"{x} = {plains[0]}" for x, plains in letters.items() if not plains[1:]], len(letters))


def _blanks(entry: Entry, letters: Letters) -> list[str]:
    return [x for x in dict.fromkeys(entry.cipher) if x != APOSTROPHE and len(letters.get(x, ())) != 1]


def _filled(entry: Entry, letters: Letters) -> str:
    return "".join(letters[x][0] if len(letters.get(x, ())) == 1 else "?" if x else "'" for x in entry.cipher)
