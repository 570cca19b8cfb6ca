"""The fitted constants of the cipher reader. `benchmarks/weights.py` measures what each one is worth.

Each is a cost in nats, -ln(probability), unless it says otherwise: 2.3 more is ten times less likely.
"""

from math import log


class Words:
    """The cost of a text whose word breaks are known."""

    UNKNOWN_WORD = 5.0  # of leaving the vocabulary, before the cost of the spelling
    UNKNOWN_NAME = 2.0  # the same for a word that is printed as a name
    UNKNOWN_LETTER = 2.6  # of each letter of such a word, while the letters are still open
    REPEAT = 7.0  # the most that a word costs when it is used again
    ACCENT = 3.0  # of enciphering an accented letter, which most puzzles drop or leave as it is
    UNSEEN_LETTER = 10.0  # of a letter that the language does not have


class WordBeam:
    """What steers the beam search by words."""

    MARGIN = 26.0  # a key this far behind the leader, about two unknown words, is dropped
    USUAL_LETTER = 3.0  # a plain letter that costs more is rare, and a key that must still use it pays
    KNOWN_LETTER = 2.2  # moves a word earlier for each of its letters that is already placed
    LETTER_LEARNT = 0.4  # moves it earlier for each letter that it would tell the other words
    NAME_DOUBT = 5.0  # moves a name later, as the vocabulary often lacks it
    SHORTLIST = 4  # so many times the beam's width are grown, before the words ahead sift them
    LOOKAHEAD = 10  # how many words ahead do that
    KEYS_RERANKED = 25  # how many of the beam's keys are priced again with word trigrams
    KEYS_CLIMBED = 3  # how many of those start a hill climb
    WORDS_TRIED = 12  # in a climb, in the place of a word whose letters are in no other


class Segments:
    """The cost of a text with no word breaks, once it is split into words."""

    UNKNOWN_WORD = 8.0  # of leaving the vocabulary
    UNKNOWN_LETTER = 1.5  # of each letter of such a word
    SEQUENCE_SHARE = 0.5  # the share of that letter's 5-gram cost that is added
    CRIB = 7.0  # the most that a crib's word costs
    SENTENCE_END = 4.0  # of a full stop inside the message
    SLACK = 11.0  # a word is in the lattice if its best split is within this of the best of all
    PATHS = 5  # how many paths through the lattice are kept at each letter


class LetterBeam:
    """How many keys pass each stage after the beam search by letters. Each is slower and better."""

    KEYS_SPLIT = 150  # are split into words by frequency alone
    KEYS_RERANKED = 8  # are then priced with word trigrams
    KEYS_CLIMBED = 2  # then start a hill climb
    SWAPS_SPLIT = 80  # in one step of a climb, are split
    SWAPS_RERANKED = 25  # are then priced with word trigrams
    RERANKING_MARGIN = 14.0  # unless they are this far behind, which trigrams seldom make up


class Confidence:
    """When a reading is trusted. Prose costs about 1.5 a letter, and the best misreading of other text 3."""

    FLUENT = 2.0  # a letter: below this, no longer search and no other language is tried
    READABLE = 2.3  # a letter: above this, the message is said not to have been read
    ENOUGH_LETTERS = 26  # in a shorter message no letter is sure
    NEARLY_ALL = 0.85  # a costlier reading is still readable with this share of its letters in listed words,
    SHORT_WORD = 3  # leaving out words so short that almost any letters make one,
    ENOUGH_IN_WORDS = 18  # if the listed words have so many letters beyond that length
    UNBROKEN_FLUENT = 1.85  # the first three with no word breaks, where a misreading has more freedom
    UNBROKEN_READABLE = 2.15
    UNBROKEN_ENOUGH_LETTERS = 48
    LISTED_WORD = 4.0  # allowed for each word of a list, which lacks the cheap words of prose
    ENDS = 3.0  # allowed for beginning and ending, which would swamp a word or two
    DOUBT = 6.0  # a rival within this of the best reading puts its letters in doubt
    LETTERS_PER_CLUE = 2  # a known letter of the key counts as so many more of the text
    SECOND_CHOICE = 5.0  # by which another language, or ignoring the spaces, must win
    SECOND_FAILURE = 0.3  # the same, a letter, where neither is readable
    FEWEST_TO_REJOIN = 40  # letters: with fewer and its spaces ignored, anything reads as words


class Patterns:
    """When a key is said to have a pattern. Chance wins by a margin of m at most once in e^m tries."""

    KEYWORD_MARGIN = 11.0  # by which a keyword must beat a random key
    SHIFT_MARGIN = 6.0  # the same for Caesar, Atbash and affine; it binds only below ten letters
    TOLD_MARGIN = -5.0  # the same when `--key` names the family, so the doubt is on the other side
    RARE_KEYWORD = log(4)  # of a keyword that is a phrase or a rare word, as a fifth are
    ALLOWANCE = 12.0  # for a couple of rare words, in a reading whose key has a pattern
    MISSPELLINGS = 0.6  # and this much a letter for misspelt ones
    USUAL_HEAD = 14  # heads of up to so many letters are equally likely; each more halves the chance
    LEAST_AGREEMENT = 0.7  # the share of a reading's letters that a keyword must explain
    CHANGED_LETTER = 4.0  # about what it costs a reading to have one letter changed
    PROMISING = 1.5  # by which a tail must beat chance to be followed up
    RIVAL_MARGIN = 25.0  # a swap that costs the text more cannot win, however it suits the tail
    FIRM = 6.0  # a letter is linked into a chain if all readings within this agree on it
    FEWEST_LINKS = 16  # with fewer, a great many alphabets fit, and none beats chance
    AGREEMENT = 4.0  # a keyword's letter is shown if all alphabets within this agree on it


class PlainLines:
    """The evidence that a line is plain text, and no part of the cipher."""

    CIPHER_WORD = 2.0  # the cost of a cipher word's length, beside ln 26 for each letter
    UNKNOWN_WORD = 4.0  # the cost of a plain word outside the vocabulary, before its spelling
    ODD_WORD = -4.0  # no word counts for less, as a plain line may quote a name or some cipher
    SMALL_LETTERS = 8.0  # for a line that has them, beside a cipher in capitals
    ENOUGH = 5.0  # to set a line aside before the key is known
    CLEARLY_BETTER = 3.0  # by which it must beat its own decipherment, once the key is known


class Indexes:
    """These are built into the cached indexes. After changing one, raise the version in `cache.py`."""

    POSSESSIVE = 5.0  # the cost of an added 'S
    STRAY_LETTER = 4.0  # of a letter that stands alone, and is no word
    SHARP_S = 0.5  # of ß, which wordfreq does not tell from SS
    DROPPED_TILDE = 2.0  # of N for Ñ, which Spanish puzzles keep as a letter of its own
    FLATTENING = 0.9  # a power of each word's frequency, so that the 5-grams see rare words too
    SMOOTHING = 4.0  # the weight of a shorter context, for each different letter after the longer
    FLAT_RANKS = 3000  # a keyword's chance is as 1 / (rank + this): setters avoid the commonest words
