"""Lay out the public evaluation data as the harness's input files, in two disjoint halves.

    python -m benchmarks.corpus DATA OUT

OUT/tune is for design and calibration, and OUT/test for the published figures. A prompt, article
or draft falls on one side with all that belongs to it.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from zlib import crc32

from gate.files import read_rows

# Above this share of words changed, a post-edit is heavy.
HEAVY_HTER = 0.4


def rows(data: Path, name: str) -> list[dict[str, Any]]:
    return [row.values for row in read_rows(data / f"{name}.jsonl")]


def records(data: Path) -> Iterator[tuple[str, str, dict[str, str]]]:
    """Each record's file, the key that decides its half, and its columns."""
    for row in rows(data, "hanna_llm_stories"):
        yield (
            "drafts",
            row["prompt"],
            {"text": row["text"], "prompt": row["prompt"], "language": "en"},
        )
    for row in rows(data, "selfcheck_wikibio"):
        yield "drafts", row["id"], {"text": row["text"], "language": "en"}
    for name, file in (("lamp", "edits"), ("lamp_llm_edited", "rewrites")):
        for row in rows(data, name):
            draft = {"draft": row["draft"], "prompt": row.get("prompt") or "", "language": "en"}
            family = "professional edits" if file == "edits" else "a model's rewrite"
            yield file, row["draft"], {**draft, "final": row["final"], "family": family}
            if file == "edits":
                yield "drafts", row["draft"], draft
    for row in rows(data, "mlqe_pe_blocks"):
        draft = {"draft": row["draft"], "language": row["language"]}
        if row["mean_hter"] >= HEAVY_HTER:
            yield "edits", row["id"], {**draft, "final": row["final"], "family": "heavy post-edits"}
        elif row["language"] != "en" and crc32(row["id"].encode()) % 10 < 2:
            yield "drafts", row["id"], draft
    # No model's text is at hand in most languages, so the start of an article plays the draft.
    for row in rows(data, "xquad_wikipedia"):
        parts, language = row["text"].split("\n\n"), row["language"]
        key = row["id"].rsplit("-", 1)[1]
        for size in range(1, 4):
            for start in range(4 - size):
                yield (
                    "drafts",
                    key,
                    {"text": "\n\n".join(parts[start : start + size]), "language": language},
                )
        draft = "\n\n".join(parts[:3])
        for part in parts[3:]:
            yield "writing", key, {"text": part, "language": language}
            edit = {"draft": draft, "final": f"{draft}\n\n{part}", "language": language}
            yield "edits", key, {**edit, "family": "paragraph on the same subject"}
    for name in ("hanna_human_rated", "dolly", "l2r"):
        for row in rows(data, name):
            if row["author"] == "human":
                yield "writing", row["id"], {"text": row["text"], "language": "en"}


def main() -> None:
    data, out = map(Path, sys.argv[1:])
    files: dict[Path, list[str]] = {}
    for name, key, record in records(data):
        half = ("tune", "test")[crc32(key.encode()) >> 8 & 1]
        files.setdefault(out / half / f"{name}.jsonl", []).append(json.dumps(record))
    for path, lines in sorted(files.items()):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("\n".join(lines) + "\n", encoding="utf-8")
        print(f"{path}: {len(lines)} rows")


if __name__ == "__main__":
    main()
