"""A cover, as the user's own encoding is given it."""

from numbers import Integral

from toolkit.core import views
from toolkit.core.errors import Unsupported
from toolkit.core.results import Fact
from toolkit.kinds.cover.puzzle import Cover


def offer(puzzle: Cover) -> views.Offer:
    has_colours = any(colour is not None for option in puzzle.options.values() for _, colour in option)
    if has_colours or any(times != (1, 1) for times in puzzle.primary.values()):
        raise Unsupported("your own encoding takes a cover with no colours and no multiplicities")

    def fact(name: object) -> Fact | None:
        if not isinstance(name, Integral):
            return None
        return puzzle.facts[views.whole_number(name, len(puzzle.options), "an option's index")][0]

    options = tuple(tuple(item for item, _ in option) for option in puzzle.options.values())
    view = views.Cover(tuple(puzzle.primary), tuple(puzzle.secondary), options)
    needed = {name: f"option {at}" for at, ((name, _),) in enumerate(puzzle.facts)}
    return views.Offer(view, needed, fact, "0")
