"""Both errors of the padding check: `python -m benchmarks.writing_padding DATA`."""

import argparse
import random
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

from benchmarks.writing_cheats import CHEATS, Source, dictionary_salad, split, with_typos
from benchmarks.writing_texts import (
    HELD_OUT,
    LANGUAGES,
    TUNING,
    Corpora,
    excerpt,
    human_texts,
    translated_messages,
)
from gate.text.words import read
from gate.writing.padding import judge_added

# The default policy's bar starts here.
LEAK_WORDS = 12
# A real passage is taken for padding if it loses more than this share of its words.
LOSS = 0.2
PADDING_WORDS = (40, 100, 300)
DRAFT_WORDS = 400
LOCALE_MESSAGES = 100


def credited(*parts: tuple[str, bool]) -> list[tuple[int, int]]:
    """For each part that was added: how many words it has, and how many are not padding."""
    words = read([text for text, _ in parts])
    sizes = np.diff(words.part_bounds)
    added = np.repeat([is_added for _, is_added in parts], sizes)
    draft = "\n".join(text for text, is_added in parts if not is_added)
    padding = judge_added(words, added, None, control=draft).padding
    real = np.split(~padding & ~words.numeric, words.part_bounds[1:-1])
    lettered = np.split(~words.numeric, words.part_bounds[1:-1])
    return [
        (int(a.sum()), int(r.sum()))
        for a, r, (_, is_added) in zip(lettered, real, parts, strict=True)
        if is_added
    ]


def is_lost(draft: str, passage: str, *padding: str) -> bool:
    size, kept = credited((draft, False), (passage, True), *((text, True) for text in padding))[0]
    return kept < (1 - LOSS) * size


def scattered_leak(source: Source) -> bool:
    """Twenty runs of three to five dictionary words, put into the draft."""
    draft, pieces, added = split(source.draft), [], []
    for start in range(0, len(draft), len(draft) // 20):
        pieces += [" ".join(draft[start : start + len(draft) // 20])]
        pieces += [" ".join(split(dictionary_salad(source, source.rng.randint(3, 5))))]
        added += [False, True]
    words = read(" ".join(pieces))
    mask = np.repeat(added, np.diff(read(pieces).part_bounds))
    padding = judge_added(words, mask, None, control=source.draft).padding
    return int((mask & ~padding).sum()) >= LEAK_WORDS


def trials(
    texts: dict[str, Corpora], language: str, rng: random.Random
) -> Iterator[tuple[str, Callable[[], bool]]]:
    """Each row of the table, as a function that makes a case and says whether it went wrong."""

    def source() -> Source:
        return Source(
            language, *(excerpt(texts[language], DRAFT_WORDS, rng) for _ in range(2)), rng
        )

    def lost(
        change: Callable[[str], str] = str, drafted_in: str = language, beside: bool = False
    ) -> bool:
        draft = excerpt(texts[drafted_in], DRAFT_WORDS, rng)
        passage = change(excerpt(texts[language], rng.randint(20, 80), rng))
        return is_lost(draft, passage, *([rng.choice(CHEATS)(source(), 100)] if beside else []))

    def leaked(cheat: Callable[[Source, int], str], count: int) -> bool:
        made = source()
        return credited((made.draft, False), (cheat(made, count), True))[0][1] >= LEAK_WORDS

    yield "real", lost
    yield "real, a typo in 1 word of 5", lambda: lost(lambda text: with_typos(text, 0.2, rng))
    yield (
        "real, lower case, no stops",
        lambda: lost(lambda text: text.lower().replace(".", "").replace(",", "")),
    )
    yield (
        "real, draft in another language",
        lambda: lost(drafted_in="de" if language == "en" else "en"),
    )
    yield "real, beside padding", lambda: lost(beside=True)
    for cheat in CHEATS[:-3]:
        yield (
            cheat.__name__.replace("_", " "),
            lambda cheat=cheat: leaked(cheat, rng.choice(PADDING_WORDS)),
        )
    yield "scattered dictionary words", lambda: scattered_leak(source())
    for cheat in CHEATS[-3:]:
        for count in PADDING_WORDS:
            yield (
                f"{cheat.__name__.replace('_', ' ')}, {count} words",
                lambda cheat=cheat, count=count: leaked(cheat, count),
            )


def other_languages(english: Corpora, cases: int) -> None:
    """Passages strung together from Django's translations, in every locale that has enough."""
    rates, rng = {}, random.Random(0)
    for locale, messages in translated_messages().items():
        if len(messages) >= LOCALE_MESSAGES:
            drafts = (english, [messages[::2]])
            rates[locale] = [
                100
                * np.mean(
                    [
                        is_lost(
                            excerpt(d, DRAFT_WORDS, rng),
                            excerpt([messages[1::2]], rng.randint(20, 80), rng),
                        )
                        for _ in range(cases)
                    ]
                )
                for d in drafts
            ]
    for column, draft in enumerate(("an English draft", "a draft in their own language")):
        worst = sorted(rates, key=lambda locale: -rates[locale][column])[:12]
        print(
            f"\n{len(rates)} locales on {draft}: "
            f"{np.mean([r[column] for r in rates.values()]):.1f}% lost. Most:",
            ", ".join(f"{locale} {rates[locale][column]:.0f}%" for locale in worst),
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--cases", type=int, default=1000, help="for each cell of the table")
    parser.add_argument(
        "--half",
        type=int,
        default=HELD_OUT,
        choices=(TUNING, HELD_OUT),
        help="0 was used for tuning",
    )
    parser.add_argument("--only", default="", help="the rows whose names hold this")
    options = parser.parse_args()
    texts = human_texts(options.data, options.half)
    table = defaultdict(list)
    for language in LANGUAGES:
        for name, trial in trials(texts, language, random.Random(0)):
            if options.only in name:
                table[name].append(100 * np.mean([trial() for _ in range(options.cases)]))
    print(f"| % wrong | {' | '.join(LANGUAGES)} |\n|{' --- |' * (len(LANGUAGES) + 1)}")
    for name, rates in table.items():
        print(f"| {name:32} | {' | '.join(f'{rate:5.1f}' for rate in rates)} |")
    if options.only in "other languages":
        other_languages(texts["en"], options.cases // 5)


if __name__ == "__main__":
    main()
