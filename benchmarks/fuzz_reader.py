"""Fuzz a check for a bounded time: for crashes, broken spans, and time that grows too fast.

python -m benchmarks.fuzz_reader SECONDS
"""

import sys
import time
from random import Random

import gate
from gate.text.fields import MAX_CHARACTERS

PIECES = [
    *"<>/!-=\"'&#;[]():`~@.+*_{}\\ \n\r\t", "<a", "<b>", "</b>", "<p ", "<div hidden>", "</div>",
    "<script>", "</script>", "<style>", "`<title>", "<!--", "-->", " x=", " style=", "display:none",
    "/*", "*/", "&#", "&amp;", "&#x1F600;", "](", "![", "]: ", "```", "://", "www.", ".com/", "a",
    "the ", "word ", "12", "中", "文字", "ก", "น้ำ", "か", "한", "й", "ﷺ", "ß", "İ", "\u0301",
    "\u200b", "\u202e", "\x01", "😀", "𠀀", "\U0010ffff",
]  # fmt: skip
# Several times what the slowest known shape takes at the limit.
SLOW_SECONDS = 0.5


def main() -> None:
    rng, deadline = Random(0), time.monotonic() + float(sys.argv[1])
    cases = findings = 0

    def piece(most: int) -> str:
        parts = rng.choices(PIECES, k=rng.randint(1, most))
        return "".join(parts) + (chr(rng.randrange(0xE000, 0x20000)) if rng.random() < 0.2 else "")

    gate.check("".join(PIECES) + " 中文 น้ำ one two three", ["four"])
    while time.monotonic() < deadline:
        cases += 1
        head, unit, tail, draft = piece(4), piece(5), piece(4), piece(40)
        times = (MAX_CHARACTERS - 200) // len(unit) if not cases % 50 else rng.randint(1, 9)
        text, start = head + unit * times + tail, time.process_time()
        try:
            spans = gate.check(text, [rng.choice([draft, text, text[len(text) // 2 :]])]).spans
            edges = [0, *(edge for span in spans for edge in (span.start, span.end)), len(text)]
            problem = "" if edges == sorted(edges) else "spans out of order"
        except Exception as error:
            problem = repr(error)
        if (took := time.process_time() - start) > SLOW_SECONDS:
            problem = f"{took:.1f} s"
        if problem:
            findings += 1
            print(
                f"{problem}: {head!r} + {unit!r} * {times} + {tail!r}, draft {draft!r}", flush=True
            )
    print(f"{cases:,} cases, {findings} findings")
    sys.exit(bool(findings))


if __name__ == "__main__":
    main()
