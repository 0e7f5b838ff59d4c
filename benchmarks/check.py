"""`gate.check` with every signal on, beside diff-match-patch and rapidfuzz's character LCS.

python -m benchmarks.check DATA
"""

import subprocess
import sys
import tempfile
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random

from diff_match_patch import diff_match_patch
from rapidfuzz.distance import LCSseq

import gate
from benchmarks.texts import LANGUAGES, as_html, edited_pair
from benchmarks.timing import against, best_ms, header, row
from gate.text.fields import MAX_CHARACTERS

SIZES = (500, 5_000, 50_000, 200_000)
# By size: the peer that the target is set against, and the most of its time that a check may take.
TARGETS = {5_000: ("diff", 1 / 5), 50_000: ("lcs", 1 / 2), 200_000: ("lcs", 1 / 10)}
SEED = 2027


def peak_mb(work: Callable[[], object]) -> float:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def ordinary(data: Path) -> float:
    """Print the main table, and return the time of English at the limit."""
    header(
        "text",
        "characters",
        "check, ms",
        "MB",
        "50 drafts, ms",
        "diff-match-patch, ms",
        "plain LCS, ms",
        "share of the peer's time",
    )
    figures = {}
    for language in LANGUAGES:
        for size in SIZES:
            draft, plain = edited_pair(data, language, size, SEED)
            more = [edited_pair(data, language, size, seed)[0] for seed in range(49)]
            for form, text in (("plain", plain), ("HTML", as_html(plain))):
                check = partial(gate.check, text, [draft])
                check()
                ours, memory = figures[language, form, size] = best_ms(check), peak_mb(check)
                # diff-match-patch gives up after a second, as it does by default.
                peers = {
                    "diff": best_ms(partial(diff_match_patch().diff_main, draft, text), 0.2),
                    "lcs": best_ms(partial(LCSseq.similarity, draft, text), 0.2),
                }
                peer, most = TARGETS.get(size, ("", 0))
                fifty = best_ms(partial(gate.check, text, [draft, *more]), 0.2)
                target = against(ours / peers[peer], most) if peer else ""
                row(
                    f"{language}, {form}", f"{size:,}", ours, memory, fifty, *peers.values(), target
                )
    header("text", "from 5,000 to 50,000 characters: time", "memory")
    for language, form, size in figures:
        if size == 5_000:
            both = zip(figures[language, form, size], figures[language, form, 50_000], strict=True)
            row(f"{language}, {form}", *(against(large / small, 12) for small, large in both))
    return figures["en", "plain", MAX_CHARACTERS][0]


def worst_shapes(data: Path, usual: float) -> None:
    draft, text = edited_pair(data, "en", MAX_CHARACTERS, SEED)
    half, words = MAX_CHARACTERS // 2, draft.split()

    def filled(unit: str) -> str:
        return (unit * (MAX_CHARACTERS // len(unit) + 1))[:MAX_CHARACTERS]

    shapes = {
        "one word repeated": (filled("word "), draft),
        "one word repeated, in both": (filled("a ")[2:] + "b ", "c " + filled("a ")[2:]),
        "no spaces": (filled(text.replace(" ", "")), draft),
        "one letter": (filled("a"), draft),
        "one Han character": (filled("好"), draft),
        "one Thai letter": (filled("ก"), draft),
        "nothing in common": (text[:half] + text[:half].upper()[::-1], draft[half:] * 2),
        "words shuffled": (" ".join(Random(0).sample(words, len(words))), draft),
        "every other word changed": (
            filled(
                " ".join(f"{a} {b[::-1]}x" for a, b in zip(words[::2], words[1::2], strict=False))
            ),
            draft,
        ),
        "deeply nested markup": (filled("<div>")[:half] + filled("</div>")[:half], draft),
        "nested hidden markup": (filled("<div hidden>"), draft),
        "coloured backgrounds": (filled('<p style="background:red">a b</p>'), draft),
        "unclosed tags": (filled('<a href="x '), draft),
        "unclosed brackets": (filled("![a]("), draft),
        "entities": (filled("&#97;&amp; "), draft),
        "stacked accents": (filled("e" + "\u0301" * 50 + " "), draft),
    }
    header("200,000 characters", "check, ms", "MB", "times an ordinary text")
    for name, (shape, its_draft) in shapes.items():
        check = partial(gate.check, shape, [its_draft])
        check()
        took = best_ms(check)
        row(name, took, peak_mb(check), against(took / usual, 5))


def command_line(data: Path) -> None:
    header("`publish-gate check`", "characters", "seconds")
    program = Path(sys.executable).with_name("publish-gate")
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, name) for name in ("draft.txt", "text.txt")]
        for language in LANGUAGES:
            for size in SIZES:
                for file, text in zip(files, edited_pair(data, language, size, SEED), strict=True):
                    file.write_text(text, encoding="utf-8")
                run = partial(subprocess.run, [program, "check", *files], capture_output=True)
                if error := run().stderr:
                    raise RuntimeError(error)
                row(language, f"{size:,}", against(best_ms(run, 1.5) / 1000, 0.5))


def main() -> None:
    data = Path(sys.argv[1])
    worst_shapes(data, ordinary(data))
    command_line(data)


if __name__ == "__main__":
    main()
