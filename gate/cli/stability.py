"""`publish-gate stability`: drafts, confidence and prompts."""

import json
import sys
from collections.abc import Sequence
from dataclasses import asdict, replace
from itertools import cycle
from pathlib import Path
from typing import Any

import click

from gate.cli.check import EXIT_STATUS
from gate.cli.live import asking, live_options
from gate.cli.options import json_option, load_function, require_writable, seed_option
from gate.cli.terminal import say
from gate.errors import InputError
from gate.files import plain_line_ends, read_text
from gate.stability import confidence as steady
from gate.stability.drafts import require_sample_count, score_paragraphs
from gate.stability.levels import Level
from gate.verdict import Outcome

LIVE_SAMPLES = 5

app = click.Group("stability", help="Does a draft, a confidence or a prompt hold?")


@app.command(short_help="Say which paragraphs need a person.")
@click.option("--fixture", type=Path, required=True, help='JSON: {"paragraph id": ["sample", ...]}')
@click.option("--k", type=int, help=f"Samples to use. By default all, or {LIVE_SAMPLES} when live.")
@click.option("--out", type=Path, help="Write the record here.")
@click.option("--against", type=Path, help="Report drift from this record. By default, from --out.")
@click.option("--legal", multiple=True, help="The id of legal text. May be repeated.")
@json_option
@live_options
def drafts(
    fixture: Path,
    k: int | None,
    out: Path | None,
    against: Path | None,
    legal: Sequence[str],
    as_json: bool,
    **live: Any,
) -> None:
    """Say which paragraphs need a person, from several samples of each."""
    from gate.stability import record
    from gate.stability.model import collect_samples

    require_writable(out, live["journal"], inputs=[fixture])
    entries, source = record.read_fixture(fixture), fixture.name
    against = against or (out if out and record.is_record(out) else None)
    earlier = record.read_record(against) if against else {}
    if wanted := [name for name, entry in entries.items() if entry.prompt and not entry.samples]:
        require_sample_count(count := LIVE_SAMPLES if k is None else k)
        with asking(**live) as (model, runner):
            source += f", sampled from {model}"
            for name in wanted:
                collected = collect_samples(model, entries[name].prompt, count, runner)
                entries[name] = replace(entries[name], samples=collected)
    elif live["url"]:
        raise InputError(
            f'{fixture} has nothing to sample: {{"paragraph id": {{"prompt": "..."}}}}.'
        )
    samples = record.first_samples(entries, k)
    marked = [*legal, *(name for name, entry in entries.items() if entry.legal)]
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


@app.command(short_help="See if a scorer's confidence holds.")
@click.argument("evidence", type=Path, help="A text. Each paragraph is a piece of evidence.")
@click.option(
    "--scorer",
    required=True,
    metavar="FILE.py:NAME",
    help="A function from a list of texts to a number from 0 to 1.",
)
@click.option(
    "--strategy",
    type=click.Choice(["reorder", "resample", "paraphrase"]),
    multiple=True,
    default=["reorder"],
    help="How forms are made. Repeat it for a mix.",
)
@click.option(
    "--forms",
    type=click.IntRange(0, 1000),
    default=steady.DEFAULT_FORMS,
    help="How many. 0 switches the test off.",
)
@click.option("--threshold", default=steady.DEFAULT_THRESHOLD, help="Abstain past this variance.")
@seed_option
@json_option
@live_options
def confidence(
    evidence: Path,
    scorer: str,
    strategy: Sequence[str],
    forms: int,
    threshold: float,
    seed: int,
    as_json: bool,
    **live: Any,
) -> None:
    """See if a scorer's confidence holds on equivalent forms of its input. Exits 3 to abstain."""
    from gate.stability.model import rewording_prompt
    from gate.stability.passages import PARAGRAPH_BREAK

    paragraphs = PARAGRAPH_BREAK.split(plain_line_ends(read_text(evidence)))
    pieces = [paragraph.strip() for paragraph in paragraphs if paragraph.strip()]
    if not pieces:
        raise InputError(f"{evidence} has no text.")
    score = load_function("--scorer", scorer)
    strategies: dict[str, steady.Strategy[Any]] = {
        "reorder": steady.reorder,
        "resample": steady.resample,
    }
    if "paraphrase" in strategy:
        with asking(**live) as (model, runner):
            made = {p: runner.ask_all(model, [rewording_prompt(p)] * forms) for p in set(pieces)}
        wordings = {piece: cycle(texts) for piece, texts in made.items()}
        strategies["paraphrase"] = steady.paraphrase(lambda piece: next(wordings[piece]))
    mixed = steady.mix(*(strategies[name] for name in strategy))
    held = steady.steadiness(pieces, score, mixed, count=forms, threshold=threshold, seed=seed)
    lines = [
        f"Confidence {held.confidences[0]:.3f}, discounted to {held.confidence:.3f}.",
        f"Variance {held.variance:.4f} over {forms} forms. The threshold is {threshold:g}.",
        "Abstain: the confidence depends on the form." if held.abstain else "The confidence holds.",
    ]
    data = {"confidence": held.confidence, **asdict(held), "signal": held.signal}
    _print(data, lines if forms else [lines[0], f"Stability is {held.signal}."], as_json)
    sys.exit(EXIT_STATUS[Outcome.REVIEW] if held.abstain else 0)


