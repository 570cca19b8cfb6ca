"""The kind `cryptogram`, and what a codeword shares with it."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from toolkit.core.description import Description
from toolkit.core.figures import Figure
from toolkit.core.results import Answer, Result, Solution
from toolkit.core.settings import Settings
from toolkit.kinds.base import ItsOptions, Kind
from toolkit.kinds.cryptogram.codingame import write_codingame
from toolkit.kinds.cryptogram.options import CipherOptions

if TYPE_CHECKING:
    from toolkit.core.deduction import Board
    from toolkit.core.views import Offer
    from toolkit.encodings.encoding import Encoding, MaxSatFormula
    from toolkit.generators.generator import Generator
    from toolkit.generators.small_puzzles import SmallPuzzle
    from toolkit.kinds.cryptogram.puzzle import Cryptogram, Message

ItsMessage = TypeVar("ItsMessage", bound="Message")


class CipherKind(Kind[ItsMessage, "Cryptogram", ItsOptions]):
    """With a register it is an exact cover. With none, it is read by the statistics of its language."""

    explains = True
    exact_verdict_needs = "a word list: add --register FILE"

    def encodings(self) -> "Iterator[Encoding[Cryptogram]]":
        from toolkit.encodings import colouring

        yield colouring.ENCODING
        from toolkit.encodings import exclusion

        yield exclusion.ENCODING

    def board(self, problem: "Cryptogram") -> "Board":
        from toolkit.kinds.cryptogram.rules import board_for

        return board_for(problem)

    def offer(self, problem: "Cryptogram") -> "Offer":
        from toolkit.kinds.cryptogram.view import offer

        return offer(problem)

    def is_exact(self, puzzle: ItsMessage) -> bool:
        from toolkit.kinds.cryptogram.puzzle import Cryptogram

        return isinstance(puzzle, Cryptogram)

    def rank(self, puzzle: ItsMessage, settings: Settings) -> Iterator[Result]:
        from toolkit.cryptanalysis.solve import readings

        return readings(puzzle, settings)

    def solving_path(self, puzzle: ItsMessage, reading: Result) -> Result:
        from toolkit.cryptanalysis.solving_path import solving_path

        return solving_path(puzzle, reading)

    def to_maxsat(self, puzzle: ItsMessage, settings: Settings) -> "MaxSatFormula":
        from toolkit.cryptanalysis.maxsat import weighted_formula

        return weighted_formula(puzzle, settings)

    def from_maxsat(self, puzzle: ItsMessage, answer: Answer) -> Result:
        from toolkit.cryptanalysis.maxsat import reading_in

        return reading_in(puzzle, answer)


class CryptogramKind(CipherKind["Message", CipherOptions]):
    name = "cryptogram"
    options = CipherOptions
    formats: ClassVar[Mapping[str, Callable[[Solution], str]]] = {"codingame": write_codingame}

    def read(self, text: str, options: CipherOptions) -> "Message":
        from toolkit.kinds.cryptogram.reader import read_cryptogram

        return read_cryptogram(text, options)

    def store(self, puzzle: "Message") -> dict[str, Any]:
        from toolkit.kinds.cryptogram.serialize import store

        return store(puzzle)

    def restore(self, data: Any) -> "Message":
        from toolkit.kinds.cryptogram.serialize import restore

        return restore(data)

    def describe(self, result: Result) -> Description:
        from toolkit.kinds.cryptogram.display import describe

        return describe(result)

    def figure(self, puzzle: "Message") -> Figure | None:
        from toolkit.kinds.cryptogram.display import figure

        return figure(puzzle)

    def small_puzzles(self) -> "type[SmallPuzzle]":
        from toolkit.generators.small_puzzles import SmallCipher

        return SmallCipher

    def generators(self) -> "Iterable[type[Generator[Any]]]":
        from toolkit.generators.cryptograms import Encipherer

        return [Encipherer]


CRYPTOGRAM = CryptogramKind()
