"""Arc consistency: narrow a cryptogram's letters and candidate words against each other, to a fixed point."""

from collections.abc import Mapping

from toolkit.kinds.cryptogram.ciphertext import Word
from toolkit.kinds.cryptogram.register import Register

_MOST_MATCHED = 300  # the matching recurses once for each symbol


def narrow(candidates: Mapping[Word, int], register: Register) -> dict[Word, int]:
    """Drop candidates that are in no solution. On a contradiction, drop them all.

    A cipher letter can only be a plain letter that each of its words offers, and that no other
    cipher letter is already forced to be.
    """
    live = dict(candidates)
    nothing = dict.fromkeys(live, 0)
    if not all(live.values()):
        return nothing
    # Words with few candidates go first: they narrow the most, and for the least work.
    places = {word: register.places(word) for word in sorted(live, key=lambda w: live[w].bit_count())}
    words_with: dict[str, list[Word]] = {}
    domains: dict[str, set[str]] = {}
    for word, letters in places.items():
        for cipher, having in letters.items():
            words_with.setdefault(cipher, []).append(word)
            domains.setdefault(cipher, set(having))
    stale = dict.fromkeys(places)

    def restrict(cipher: str, domain: set[str]) -> None:
        domains[cipher] = domain
        stale.update(dict.fromkeys(words_with[cipher]))

    settled: set[str] = set()
    while stale:
        word = next(iter(stale))
        chosen = live[word]
        for cipher, having in places[word].items():
            chosen &= sum(having.get(plain, 0) for plain in domains[cipher])
        if not chosen:
            return nothing
        live[word] = chosen
        for cipher, having in places[word].items():
            offered = {plain for plain in domains[cipher] if having.get(plain, 0) & chosen}
            if len(offered) < len(domains[cipher]):
                restrict(cipher, offered)
        del stale[word]
        for cipher in places[word]:
            if len(domains[cipher]) == 1 and cipher not in settled:
                settled.add(cipher)
                for other, domain in domains.items():
                    if other != cipher and domain & domains[cipher]:
                        restrict(other, domain - domains[cipher])
    return live if _can_all_differ(domains) else nothing


def _can_all_differ(domains: Mapping[str, set[str]]) -> bool:
    """Whether each symbol can have a plain letter of its own. SAT solvers are slow to refute that."""
    if len(set().union(*domains.values())) < len(domains):
        return False
    owners: dict[str, str] = {}

    def seat(cipher: str, tried: set[str]) -> bool:
        for plain in domains[cipher]:
            if plain not in tried:
                tried.add(plain)
                if plain not in owners or seat(owners[plain], tried):
                    owners[plain] = cipher
                    return True
        return False

    return len(domains) > _MOST_MATCHED or all(seat(cipher, set()) for cipher in domains)
