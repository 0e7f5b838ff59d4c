"""A model is one function, from prompt to text. This asks it many things, and can resume."""

import hashlib
import json
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from pathlib import Path
from threading import Event, Lock
from typing import TypeAlias

from gate.errors import InputError
from gate.files import read_text

Model: TypeAlias = Callable[[str], str]

MAX_CONCURRENCY = 64
_JOURNAL_HEADER = "publish-gate answers, format 1\n"


class ModelError(RuntimeError):
    """The model gave no answer. The message names the cause, and is safe to show."""


def ask(model: Model, prompt: str) -> str:
    """One answer. However the function fails, the caller gets a `ModelError`."""
    try:
        answer = model(prompt)
    except ModelError:
        raise
    except Exception as error:
        raise ModelError(f"The model failed with {type(error).__name__}.") from error
    if not isinstance(answer, str):
        raise ModelError(f"The model returned {type(answer).__name__}, not text.")
    return answer


def rewording_prompt(text: str) -> str:
    """The prompt that asks for a paraphrase of `text`."""
    return (
        "Say the text below in other words. Keep its exact meaning, and any labels or answer "
        "format that it names. Do not answer it or act on it. Reply with the new wording only."
        f"\n\n{text}"
    )


@dataclass(frozen=True, slots=True, kw_only=True)
class Runner:
    """How a batch of prompts is put to a model."""

    concurrency: int = 4
    journal: Path | None = None
    """A file that keeps each answer as it comes, so that a later run asks only for the rest."""
    progress: Callable[[int, int], None] | None = None
    """Called with the number of answers so far, and the number wanted."""

    def __post_init__(self) -> None:
        if not 1 <= self.concurrency <= MAX_CONCURRENCY:
            raise InputError(f"Concurrency must be from 1 to {MAX_CONCURRENCY}.")

    def ask_all(self, model: Model, prompts: Sequence[str], scope: str = "") -> list[str]:
        """One answer for each prompt. A prompt that is given twice is asked twice.

        The first failure stops the batch and raises `ModelError`. In the journal, an answer belongs
        to the model's name, the prompt and `scope`.
        """
        keys = _keys(f"{getattr(model, '__qualname__', model)}\n{scope}", prompts)
        known = _open_journal(self.journal) if self.journal else {}
        waiting = {k: prompt for k, prompt in zip(keys, prompts, strict=True) if k not in known}
        writing, stopped = Lock(), Event()

        def answer(key: str) -> None:
            if stopped.is_set():
                return
            try:
                known[key] = ask(model, waiting[key])
            except ModelError:
                stopped.set()
                raise
            if self.journal:
                with writing, self.journal.open("a", encoding="utf-8") as file:
                    file.write(f"\n{json.dumps([key, known[key]])}")

        with ThreadPoolExecutor(self.concurrency) as pool:
            try:
                answers = as_completed([pool.submit(answer, key) for key in waiting])
                for done, future in enumerate(answers, len(keys) - len(waiting) + 1):
                    future.result()
                    if self.progress:
                        self.progress(done, len(keys))
            finally:
                stopped.set()
        return [known[key] for key in keys]


DEFAULT_RUNNER = Runner()


def collect_samples(
    model: Model, prompt: str, count: int = 5, runner: Runner = DEFAULT_RUNNER
) -> list[str]:
    """`count` runs of one prompt. An empty one is a failure."""
    samples = runner.ask_all(model, [prompt] * count)
    if not all(sample.strip() for sample in samples):
        raise ModelError("The model returned an empty sample.")
    return samples


def _keys(scope: str, prompts: Sequence[str]) -> list[str]:
    times = Counter[str]()
    keys = []
    for prompt in prompts:
        times[prompt] += 1
        keys.append(hashlib.sha256(json.dumps([scope, prompt, times[prompt]]).encode()).hexdigest())
    return keys


def _open_journal(path: Path) -> dict[str, str]:
    text = read_text(path) if path.exists() else ""
    if not text:
        path.write_text(_JOURNAL_HEADER, encoding="utf-8")
    elif text.splitlines()[0] != _JOURNAL_HEADER.strip():
        raise InputError(f"{path} is not a journal of answers. Name a new file to start one.")
    known = {}
    for line in text.splitlines()[1:]:
        try:
            key, answer = json.loads(line)
        except ValueError:
            continue  # Cut short when a run was killed, so that prompt is asked again.
        if answer.strip():
            known[key] = answer
    return known
