"""The options of all kinds together, as a command must take them before it knows the puzzle's kind."""

from dataclasses import dataclass

from toolkit.core.options import CommonKeywords, declarations
from toolkit.kinds.alphametic.options import AlphameticKeywords, AlphameticOptions
from toolkit.kinds.cryptogram.options import CipherKeywords, CipherOptions


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class AllOptions(CipherOptions, AlphameticOptions):
    """It is each kind's own options too, so any reader can take it."""


class OptionKeywords(CommonKeywords, AlphameticKeywords, CipherKeywords):
    pass


OPTIONS = declarations(AllOptions)
