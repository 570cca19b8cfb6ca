"""How well an English word fits after the two before it, by CMU Sphinx's trigram model."""

from collections.abc import Callable
from functools import lru_cache

START, END = "<s>", "</s>"
MISSING_NOTE = (
    'neighbouring words are not weighed without pocketsphinx: pip install ".[context]" in the clone'
)
_IMPOSSIBLE = -100

Lift = Callable[[str, str, str], float]


def english_lift() -> Lift | None:
    """A function of three words: the logarithm of how much likelier the first two make the third."""
    try:
        import pocketsphinx
    except ImportError:
        return None
    logarithms = pocketsphinx.LogMath()
    path = pocketsphinx.get_model_path("en-us/en-us.lm.bin")
    model = pocketsphinx.NGramModel(pocketsphinx.Config(loglevel="FATAL"), logarithms, path)

    @lru_cache(maxsize=1 << 17)
    def lift(first: str, second: str, word: str) -> float:
        latest_first = [each.lower() for each in (word, second, first) if each]
        alone: float = logarithms.log_to_ln(model.prob(latest_first[:1]))
        return float(logarithms.log_to_ln(model.prob(latest_first))) - alone if alone > _IMPOSSIBLE else 0

    return lift
