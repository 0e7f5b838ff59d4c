"""`publish-gate stability`: drafts, confidence and prompts."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from enum import StrEnum
from itertools import cycle
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from gate.cli.check import EXIT_STATUS, printable
from gate.cli.functions import load_function
from gate.errors import InputError
from gate.files import read_text
from gate.stability import confidence as steady
from gate.stability.drafts import require_sample_count, score_paragraphs
from gate.stability.levels import Level
from gate.verdict import Outcome

if TYPE_CHECKING:
    from gate.stability.endpoint import Endpoint
    from gate.stability.model import Runner

MODEL_FAILED = 4
KEY_VARIABLE = "PUBLISH_GATE_MODEL_KEY"
LIVE_SAMPLES = 5

app = typer.Typer(help="Does a draft, a confidence or a prompt hold?", no_args_is_help=True)


def _live(help: str, *names: str) -> Any:
    return typer.Option(*names, help=help, rich_help_panel="With a live model")


AsJson = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
Seed = Annotated[int, typer.Option(min=0, help="The same seed gives the same result.")]
Url = Annotated[
    str | None,
    _live(f"An OpenAI-compatible endpoint. Its key, if it needs one, is read from {KEY_VARIABLE}."),
]
ModelName = Annotated[str | None, _live("The model's name at that endpoint.", "--model")]
Temperature = Annotated[float | None, _live("The model's temperature.")]
MaxTokens = Annotated[int | None, _live("The longest answer to ask for.")]
Timeout = Annotated[float, _live("Seconds to wait for each answer.")]
Concurrency = Annotated[int, _live("The most requests at once.")]
Journal = Annotated[Path | None, _live("Keep answers in this file, and resume from it.")]


@app.command()
def drafts(
    fixture: Annotated[Path, typer.Option(help='JSON: {"paragraph id": ["sample", ...]}.')],
    k: Annotated[
        int | None, typer.Option("--k", help="Samples to use. By default all, or 5 when live.")
    ] = None,
    out: Annotated[Path | None, typer.Option(help="Write the record here.")] = None,
    against: Annotated[
        Path | None, typer.Option(help="Report drift from this record. By default, from --out.")
    ] = None,
    legal: Annotated[
        list[str] | None, typer.Option(help="The id of legal text. May be repeated.")
    ] = None,
    as_json: AsJson = False,
    url: Url = None,
    model_name: ModelName = None,
    temperature: Temperature = None,
    max_tokens: MaxTokens = None,
    timeout: Timeout = 60,
    concurrency: Concurrency = 4,
    journal: Journal = None,
) -> None:
    """Say which paragraphs need a person, from several samples of each."""
    from gate.stability import record
    from gate.stability.model import collect_samples

    entries, source = record.read_fixture(fixture), fixture.name
    if out and out.exists() and out.samefile(fixture):
        raise InputError("--out is the fixture itself. Name another file.")
    against = against or (out if out and record.is_record(out) else None)
    earlier = record.read_record(against) if against else {}
    if wanted := [name for name, entry in entries.items() if entry.prompt and not entry.samples]:
        require_sample_count(count := LIVE_SAMPLES if k is None else k)
        model = _endpoint(url, model_name, temperature, max_tokens, timeout)
        source += f", sampled from {model}"
        with _running(concurrency, journal) as runner:
            for name in wanted:
                collected = collect_samples(model, entries[name].prompt, count, runner)
                entries[name] = replace(entries[name], samples=collected)
    elif url:
        raise InputError(
            f'{fixture} has nothing to sample: {{"paragraph id": {{"prompt": "..."}}}}.'
        )
    samples = record.first_samples(entries, k)
    marked = [*(legal or ()), *(name for name, entry in entries.items() if entry.legal)]
    rows = record.summarise(score_paragraphs(samples, marked), earlier)
    if out:
        out.write_text(record.render_record(rows, samples, entries, source), encoding="utf-8")
    lines = []
    for row in rows:
        lines.append(f"{row['id']}: {row['verdict']} (similarity {row['similarity']:.2f})")
        lines += [f"  {line}" for line in (*record.notes(row), row["task"])]
    if against:
        drifted = sum(bool(row["drift"]) for row in rows)
        lines.append(f"Drift since {against}: {drifted} of {len(rows)} paragraphs.")
        lines += [f"New since then: {name}" for name in entries if name not in earlier]
        lines += [f"Gone since then: {name}" for name in earlier if name not in entries]
    _print(rows, lines, as_json)


class Forms(StrEnum):
    REORDER = "reorder"
    RESAMPLE = "resample"
    PARAPHRASE = "paraphrase"


@app.command()
def confidence(
    evidence: Annotated[
        Path, typer.Argument(help="A text. Each paragraph is a piece of evidence.")
    ],
    scorer: Annotated[
        str,
        typer.Option(help="FILE.py:NAME, a function from a list of texts to a number from 0 to 1."),
    ],
    strategy: Annotated[
        list[Forms] | None,
        typer.Option(help="How forms are made: reorder by default. Repeat it for a mix."),
    ] = None,
    forms: Annotated[
        int, typer.Option(min=0, max=1000, help="How many. 0 switches the test off.")
    ] = steady.DEFAULT_FORMS,
    threshold: Annotated[
        float, typer.Option(help="Abstain past this variance.")
    ] = steady.DEFAULT_THRESHOLD,
    seed: Seed = 0,
    as_json: AsJson = False,
    url: Url = None,
    model_name: ModelName = None,
    temperature: Temperature = None,
    timeout: Timeout = 60,
    journal: Journal = None,
) -> None:
    """See if a scorer's confidence holds on equivalent forms of its input. Exits 3 to abstain."""
    from gate.stability.model import rewording_prompt
    from gate.stability.passages import PARAGRAPH_BREAK

    pieces = [p.strip() for p in PARAGRAPH_BREAK.split(read_text(evidence)) if p.strip()]
    if not pieces:
        raise InputError(f"{evidence} has no text.")
    score, chosen = load_function("--scorer", scorer), strategy or [Forms.REORDER]
    strategies: dict[Forms, steady.Strategy[Any]] = {
        Forms.REORDER: steady.reorder,
        Forms.RESAMPLE: steady.resample,
    }
    if Forms.PARAPHRASE in chosen:
        model = _endpoint(url, model_name, temperature, None, timeout)
        with _running(1, journal) as runner:
            made = {p: runner.ask_all(model, [rewording_prompt(p)] * forms) for p in set(pieces)}
        wordings = {piece: cycle(texts) for piece, texts in made.items()}
        strategies[Forms.PARAPHRASE] = steady.paraphrase(lambda piece: next(wordings[piece]))
    mixed = steady.mix(*(strategies[name] for name in chosen))
    held = steady.steadiness(pieces, score, mixed, count=forms, threshold=threshold, seed=seed)
    lines = [
        f"Confidence {held.confidences[0]:.3f}, discounted to {held.confidence:.3f}.",
        f"Variance {held.variance:.4f} over {forms} forms. The threshold is {threshold:g}.",
        "Abstain: the confidence depends on the form." if held.abstain else "The confidence holds.",
    ]
    data = {"confidence": held.confidence, **asdict(held), "signal": held.signal}
    _print(data, lines if forms else [lines[0], f"Stability is {held.signal}."], as_json)
    raise typer.Exit(EXIT_STATUS[Outcome.REVIEW] if held.abstain else 0)