@app.command(short_help="Measure how well runs of a labelling prompt agree.")
@click.argument(
    "file", type=Path, help="Answers: id,annotation,iteration. With --prompt, items: id,text."
)
@click.option(
    "--level",
    type=click.Choice([level.value for level in Level]),
    default=Level.NOMINAL.value,
    help="What the labels are.",
)
@click.option("--labels", default="", help="The allowed labels, with commas, in order if ordinal.")
@click.option("--replicates", default=1000, help="Of the bootstrap over items.")
@seed_option
@click.option("--plot", "plot_file", type=Path, help="Write an SVG here.")
@json_option
@click.option("--prompt", type=Path, help="A file with a labelling prompt to run on a live model.")
@click.option("--runs", default=10, help="Runs of that prompt, for the intra score.")
@click.option(
    "--paraphrase-at",
    type=float,
    multiple=True,
    help="For the inter score, paraphrase it at this temperature. May be repeated.",
)
@click.option(
    "--paraphrases", type=Path, help="For the inter score, read paraphrases: prompt,temperature."
)
@click.option("--save", type=Path, help="Write the model's answers to this CSV.")
@live_options
def prompts(
    file: Path,
    level: str,
    labels: str,
    replicates: int,
    seed: int,
    plot_file: Path | None,
    as_json: bool,
    prompt: Path | None,
    runs: int,
    paraphrase_at: Sequence[float],
    paraphrases: Path | None,
    save: Path | None,
    **live: Any,
) -> None:
    """Measure how well runs of a labelling prompt agree, and paraphrases of it."""
    from gate.stability import labelling
    from gate.stability.answers import read_answers, write_answers
    from gate.stability.plot import plot
    from gate.stability.prompts import score_answers

    require_writable(plot_file, save, live["journal"], inputs=[file, prompt, paraphrases])
    allowed = [label.strip() for label in labels.split(",") if label.strip()]
    if prompt:
        task, items = read_text(prompt), labelling.read_items(file)
        wordings = labelling.read_paraphrases(paraphrases) if paraphrases else {}
        with asking(**live) as (model, runner):
            how: dict[str, Any] = {"labels": allowed, "runner": runner}
            if paraphrase_at:
                at = replace(model, max_tokens=None).at
                wordings |= labelling.make_paraphrases(
                    at, task, temperatures=paraphrase_at, runner=runner
                )
            answers = labelling.run_intra(model, task, items, runs=runs, **how)
            answers += labelling.run_inter(model, task, items, paraphrases=wordings, **how)
        if save:
            write_answers(save, answers)
    elif live["url"] or paraphrases or paraphrase_at or save:
        raise InputError("To run a model, name the file that holds the prompt with --prompt.")
    else:
        answers = read_answers(file)
    first, *others = scored = score_answers(
        answers, level=Level(level), labels=allowed, replicates=replicates, seed=seed
    )
    if plot_file:
        plot_file.write_text(plot(first.to_dict()), encoding="utf-8")
        for other in others:
            beside = plot_file.with_stem(f"{plot_file.stem}-{other.kind}")
            beside.write_text(plot(other.to_dict()), encoding="utf-8")
    data = first.to_dict() | {other.kind: other.to_dict() for other in others}
    _print(data, ["\n\n".join(map(str, scored))], as_json)


def _print(data: object, lines: list[str], as_json: bool) -> None:
    say(json.dumps(data) if as_json else "\n".join(lines))
