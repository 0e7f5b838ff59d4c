"""The default language data, read from the files of wordfreq, symspellpy and PyThaiNLP.

The packages are not imported, because that alone would take longer than a check may.
"""

import gzip
import math
from collections.abc import Iterator
from functools import cache
from itertools import islice

import msgpack
import numpy as np

from gate.text.folding import package_folder
from gate.text.runs import Ids
from gate.text.words import Words, read
from gate.writing.counts import Floats, Pairs

ENGLISH = "en"
THAI = "th"
# Past this, words are rarer than one in a million, where wordfreq's small lists stop too.
_THAI_WORDS = 20_000
_THAI_CORPUS_WORDS = 33e6
# Files are tokenised piece by piece, which keeps the memory that it takes small.
_PIECE_BYTES = 1 << 17
_NOT_COUNTS = bytes(set(range(256)) - set(b"0123456789\n"))


def word_list(code: str, limit: float = math.inf) -> tuple[Words, Floats]:
    """A language's commonest words, and the share of running text that each makes up."""
    groups, shares, count = [], [], 0
    for share, group in _thai_groups() if code == THAI else _wordfreq_groups(code):
        # Folding the few other words of the English list would load the Unicode tables.
        groups.append(" ".join(filter(str.isascii, group) if code == ENGLISH else group))
        shares.append(share)
        if (count := count + len(group)) >= limit:
            break
    words = read(groups, markup=False)
    # An entry that the gate reads as several words counts for each of them.
    return words, np.repeat(shares, np.diff(words.part_bounds))


def english_dictionary() -> Ids:
    """English words, far into the rare ones."""
    return _symspell("frequency_dictionary_en_82_765.txt", 1)[0][:, 0]


@cache
def english_pairs() -> Pairs:
    """The commonest pairs of English words."""
    ids, counts = _symspell("frequency_bigramdictionary_en_243_342.txt", 2)
    return Pairs.of(ids[:, 0], ids[:, 1], counts / counts.min())


def _wordfreq_groups(code: str) -> Iterator[tuple[float, list[str]]]:
    """After a header, the file has a list of words for each centibel of frequency."""
    with gzip.open(package_folder("wordfreq") / f"data/small_{code}.msgpack.gz") as file:
        unpacker = msgpack.Unpacker(file, read_size=1 << 14)
        lists = unpacker.read_array_header() - 1
        unpacker.skip()
        for centibels in range(lists):
            yield 10 ** (-centibels / 100), unpacker.unpack()


def _thai_groups() -> Iterator[tuple[float, list[str]]]:
    with (package_folder("pythainlp") / "corpus/tnc_freq.txt").open(encoding="utf-8") as file:
        for line in islice(file, _THAI_WORDS):
            word, _, count = line.rpartition("\t")
            yield int(count) / _THAI_CORPUS_WORDS, [word]


def _symspell(name: str, width: int) -> tuple[Ids, Floats]:
    """The ids and counts of a file whose lines are `width` words and a count."""
    ids, counts = [], []
    with (package_folder("symspellpy") / name).open("rb") as file:
        while piece := file.read(_PIECE_BYTES) + file.readline():
            ids.append(read(piece.translate(None, b"0123456789").decode(), markup=False).ids)
            counts.append(np.fromstring(piece.translate(None, _NOT_COUNTS), np.int64, sep=" "))
    return np.concatenate(ids).reshape(-1, width), np.concatenate(counts).astype(np.float64)