@app.command()
def prompts(
    file: Annotated[
        Path,
        typer.Argument(help="Answers: id,annotation,iteration. With --prompt, items: id,text."),
    ],
    level: Annotated[Level, typer.Option(help="What the labels are.")] = Level.NOMINAL,
    labels: Annotated[
        str, typer.Option(help="The allowed labels, with commas, in order if ordinal.")
    ] = "",
    replicates: Annotated[int, typer.Option(help="Of the bootstrap over items.")] = 1000,
    seed: Seed = 0,
    plot_file: Annotated[Path | None, typer.Option("--plot", help="Write an SVG here.")] = None,
    as_json: AsJson = False,
    prompt: Annotated[Path | None, _live("A file with the labelling prompt to run.")] = None,
    runs: Annotated[int, _live("Runs of the same prompt, for the intra score.")] = 10,
    paraphrase_at: Annotated[
        list[float] | None,
        _live("For the inter score, paraphrase at this temperature. May repeat."),
    ] = None,
    paraphrases: Annotated[
        Path | None, _live("For the inter score, read paraphrases: prompt,temperature.")
    ] = None,
    save: Annotated[Path | None, _live("Write the answers to this CSV.")] = None,
    url: Url = None,
    model_name: ModelName = None,
    temperature: Temperature = None,
    max_tokens: MaxTokens = None,
    timeout: Timeout = 60,
    concurrency: Concurrency = 4,
    journal: Journal = None,
) -> None:
    """Measure how well runs of a labelling prompt agree, and paraphrases of it."""
    from gate.stability import labelling
    from gate.stability.answers import read_answers, write_answers
    from gate.stability.plot import plot
    from gate.stability.prompts import score_answers

    allowed = [label.strip() for label in labels.split(",") if label.strip()]
    if prompt:
        task, items = read_text(prompt), labelling.read_items(file)
        wordings = labelling.read_paraphrases(paraphrases) if paraphrases else {}
        model = _endpoint(url, model_name, temperature, max_tokens, timeout)
        with _running(concurrency, journal) as runner:
            asking: dict[str, Any] = {"labels": allowed, "runner": runner}
            if paraphrase_at:
                at = replace(model, max_tokens=None).at
                wordings |= labelling.make_paraphrases(
                    at, task, temperatures=paraphrase_at, runner=runner
                )
            answers = labelling.run_intra(model, task, items, runs=runs, **asking)
            answers += labelling.run_inter(model, task, items, paraphrases=wordings, **asking)
        if save:
            write_answers(save, answers)
    elif url or paraphrases or paraphrase_at or save:
        raise InputError("To run a model, name the file that holds the prompt with --prompt.")
    else:
        answers = read_answers(file)
    first, *others = scored = score_answers(
        answers, level=level, labels=allowed, replicates=replicates, seed=seed
    )
    if plot_file:
        plot_file.write_text(plot(first.to_dict()), encoding="utf-8")
        for other in others:
            beside = plot_file.with_stem(f"{plot_file.stem}-{other.kind}")
            beside.write_text(plot(other.to_dict()), encoding="utf-8")
    data = first.to_dict() | {other.kind: other.to_dict() for other in others}
    _print(data, ["\n\n".join(map(str, scored))], as_json)


