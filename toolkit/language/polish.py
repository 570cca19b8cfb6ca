"""Re-rank readings by the full cost, and improve the best by small changes to its key."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

from toolkit.language.beam import fitting, likeliest, pairs_of
from toolkit.language.scoring import Key, Scorer

_WORDS_TRIED = 8


class Readings:
    """Every whole key that has been costed."""

    def __init__(self, scorer: Scorer) -> None:
        self._scorer = scorer
        self._letters = scorer.message.letters
        self._slots_with = Counter(cipher for slot in scorer.slots for cipher in slot.letters)
        self._costs: dict[str, float] = {}
        self._climbed: set[str] = set()

    def ranked(self) -> list[tuple[float, Key]]:
        best = sorted(self._costs, key=lambda name: (self._costs[name], name))
        return [(self._costs[name], dict(zip(self._letters, name, strict=True))) for name in best[:500]]

    def cost(self, key: Key) -> float:
        name = self._name(key)
        if name not in self._costs:
            self._costs[name] = self._scorer.cost(key)
        return self._costs[name]

    def _name(self, key: Key) -> str:
        return "".join([key[cipher] for cipher in self._letters])

    def completed(self, partial: Key) -> Key | None:
        """Give each open letter the commonest plain letter left, and then the one that reads best."""
        key = dict(partial)
        missing = [cipher for cipher in self._letters if cipher not in key]
        for cipher in missing:
            taken = set(key.values())
            spare = next((plain for plain in self._scorer.allowed[cipher] if plain not in taken), None)
            if spare is None:
                return None
            key[cipher] = spare
        for cipher in missing:
            taken = set(key.values()) - {key[cipher]}
            key = min(
                ({**key, cipher: x} for x in self._scorer.allowed[cipher] if x not in taken), key=self.cost
            )
        return key

    def climb(self, key: Key) -> Iterator[None]:
        """Move to the best neighbour until there is none better. It pauses after each step."""
        while self._name(key) not in self._climbed:
            self._climbed.add(self._name(key))
            key = min([key, *self._neighbours(key)], key=self.cost)
            yield

    def _neighbours(self, key: Key) -> Iterator[Key]:
        allowed = self._scorer.allowed
        owners = {plain: cipher for cipher, plain in key.items()}
        for cipher in self._letters:
            for plain in allowed[cipher]:
                if plain not in owners:
                    yield {**key, cipher: plain}
                elif key[cipher] in allowed[owners[plain]]:
                    yield {**key, cipher: plain, owners[plain]: key[cipher]}
        # The letters that only one word has can all change at once.
        slots = self._slots_with
        for slot in self._scorer.slots:
            if sum(slots[cipher] == 1 for cipher in slot.letters) > 1:
                rest = {
                    cipher: plain
                    for cipher, plain in key.items()
                    if slots[cipher] != 1 or cipher not in slot.letters
                }
                for word in islice(
                    likeliest(slot, fitting(slot, rest, self._scorer.candidates[slot])), _WORDS_TRIED
                ):
                    yield {**key, **pairs_of(slot, word)}
