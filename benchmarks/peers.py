"""Our backends beside their peers, in one process and on one thread.

A time is the processor's, and covers encoding and finding every solution.
Reading the puzzle is left out, for all alike.
"""

import json
import statistics
import tempfile
import time
from collections import Counter
from contextlib import closing, suppress
from functools import partial
from itertools import islice

import processes

from toolkit.backends import cpsat
from toolkit.backends.registry import BACKENDS
from toolkit.core.errors import Undecided, Unsupported
from toolkit.core.settings import Settings
from toolkit.encodings import bitvector
from toolkit.formulas.integer.presolve import polynomial
from toolkit.inputs.sources import from_record, load
from toolkit.jobs.enumeration import Enumeration, settle
from toolkit.jobs.reading import read_source
from toolkit.kinds.cryptogram.ciphertext import symbol_places

REPEATS = 3
PEER_SECONDS = 5  # a peer that is stopped is charged only this, which flatters it


class NaturalCpSat(cpsat.CpSatSession):
    """The model that CP-SAT's own examples use: AllDifferent, whole equations, default parameters."""

    def build(self, at_least):
        return cpsat.from_arithmetic(polynomial(self._formula))

    def configure(self, parameters):
        parameters.max_time_in_seconds = PEER_SECONDS


class TunedCpSat(cpsat.CpSatSession):
    """Our own backend: our columns and carries, with no presolve and no LP."""

    def configure(self, parameters):
        super().configure(parameters)
        parameters.max_time_in_seconds = PEER_SECONDS


def with_cpsat(solver):
    def count(problem):
        with closing(solver(bitvector.encode(problem), "cpsat", 0).models()) as models, suppress(Undecided):
            return sum(1 for _ in models)

    return count


def warm_up(backend):
    for name in [backend] if backend else ["z3", "glucose42", "search"]:
        BACKENDS[name].load().warm_up()


def with_ours(backend=None, wanted=None, **settings):
    settings = Settings(backend=backend, wanted=wanted, listed=0, **settings)
    warm_up(backend)
    return lambda problem: settle(problem, settings).count


def timed(solve, make_problem, repeats=REPEATS):
    """The median time, and the count. A new problem each time keeps its caches out of the figure."""
    times = []
    while len(times) < repeats and sum(times) < 1:
        problem = make_problem()
        start = time.process_time()
        count = solve(problem)
        times.append(max(time.process_time() - start, 1e-6))  # on Windows, this clock is coarse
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
    return [partial(read_source, from_record(line)) for line in lines]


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


def _bare_xcover(problem):
    """xcover by itself: its covers are neither checked nor kept."""
    from xcover import covers

    options = [[item for item, _ in option] for option in problem.options.values()]
    return sum(1 for _ in covers(options, primary=list(problem.primary), secondary=list(problem.secondary)))


def covers(texts):
    """Counting exact covers, with every cover checked."""
    ours = {"default": with_ours(), "-b xcover": with_ours("xcover")}
    for name, text in texts.items():
        make = partial(read_source, load(text, kind="cover"))
        peer_seconds, count = timed(_bare_xcover, make)
        row = {"cover": name, "solutions": f"{count:,}", "xcover s": f"{peer_seconds:.2f}"}
        for entrant, solve in ours.items():
            seconds, own_count = timed(solve, make)
            assert own_count == count, (name, entrant, own_count, count)
            row[f"{entrant}, ratio"] = f"{seconds / peer_seconds:.2f}"
        yield row


def steadiness(text):
    """What a solution costs early and late in one count, on backends that a plain install has."""
    for backend in (None, "glucose42", "minisat22"):
        settings = Settings(backend=backend, wanted=None, listed=0)
        warm_up(backend)
        enumeration = Enumeration(read_source(load(text, kind="cover")), settings)
        start = time.process_time()
        marks = [(enumeration.result.count, time.process_time() - start) for _ in enumeration.updates()]
        count, seconds = marks[-1]
        early, early_seconds = min(marks, key=lambda mark: abs(2 * mark[0] - count))
        yield {
            "backend": backend or f"default ({enumeration.result.backend})",
            "solutions": f"{count:,}",
            "s": f"{seconds:.2f}",
            "µs each, first half": f"{1e6 * early_seconds / early:.0f}",
            "µs each, second half": f"{1e6 * (seconds - early_seconds) / (count - early):.0f}",
        }


def traps(puzzles):
    """Whole commands, start-up included, on short puzzles that SAT and SMT solvers find hard."""
    with tempfile.TemporaryDirectory() as folder:
        for name, (record, flags) in puzzles.items():
            solve = ["solve", processes.saved([record], folder), "--json", *flags]
            seconds, printed = processes.timed(solve, codes=(0, 1), repeats=REPEATS)
            result = json.loads(printed)
            row = {"puzzle": name, "verdict": result["verdict"], "count": f"{result['count']:,}"}
            yield row | {"backend": result["backend"], "s": f"{seconds:.2f}"}


def with_xcover(problem):
    """The same exact cover with colours that `colouring` compiles, in xcover's own notation."""
    from xcover import covers

    placings = {}
    options = []
    for number, word in enumerate(problem.words):
        places = symbol_places(word)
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
    makers = [partial(read_source, load(message, register=register)) for message in messages]
    for make in makers:
        make().choices()

    with_xcover(makers[0]())
    return race(makers, {"default": with_ours(wanted=2)}, {"xcover": with_xcover})


def encodings(messages, register):
    for prune in (True, False):
        for encoding in ("colouring", "exclusion"):
            settings = Settings(encoding=encoding, prune=prune)
            stats = [
                settle(read_source(load(message, register=register)), settings).stats for message in messages
            ]
            row = {"encoding": encoding, "pruned": "yes" if prune else "no"}
            row |= {
                name: f"{statistics.median(s[name] for s in stats):,.0f}" for name in ("variables", "clauses")
            }
            for step in ("encode", "solve"):
                row[f"{step} ms"] = f"{1000 * statistics.median(s[f'{step}_seconds'] for s in stats):.1f}"
            yield row
