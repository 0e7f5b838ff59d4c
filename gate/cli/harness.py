"""`publish-gate harness` and `publish-gate calibrate`."""

import json
import os
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from gate.cli.check import PolicyFile, load_policy, printable
from gate.cli.functions import load_function
from gate.errors import InputError

if TYPE_CHECKING:
    from gate.harness import Summary

T = TypeVar("T")

Drafts = Annotated[
    list[Path],
    typer.Argument(help="Folders of texts, or JSON Lines or CSV with `draft` or `text`."),
]
Edits = Annotated[
    list[Path] | None, typer.Option(help="Real edits: JSON Lines or CSV with `draft` and `final`.")
]
Writing = Annotated[
    list[Path] | None, typer.Option(help="People's own writing, from which honest edits are made.")
]
Cases = Annotated[int, typer.Option(min=1, max=100_000, help="Cases for each family.")]
Seed = Annotated[int, typer.Option(help="The same seed gives the same cases.")]
Workers = Annotated[int, typer.Option(min=1, max=256, help="Processes to run.")]
JsonFile = Annotated[Path | None, typer.Option("--json", help="Write the figures to this file.")]
HtmlFile = Annotated[Path | None, typer.Option("--html", help="Write a report to this file.")]
Limit = Annotated[float, typer.Option(min=0, max=1, help="Exit 1 past this share, such as 0.01.")]
Functions = Annotated[
    list[str] | None, typer.Option(metavar="FILE.py:NAME", help="A mutation of your own.")
]

WORKERS = min(os.cpu_count() or 1, 8)


def harness(
    drafts: Drafts,
    edits: Edits = None,
    writing: Writing = None,
    policy_file: PolicyFile = None,
    cheat: Functions = None,
    honest: Functions = None,
    cases: Cases = 100,
    search: Annotated[
        int, typer.Option(min=0, help="Search this many drafts for the cheapest text that passes.")
    ] = 0,
    max_cheats_passed: Limit = 1,
    max_honest_stopped: Limit = 1,
    json_file: JsonFile = None,
    html_file: HtmlFile = None,
    seed: Seed = 0,
    workers: Workers = WORKERS,
) -> None:
    """Put cheats and honest edits made from your drafts to the gate, and count both errors."""
    from gate.harness import MUTATIONS, Plan, custom, load_corpus, run, summarise
    from gate.harness.report import run_report
    from gate.harness.search import search as run_search

    _require_folders(json_file, html_file)
    policy = load_policy(policy_file)
    own = [
        custom(load_function(option, name), honest=option == "--honest")
        for option, names in (("--cheat", cheat), ("--honest", honest))
        for name in names or ()
    ]
    plan = Plan(load_corpus(drafts, edits or (), writing or ()), [*MUTATIONS, *own], cases, seed)
    # A function that was run from a file cannot be sent to another process.
    results = list(_progress(run(plan, policy, 1 if own else workers), len(plan)))
    summary = summarise(results)
    findings = list(_progress(run_search(plan.corpus, policy, search, seed=seed), search))

    _show(summary, plan.corpus.notes)
    if findings:
        passed = sorted((f for f in findings if f.passed), key=lambda f: len(f.steps))
        typer.echo(f"The search got a text through on {len(passed)} of {len(findings)} drafts.")
        for finding in passed:
            steps = " + ".join(finding.steps)
            typer.echo(printable(f"  {finding.language}, check {finding.tries}: {steps}"))
    if json_file:
        figures = {"policy": policy.to_dict(), "seed": seed, **asdict(summary)}
        _write_json(json_file, {**figures, "search": list(map(asdict, findings))})
    if html_file:
        html_file.write_text(run_report(plan, policy, results, summary, findings), encoding="utf-8")
    if (
        summary.cheats_passed.rate > max_cheats_passed
        or summary.honest_stopped.rate > max_honest_stopped
    ):
        typer.echo("An error rate is past its limit.", err=True)
        raise typer.Exit(1)


def calibrate(
    drafts: Drafts,
    edits: Edits = None,
    writing: Writing = None,
    budget: Annotated[
        float, typer.Option(min=0, max=0.5, help="The share of honest edits that may be stopped.")
    ] = 0.01,
    out: Annotated[Path, typer.Option(help="Where to write the policy.")] = Path("policy.json"),
    force: Annotated[
        bool, typer.Option("--force", help="Replace an existing policy file.")
    ] = False,
    policy_file: PolicyFile = None,
    cases: Cases = 100,
    json_file: JsonFile = None,
    html_file: HtmlFile = None,
    seed: Seed = 0,
    workers: Workers = WORKERS,
) -> None:
    """Choose thresholds for your drafts and write them as a policy. Exits 1 if none is any good."""
    from gate.harness import calibrate as run_calibration
    from gate.harness import load_corpus
    from gate.harness.report import calibration_report

    _require_folders(out, json_file, html_file)
    if out.exists() and not force:
        raise InputError(f"{out} exists. Name another file with --out, or replace it with --force.")
    corpus = load_corpus(drafts, edits or (), writing or ())
    calibration = run_calibration(
        corpus,
        budget,
        base=load_policy(policy_file),
        per_family=cases,
        seed=seed,
        workers=workers,
        progress=_progress,
    )
    policy = calibration.policy
    typer.echo("On held-out drafts:")
    _show(calibration.held_out, [*corpus.notes, *calibration.warnings])
    if json_file:
        _write_json(json_file, {**asdict(calibration), "policy": policy.to_dict()})
    if html_file:
        html_file.write_text(calibration_report(calibration), encoding="utf-8")
    if not calibration.separable:
        typer.echo("No policy was written.", err=True)
        raise typer.Exit(1)
    policy.save(out)
    typer.echo(
        f"Wrote {out}: {policy.min_share:.2%} of the text, and at least {policy.min_words} words."
    )


def _require_folders(*files: Path | None) -> None:
    """Fail now, and not after the run."""
    for file in filter(None, files):
        if file.is_dir() or not file.parent.is_dir():
            raise InputError(f"{file} cannot be written: name a file in a folder that exists.")


def _progress(steps: Iterable[T], total: int) -> Iterable[T]:
    from rich.console import Console
    from rich.progress import track

    console = Console(stderr=True)
    return track(
        steps, "Checking", total, console=console, transient=True, disable=not console.is_terminal
    )


def _show(summary: "Summary", notes: Iterable[str]) -> None:
    width = max(len(rate.name) for rate in summary.families) + 2
    for title, total in (
        ("cheats passed", summary.cheats_passed),
        ("honest edits stopped", summary.honest_stopped),
    ):
        columns = "".join(f"{name:>13}" for name in ("publish-gate", *total.baselines))
        typer.secho(f"{title:<{width}}{'cases':>7}{columns}", bold=True)
        for rate in [*summary.families, *summary.languages, total]:
            if rate.honest == total.honest:
                shares = "".join(
                    f"{share:>13.1%}" for share in (rate.rate, *rate.baselines.values())
                )
                typer.echo(printable(f"{rate.name:<{width}}{rate.cases:>7,}{shares}"))
        typer.echo()
    typer.echo(f"Cheats passed: {summary.cheats_passed}")
    typer.echo(f"Honest edits stopped: {summary.honest_stopped}")
    for note in notes:
        typer.echo(printable(note))


def _write_json(path: Path, data: object) -> None:
    path.write_text(json.dumps(data, indent=2) + "\n", encoding="utf-8")
