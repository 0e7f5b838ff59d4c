"""The time of each other command, start-up included, on a small and a large input.

python -m benchmarks.commands DATA
"""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path

from benchmarks.corpus import rows
from benchmarks.timing import header, row

PROGRAM = Path(sys.executable).with_name("publish-gate")


def timed(what: str, *arguments: object) -> None:
    start = time.perf_counter()
    result = subprocess.run([PROGRAM, *map(str, arguments)], capture_output=True, text=True)
    if result.returncode not in (0, 1) or "Traceback" in result.stderr:
        raise RuntimeError(result.stderr)
    command = " ".join(word for word in arguments[:2] if isinstance(word, str))
    row(f"`{command}`", what, time.perf_counter() - start)


def write(path: Path, lines: Iterable[str]) -> Path:
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


def main() -> None:
    data = Path(sys.argv[1])
    stories, novels = rows(data, "hanna_llm_stories"), rows(data, "novels")
    samples = {bio["id"]: bio["samples"] for bio in rows(data, "selfcheck_wikibio")}
    labels = max((study["annotations"] for study in rows(data, "promptstability")), key=len)
    header("command", "input", "seconds")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for count in (10, len(stories)):
            texts = write(folder / "texts.jsonl", map(json.dumps, stories[:count]))
            timed(f"{count} drafts", "harness", texts)
            timed(f"{count} drafts", "calibrate", texts, "--out", folder / f"{count}.json")
            timed(f"{count} stories", "writing", "score", texts, "--json")
        for count in (10, len(novels)):
            texts = write(folder / "texts.jsonl", map(json.dumps, novels[:count]))
            size = f"{texts.stat().st_size / 1e6:.0f} MB of novels"
            timed(size, "writing", "train", texts, "--out", folder / f"{count}.pack")
            timed(size, "writing", "ladder", texts)
        for count in (2, len(samples)):
            fixture = write(folder / "f.json", [json.dumps(dict(list(samples.items())[:count]))])
            options = "--fixture", fixture, "--k", 5, "--out", folder / f"{count}.md"
            timed(f"{count} paragraphs, 5 samples", "stability", "drafts", *options)
        for count in (20, len(labels)):
            lines = (
                f"{item},{json.dumps(label)},{run}"
                for item, runs in enumerate(labels[:count])
                for run, label in enumerate(runs)
            )
            table = write(folder / "labels.csv", ["id,annotation,iteration", *lines])
            timed(f"{count} items, 30 runs", "stability", "prompts", table)


if __name__ == "__main__":
    main()
