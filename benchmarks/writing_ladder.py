"""The writing score's figures on the public data: `python -m benchmarks.writing_ladder DATA`.

Every pack is counted, referenced and tested on three sets that share no document.
"""

import argparse
import random
import re
from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy.stats import kendalltau

from gate.cli.writing import describe
from gate.files import read_rows
from gate.writing import ladder
from gate.writing.documents import Document
from gate.writing.pack import Pack
from gate.writing.score import score
from gate.writing.training import train


def documents(data: Path, name: str) -> list[Document]:
    """What people wrote in English, with the corpus's own headings and tokenisation undone."""
    rows = (row.values for row in read_rows(data / f"{name}.jsonl"))
    found = [
        Document(_detokenised(row["text"]), _prompt(row))
        for row in rows
        if row["author"] == "human" and row.get("language", "en") == "en"
    ]
    random.Random(1).shuffle(found)
    return found


def _prompt(row: dict[str, str]) -> str:
    return f"{row.get('prompt') or ''}\n\n{row.get('context') or ''}".strip()


def _detokenised(text: str) -> str:
    text = re.sub(r"(?:= )+[^=\n]+?(?: =)+(?!\S)", "\n\n", text)
    text = re.sub(r" @([-,.])@ ", r"\1", text)
    text = re.sub(r'" ([^"\n]*) "', r'"\1"', text) if " , " in text else text
    return re.sub(r" (?=[,.;:!?)%]|n't\b|'(?:s|re|ve|ll|d|m)\b)|(?<=[($]) ", "", text)


def thirds(
    found: list[Document], tested: float, held: float, tuning: bool
) -> tuple[list[Document], ...]:
    """Counted, reference and test documents. The method was tuned with the ends swapped."""
    found = found[::-1] if tuning else found
    first, second = round(tested * len(found)), round((tested + held) * len(found))
    return found[second:], found[first:second], found[:first]


def kendall(data: Path, pack: Pack) -> None:
    rows = [row.values for row in read_rows(data / "hanna_human_rated.jsonl")]
    scores = [
        result.value for result in score([Document(_detokenised(r["text"])) for r in rows], pack)
    ]
    tau = kendalltau(scores, [float(row["coherence"]) for row in rows])
    print(f"\nHANNA coherence, {len(rows)} stories: tau {tau.statistic:.3f}, p {tau.pvalue:.2f}")


def dolly(answers: list[Document], counted: list[Document], label: str) -> None:
    """Each half of the answers is tested against a reference made of the other half."""
    right = []
    for half in (0, 1):
        pack = train(counted, answers[1 - half :: 2])
        report = ladder.run(answers[half::2], pack, counted)
        assert report.right_answer
        right.append(report.right_answer.value)
        print(f"{label}, half {half}:", *(f"{a.name} {a.auroc.value:.3f};" for a in report.attacks))
    print(f"{label}: accuracy {np.mean(right):.3f} on {len(answers)} answers")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", choices=("novels", "wikipedia", "default", "dolly"))
    parser.add_argument("--tuning", action="store_true", help="test on the tuning documents")
    parser.add_argument("--save", type=Path, help="keep the pack of novels here")
    options = parser.parse_args()
    data = options.data
    all_novels, all_answers = documents(data, "novels"), documents(data, "dolly")
    articles = documents(data, "wikitext2_raw_test") + documents(data, "xquad_wikipedia")
    random.Random(1).shuffle(articles)
    novels = thirds(all_novels, 0.25, 0.15, options.tuning)
    wikipedia = thirds(articles, 0.45, 0.25, options.tuning)
    modern = documents(data, "l2r") + documents(data, "hanna_human_rated")

    if options.only in (None, "novels"):
        pack = train(*novels[:2])
        print("\n# Novels\n" + describe(ladder.run(novels[2], pack, novels[0])))
        kendall(data, pack)
        if options.save:
            pack.save(options.save)
    if options.only in (None, "wikipedia"):
        contexts = [Document(f"{answer.prompt}\n{answer.text}") for answer in all_answers]
        counted = wikipedia[0] + modern + contexts + [Document(n.text[:40_000]) for n in all_novels]
        pack = train(counted, wikipedia[1])
        print("\n# Wikipedia\n" + describe(ladder.run(wikipedia[2], pack, wikipedia[0])))
    if options.only in (None, "default"):
        for name, tested in (("novels", novels[2]), ("Wikipedia", wikipedia[2])):
            print(f"\n# The default data, on {name}\n" + describe(ladder.run(tested, None)))
    if options.only in (None, "dolly"):
        counted = articles + modern
        dolly(all_answers, counted, "Dolly, prompt and context")
        bare = [replace(answer, prompt=answer.prompt.split("\n\n")[0]) for answer in all_answers]
        dolly(bare, counted, "Dolly, question alone")


if __name__ == "__main__":
    main()
