"""Our backends beside their peers, in one process and on one thread.

Each time covers encoding and finding every solution. Reading the puzzle is left out, for all alike.
"""

import statistics
import time
from collections import Counter
from contextlib import closing, suppress
from itertools import islice

from toolkit.backends import cpsat
from toolkit.core.errors import Undecided, Unsupported
from toolkit.core.settings import Settings
from toolkit.encodings import bitvector
from toolkit.formulas.rewriting import polynomial
from toolkit.inputs.sources import from_record, load
from toolkit.jobs.compare.timing import warm_up
from toolkit.jobs.enumeration import settle
from toolkit.jobs.solve import solve_source
from toolkit.kinds.cryptogram.register import first_places

REPEATS = 3
PEER_SECONDS = 5  # a peer that is stopped is charged only this, which flatters it


class NaturalCpSat(cpsat.Solver):
    """The model that CP-SAT's own examples use: AllDifferent, whole equations, default parameters."""

    def build(self, at_least):
        return cpsat.from_arithmetic(polynomial(self._formula))

    def configure(self, parameters):
        parameters.max_time_in_seconds = PEER_SECONDS


class TunedCpSat(cpsat.Solver):
    """Our own backend: our columns and carries, with no presolve and no LP."""

    def configure(self, parameters):
        super().configure(parameters)
        parameters.max_time_in_seconds = PEER_SECONDS


def with_cpsat(solver):
    def count(problem):
        with closing(solver(bitvector.encode(problem), "cpsat", 0).models()) as models, suppress(Undecided):
            return sum(1 for _ in models)

    return count


def with_ours(backend=None, wanted=None, **settings):
    settings = Settings(backend=backend, wanted=wanted, listed=0, **settings)
    warm_up(settings)
    return lambda problem: settle(problem, settings).count


def timed(solve, make_problem, repeats=REPEATS):
    """The median time, and the count. A new problem each time keeps its caches out of the figure."""
    times = []
    while len(times) < repeats and sum(times) < 1:
        problem = make_problem()
        start = time.perf_counter()
        count = solve(problem)
        times.append(time.perf_counter() - start)
    return statistics.median(times), count


def race(makers, ours, peers):
    """Each puzzle goes to every contestant in turn, and all must give the same count."""
    times = {name: [] for name in (*ours, *peers)}
    stopped = Counter()
    for make in makers:
        try:
            outcomes = {name: timed(solve, make) for name, solve in (peers | ours).items()}
        except Unsupported:
            continue  # CP-SAT cannot express it
        assert len({count for _, count in outcomes.values()} - {None}) == 1, (make().statement, outcomes)
        for name, (seconds, _) in outcomes.items():
            times[name].append(seconds)
        stopped.update(name for name, (_, count) in outcomes.items() if count is None)
    for name, own in times.items():
        row = {"solver": name, "puzzles": len(own), "median ms": f"{1000 * statistics.median(own):.1f}"}
        row |= {"longest s": f"{max(own):.2f}", "total s": f"{sum(own):.2f}", "stopped": stopped[name]}
        for peer in peers:
            median = statistics.median(a / b for a, b in zip(own, times[peer], strict=True))
            row[f"median, total ratio to {peer}"] = f"{median:.2f}, {sum(own) / sum(times[peer]):.2f}"
        yield row


def _makers(lines):
    return [from_record(line).read for line in lines]


def _cpsat_peers():
    return {"CP-SAT": with_cpsat(NaturalCpSat), "CP-SAT tuned": with_cpsat(TunedCpSat)}


def sums(lines):
    ours = {
        "z3": with_ours("z3"),
        "z3, not pruned": with_ours("z3", prune=False),
        "search": with_ours("search"),
    }
    return race(_makers(lines), ours, _cpsat_peers())


def equations(lines):
    return race(_makers(lines), {"default": with_ours()}, _cpsat_peers())


def handover(lines):
    """Why the default leaves Z3: each puzzle that it hands over, on both."""
    rows = []
    for line in lines:
        source = from_record(line)
        ours = solve_source(source, Settings(wanted=None, listed=0, timeout=60))
        if ours.backend == "search":
            z3 = solve_source(source, Settings(backend="z3", wanted=None, listed=0, timeout=5))
            rows.append(
                (ours.notes[-1].split(" on ")[1].split(";")[0], ours.seconds, z3.seconds, z3.timed_out)
            )
    for reason in sorted({row[0] for row in rows}):
        _, search, z3, late = zip(*(row for row in rows if row[0] == reason), strict=True)
        yield {
            "handed over for": reason,
            "puzzles": len(search),
            "default, total s": f"{sum(search):.1f}",
            "default, longest s": f"{max(search):.1f}",
            "z3, total s": f"{sum(z3):.1f}",
            "z3 stopped at 5 s": sum(late),
        }


def with_xcover(problem):
    """The same exact cover with colours that `colouring` compiles, in xcover's own notation."""
    from xcover import covers

    placings = {}
    options = []
    for number, word in enumerate(problem.words):
        places = first_places(word.strip("'"))
        for candidate in problem.candidates(word):
            option = [f"w{number}"]
            for cipher, at in places:
                plain = candidate[at]
                option += placings.get((cipher, plain)) or placings.setdefault(
                    (cipher, plain), [f"c{cipher}:{plain}", f"p{plain}:{cipher}"]
                )
            options.append(option)
    primary = [f"w{number}" for number in range(len(problem.words))]
    secondary = sorted({use.partition(":")[0] for uses in placings.values() for use in uses})
    return sum(1 for _ in islice(covers(options, primary=primary, secondary=secondary, colored=True), 2))


def registers(messages, register):
    """Deciding uniqueness, with the register indexed and xcover compiled beforehand."""
    makers = [load(message, register=register).read for message in messages]
    for make in makers:
        make().choices()

    with_xcover(makers[0]())
    return race(makers, {"default": with_ours(wanted=2)}, {"xcover": with_xcover})


def encodings(messages, register):
    for prune in (True, False):
        for encoding in ("colouring", "exclusion"):
            settings = Settings(encoding=encoding, prune=prune)
            stats = [settle(load(message, register=register).read(), settings).stats for message in messages]
            row = {"encoding": encoding, "pruned": "yes" if prune else "no"}
            row |= {
                name: f"{statistics.median(s[name] for s in stats):,.0f}" for name in ("variables", "clauses")
            }
            for step in ("encode", "solve"):
                row[f"{step} ms"] = f"{1000 * statistics.median(s[f'{step}_seconds'] for s in stats):.1f}"
            yield row
