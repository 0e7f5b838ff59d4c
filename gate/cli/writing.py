"""`publish-gate writing`: train, score and ladder."""

import json
import math
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from gate.cli.options import json_option, require_writable, seed_option
from gate.cli.terminal import progress_bar, say
from gate.errors import InputError
from gate.writing.documents import Document, read_documents

if TYPE_CHECKING:
    from gate.writing.ladder import Comparison, Estimate, Report
    from gate.writing.pack import Pack
    from gate.writing.score import Score

app = click.Group("writing", help="Is a text real writing?")

_source = click.argument(
    "source",
    type=Path,
    help="A text file, a folder of them, or JSON Lines or CSV with `text`, "
    "and optionally `id`, `genre` and `prompt`.",
)


@app.command()
@_source
@click.option("--out", type=Path, default="writing.pack", help="Write the pack here.")
@click.option(
    "--reference",
    type=Path,
    help="Other human text to hold scores against. By default, a fifth of SOURCE.",
)
@seed_option
def train(source: Path, out: Path, reference: Path | None, seed: int) -> None:
    """Build a pack from text that people wrote."""
    from gate.writing.training import hold_out

    require_writable(out, inputs=[source, reference])
    documents = read_documents(source)
    if reference is None:
        counted, held = hold_out(documents, seed)
    else:
        held = read_documents(reference)
        held_texts = {document.text for document in held}
        counted = [document for document in documents if document.text not in held_texts]
    pack = _train(counted, held)
    pack.save(out)
    genres = ", ".join(pack.reference.genres[1:]) or "none named"
    form = "open and prompted" if pack.reference.has_prompts else "open only (too few prompts)"
    words = len(pack.usage.lexicon)
    say(f"Wrote {out}: {words:,} words. Genres: {genres}. Forms: {form}.")


@app.command(short_help="Score each text from 0 (padding) to 1 (real writing).")
@_source
@click.option("--pack", type=Path, help="By default, the gate's language data.")
@click.option("--genre", default="", help="For texts that name none.")
@click.option("--prompt", default="", help="For texts that have none.")
@click.option("--json", "as_json", is_flag=True, help="One line of JSON for each text.")
def score(source: Path, pack: Path | None, genre: str, prompt: str, as_json: bool) -> None:
    """Score each text from 0 (padding) to 1 (real writing), and say what failed."""
    from gate.writing import score as scoring
    from gate.writing.pack import Pack

    loaded, genre = Pack.load(pack) if pack else None, genre.strip().casefold()
    if genre and genre not in (known := loaded.reference.genres[1:] if loaded else ()):
        raise InputError(
            f"There is no reference for {genre!r}. The genres: {', '.join(known) or 'none'}."
        )
    documents = [
        replace(document, genre=document.genre or genre, prompt=document.prompt or prompt)
        for document in read_documents(source)
    ]
    for document, result in zip(documents, scoring.score(documents, loaded), strict=True):
        if as_json:
            say(json.dumps(_as_data(document, result)))
        else:
            name = " ".join(document.id.split())
            say(f"{result.value:.3f}  {name}  {_explanation(result)}".rstrip())


@app.command(short_help="Test the score on controls, damage and attacks.")
@_source
@click.option(
    "--pack",
    type=Path,
    help="A pack that has not seen SOURCE. "
    "By default, one is trained on most of SOURCE and tested on the rest.",
)
@click.option("--default-data", is_flag=True, help="Test the gate's language data, with no pack.")
@click.option("--texts", type=click.IntRange(30, 2000), default=500, help="Texts on each rung.")
@seed_option
@json_option
def ladder(
    source: Path, pack: Path | None, default_data: bool, texts: int, seed: int, as_json: bool
) -> None:
    """Test the score on controls, damage and attacks that are made from human text."""
    from gate.writing.ladder import run
    from gate.writing.pack import Pack
    from gate.writing.training import hold_out

    if pack and default_data:
        raise InputError("Give --pack or --default-data, not both.")
    tested, counted = read_documents(source), list[Document]()
    loaded = Pack.load(pack) if pack else None
    if not pack and not default_data:
        rest, tested = hold_out(tested, seed)
        counted, held = hold_out(rest, seed)
        loaded = _train(counted, held)
    report = run(tested, loaded, counted, texts, seed)
    say(json.dumps(asdict(report), indent=2) if as_json else describe(report))


def describe(report: "Report") -> str:
    """The ladder's report as plain tables."""
    from gate.writing.ladder import DAMAGE_SHARES

    def figure(estimate: "Estimate") -> str:
        return f"{estimate.value:.3f} ({estimate.low:.3f} to {estimate.high:.3f})"

    def table(title: str, rows: "list[Comparison]", good: str, bad: str) -> list[str]:
        return [
            f"{title}: {sum(row.passed for row in rows)} of {len(rows)} {good}",
            *(f"  {r.name:38}{figure(r.auroc)}  {good if r.passed else bad}" for r in rows),
            "",
        ]

    followed = sum(damage.followed for damage in report.damages)
    shares = ", ".join(f"{share:.0%}" for share in DAMAGE_SHARES)
    answer = (
        figure(report.right_answer)
        if report.right_answer
        else "not run: it takes prompts in the text and the pack"
    )
    return "\n".join(
        [
            f"AUROC, with 95% intervals, on {report.texts} texts a rung\n",
            *table("Ladder", report.pairs, "passed", "failed"),
            *table("Against human text", report.against_human, "passed", "failed"),
            f"Damage at {shares}: {followed} of {len(report.damages)} followed",
            *(
                f"  {d.name:24}{''.join(f'{a.value:.3f}  ' for a in d.aurocs[:-1])}"
                f"{figure(d.aurocs[-1])}  {'followed' if d.followed else 'missed'}"
                for d in report.damages
            ),
            "",
            *table("Attacks", report.attacks, "caught", "missed"),
            f"The right answer beats another prompt's: {answer}",
        ]
    )


def _train(counted: list[Document], held: list[Document]) -> "Pack":
    from gate.writing import training

    with progress_bar("Training", keep=True) as update:

        def starting(step: str) -> None:
            done, total = training.STEPS.index(step), len(training.STEPS)
            update(completed=done, total=total, description=f"Training: {step}")

        pack = training.train(counted, held, starting)
        update(completed=len(training.STEPS), description="Trained")
    if (size := training.size_of([*counted, *held])) < training.STABLE_BYTES:
        say(
            f"Warning: {size / 2**20:.1f} MiB is too little text for stable scores, which take "
            f"{training.STABLE_BYTES >> 20} MiB. Add more when you have it.",
            err=True,
        )
    return pack


def _explanation(result: "Score") -> str:
    if not result.axes:
        return "no words"
    if result.failed is None:
        return ""
    finding = result.axes[result.failed]
    return (
        f"{result.failed} failed by {finding.excess:.1f} "
        f"({(finding.cause or '').replace('_', ' ')}), "
        f"for {finding.penalty:.1f} of a penalty of {result.penalty:.1f}"
    )


def _as_data(document: Document, result: "Score") -> dict[str, Any]:
    return {
        "id": document.id,
        "score": result.value,
        "penalty": result.penalty if math.isfinite(result.penalty) else None,
        "failed": result.failed,
        "axes": {axis: asdict(finding) for axis, finding in result.axes.items()},
        "off": result.off,
    }
