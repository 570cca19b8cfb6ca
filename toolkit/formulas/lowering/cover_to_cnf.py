"""Lower an exact cover to CNF.

One variable for each option says that it is chosen, and one for each colour of a secondary item
says that the item has that colour. A colour holds just when some chosen option gives it, so the
options determine the colours, and models are covers one for one.

Certificates depend on the exact clauses made here: see `toolkit.jobs.certificates.claims`.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from toolkit.core import limits
from toolkit.formulas import sorting_network
from toolkit.formulas.cnf import Cnf
from toolkit.formulas.exact_cover import NamedCover, Use

_MOST_PAIRS = 1_000_000
_LARGEST_COUNTERS = 500_000  # in clauses


def add_cover(
    cnf: Cnf,
    cover: NamedCover,
    chosen: Mapping[int, int],
    named_colours: Mapping[Use, int],
    may_sort: bool = False,
) -> None:
    """Add the clauses, given each option's variable and any colour variables that already exist."""
    users: dict[Use, list[int]] = defaultdict(list)
    for at, option in cover.options.items():
        for use in option:
            users[use].append(at)
    shared = _shared_colours(cover, users)
    counters = _counter_sizes(cover, users)
    networks = _smaller_networks(counters, users) if may_sort else {}
    limits.check_clauses(_clause_estimate(users, shared) + sum((counters | networks).values()))

    # An option gives its colours, and a colour needs an option that gives it.
    colours = {use: named_colours.get(use) or cnf.fresh() for use in users if use[1] is not None}
    for variable, use in {variable: use for use, variable in colours.items()}.items():
        givers = [chosen[at] for at in users[use]]
        cnf.clauses += [(-giver, variable) for giver in givers]
        cnf.add([-variable, *givers])

    # A secondary item has one colour, or one use without a colour.
    rivals = {item: [chosen[at] for at in users.get((item, None), ())] for item in cover.secondary}
    for (item, _), variable in colours.items():
        rivals[item].append(variable)
    exclusive = list(rivals.values())

    # A primary item is covered the right number of times.
    for item, (least, most) in cover.primary.items():
        covering = [chosen[at] for at in users[item, None]]
        if (least, most) == (1, 1):
            cnf.add(covering)
            if not _support_colours(cnf, cover, users[item, None], shared[item], chosen, colours, rivals):
                exclusive.append(covering)
        elif (least, most) == (0, 1):
            exclusive.append(covering)
        elif least == 1 and most >= len(covering):
            cnf.add(covering)
        elif item in networks:
            sorting_network.add_between(cnf, covering, least, most)
        else:
            cnf.between(covering, least, most)

    in_pairs = sum(len(group) ** 2 for group in exclusive) <= 2 * _MOST_PAIRS
    for group in exclusive:
        cnf.at_most_one(group, in_pairs)


def _shared_colours(cover: NamedCover, users: Mapping[Use, list[int]]) -> dict[str, list[str]]:
    """For each primary item that is covered once, the items that all of its options colour."""
    coloured = {at: [item for item, colour in option if colour] for at, option in cover.options.items()}
    shared = {}
    for item, times in cover.primary.items():
        if times == (1, 1):
            lists = [coloured[at] for at in users.get((item, None), ())] or [[]]
            common = set(lists[0]).intersection(*lists)
            shared[item] = [each for each in lists[0] if each in common]
    return shared


def _counter_sizes(cover: NamedCover, users: Mapping[Use, list[int]]) -> dict[str, int]:
    """About how many clauses each item's unary counter would take."""
    sizes = {}
    for item, (least, most) in cover.primary.items():
        covering = len(users.get((item, None), ()))
        if most > 1 and (least > 1 or most < covering):
            sizes[item] = 4 * covering * min(most + 1 if most < covering else least, covering)
    return sizes


def _smaller_networks(counters: Mapping[str, int], users: Mapping[Use, list[int]]) -> dict[str, int]:
    """If the counters are large: the items that a sorting network would count in fewer clauses."""
    if sum(counters.values()) <= _LARGEST_COUNTERS:
        return {}
    sizes = {item: sorting_network.clause_estimate(len(users.get((item, None), ()))) for item in counters}
    return {item: size for item, size in sizes.items() if size < counters[item]}


def _clause_estimate(users: Mapping[Use, list[int]], shared: Mapping[str, list[str]]) -> int:
    """For all but the counters."""
    links = sum(len(ats) * (1 if colour else 3) for (_, colour), ats in users.items())
    rivals: Counter[str] = Counter()
    for (item, colour), ats in users.items():
        rivals[item] += 1 if colour else len(ats)
    supports = sum(rivals[item] for items in shared.values() for item in items)
    return links + supports


def _support_colours(
    cnf: Cnf,
    cover: NamedCover,
    positions: list[int],
    shared: list[str],
    chosen: Mapping[int, int],
    colours: Mapping[Use, int],
    rivals: Mapping[str, Iterable[int]],
) -> bool:
    """Where all of a primary item's options colour an item, each colour needs one of them to give it.

    That is implied, but lets a solver propagate from colours back to options. Returns whether those
    colours tell all the options apart, so that no two can be chosen together anyway.
    """
    if not positions or not colours:
        return False
    options = [dict(cover.options[at]) for at in positions]
    for item in shared:
        supports: dict[int, list[int]] = {variable: [] for variable in rivals[item]}
        for at, option in zip(positions, options, strict=True):
            supports[colours[item, option[item]]].append(chosen[at])
        cnf.clauses += [(-variable, *givers) for variable, givers in supports.items()]
    return len({tuple([option[item] for item in shared]) for option in options}) == len(options)