def _print(data: object, lines: list[str], as_json: bool) -> None:
    typer.echo(json.dumps(data) if as_json else printable("\n".join(lines)))


def _endpoint(
    url: str | None,
    name: str | None,
    temperature: float | None,
    max_tokens: int | None,
    timeout: float,
) -> "Endpoint":
    if not url or not name:
        raise InputError("This needs a model. Give its --url and --model: there is no default.")
    from gate.stability.endpoint import Endpoint

    key = os.environ.get(KEY_VARIABLE, "").strip()
    return Endpoint(
        url, name, api_key=key, temperature=temperature, max_tokens=max_tokens, timeout=timeout
    )


@contextmanager
def _running(concurrency: int, journal: Path | None) -> Iterator["Runner"]:
    """A runner with a progress bar. A model that fails ends the command with its own status."""
    from rich.console import Console
    from rich.progress import Progress

    from gate.stability.model import ModelError, Runner

    try:
        with Progress(console=Console(stderr=True), transient=True) as bar:
            task = bar.add_task("Asking the model", total=None)
            yield Runner(
                concurrency=concurrency,
                journal=journal,
                progress=lambda done, total: bar.update(task, completed=done, total=total),
            )
    except ModelError as error:
        kept = f" The answers so far are in {journal}: run this again to resume." if journal else ""
        typer.echo(printable(f"Error: {error}{kept}"), err=True)
        raise typer.Exit(MODEL_FAILED) from None
