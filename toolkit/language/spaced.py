"""Read a message whose word breaks are known, a word at a time."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

from toolkit.language.beam import fitting, likeliest, pairs_of, partial_keys
from toolkit.language.model import Language
from toolkit.language.passage import Key, Passage
from toolkit.language.reader import Reader, Standards
from toolkit.language.scoring import Scorer

_KEYS_RERANKED = 25  # the beam weighs no neighbouring words, so its leader is not always the best
_KEYS_CLIMBED = 3
_WORDS_TRIED = 12  # in the place of a word that has several letters of its own
_PROSE = Standards(fluent=2.0, readable=2.3, enough_letters=26)
_LISTED_WORD = 4.0  # what a word costs more in a list, which lacks the common words that make prose cheap


class SpacedReader(Reader):
    widths = 15, 100, 600

    def __init__(self, passage: Passage, language: Language) -> None:
        self.scorer = Scorer(passage, language)
        super().__init__(passage, language, self.scorer.allowed)
        self.length = self.scorer.length
        extra = 0 if passage.is_prose else _LISTED_WORD * len(self.scorer.slots) / self.length
        self.standards = _PROSE._replace(fluent=_PROSE.fluent + extra, readable=_PROSE.readable + extra)
        self._slots_with = Counter(cipher for slot in self.scorer.slots for cipher in slot.letters)

    def text_cost(self, key: Key) -> float:
        return self.scorer.cost(key)

    def words(self, key: Key) -> list[str]:
        words = zip(self.scorer.slots, self.scorer.words(key), strict=True)
        return [word for slot, word in words for _ in range(slot.uses)]

    def starts(self, width: int, deadline: float) -> list[Key]:
        partial = partial_keys(self.scorer, self.cribs.seeds, width, deadline)
        keys = [key for key in map(self.completed, partial[:_KEYS_RERANKED]) if key]
        return sorted(keys, key=self.cost)[:_KEYS_CLIMBED]

    def completed(self, partial: Key) -> Key | None:
        """Give each open letter the commonest plain letter left, and then the one that reads best."""
        key = dict(partial)
        missing = [cipher for cipher in self.passage.letters if cipher not in key]
        for cipher in missing:
            taken = set(key.values())
            spare = next((plain for plain in self.allowed[cipher] if plain not in taken), None)
            if spare is None:
                return None
            key[cipher] = spare
        for cipher in missing:
            taken = set(key.values()) - {key[cipher]}
            key = min(({**key, cipher: x} for x in self.allowed[cipher] if x not in taken), key=self.cost)
        return key

    def neighbours(self, key: Key) -> Iterator[Key]:
        yield from self.swaps(key)
        # The letters that only one word has can all change at once.
        for slot in self.scorer.slots:
            own = [cipher for cipher in slot.letters if self._slots_with[cipher] == 1]
            if len(own) > 1:
                rest = {cipher: plain for cipher, plain in key.items() if cipher not in own}
                words = likeliest(slot, fitting(slot, rest, self.scorer.candidates[slot]))
                for word in islice(words, _WORDS_TRIED):
                    yield {**key, **pairs_of(slot, word)}
