"""`publish-gate harness` and `publish-gate calibrate`."""

import json
import os
import sys
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from gate.cli.options import load_function, policy_option, require_writable, together
from gate.cli.terminal import say, tracked
from gate.errors import InputError
from gate.policy import Policy

if TYPE_CHECKING:
    from gate.harness import Summary

# Each worker loads the language data for itself.
MOST_DEFAULT_WORKERS = 8

_run_options = together(
    click.argument(
        "drafts",
        type=Path,
        nargs=-1,
        required=True,
        help="Folders of texts, or JSON Lines or CSV with `draft` or `text`.",
    ),
    click.option(
        "--edits",
        type=Path,
        multiple=True,
        help="Real edits: JSON Lines or CSV with `draft` and `final`.",
    ),
    click.option(
        "--writing",
        type=Path,
        multiple=True,
        help="People's own writing, from which honest edits are made.",
    ),
    policy_option,
    click.option(
        "--cases", type=click.IntRange(1, 100_000), default=100, help="Cases for each family."
    ),
    click.option("--json", "json_file", type=Path, help="Write the figures to this file."),
    click.option("--html", "html_file", type=Path, help="Write a report to this file."),
    click.option("--seed", default=0, help="The same seed gives the same cases."),
    click.option(
        "--workers",
        type=click.IntRange(1, 256),
        default=min(os.cpu_count() or 1, MOST_DEFAULT_WORKERS),
        help="Processes to run.",
    ),
)


@click.command(short_help="Count both errors, on cheats and honest edits of your drafts.")
@_run_options
@click.option("--cheat", multiple=True, metavar="FILE.py:NAME", help="A cheat of your own.")
@click.option("--honest", multiple=True, metavar="FILE.py:NAME", help="An honest edit of your own.")
@click.option(
    "--search",
    type=click.IntRange(min=0),
    default=0,
    help="Search this many drafts for the cheapest text that passes.",
)
@click.option(
    "--max-cheats-passed", type=click.FloatRange(0, 1), default=1, help="Exit 1 past this share."
)
@click.option(
    "--max-honest-stopped", type=click.FloatRange(0, 1), default=1, help="Exit 1 past this share."
)
def harness(
    drafts: Sequence[Path],
    edits: Sequence[Path],
    writing: Sequence[Path],
    policy: Policy,
    cases: int,
    json_file: Path | None,
    html_file: Path | None,
    seed: int,
    workers: int,
    cheat: Sequence[str],
    honest: Sequence[str],
    search: int,
    max_cheats_passed: float,
    max_honest_stopped: float,
) -> None:
    """Put cheats and honest edits made from your drafts to the gate, and count both errors."""
    from gate.harness import MUTATIONS, Plan, custom, load_corpus, run, summarise
    from gate.harness.report import run_report
    from gate.harness.search import search as run_search

    require_writable(json_file, html_file, inputs=[*drafts, *edits, *writing])
    own = [
        custom(load_function(option, name), honest=option == "--honest")
        for option, names in (("--cheat", cheat), ("--honest", honest))
        for name in names
    ]
    plan = Plan(load_corpus(drafts, edits, writing), [*MUTATIONS, *own], cases, seed)
    # A function that was run from a file cannot be sent to another process.
    results = list(tracked(run(plan, policy, 1 if own else workers), len(plan)))
    summary = summarise(results)
    findings = list(tracked(run_search(plan.corpus, policy, search, seed=seed), search))

    _show(summary, plan.corpus.notes)
    if findings:
        passed = sorted((f for f in findings if f.passed), key=lambda f: len(f.steps))
        say(f"The search got a text through on {len(passed)} of {len(findings)} drafts.")
        for finding in passed:
            steps = " + ".join(finding.steps)
            say(f"  {finding.language}, check {finding.tries}: {steps}")
    if json_file:
        figures = {"policy": policy.to_dict(), "seed": seed, **asdict(summary)}
        _write_json(json_file, {**figures, "search": list(map(asdict, findings))})
    if html_file:
        html_file.write_text(run_report(plan, policy, results, summary, findings), encoding="utf-8")
    if (
        summary.cheats_passed.rate > max_cheats_passed
        or summary.honest_stopped.rate > max_honest_stopped
    ):
        say("An error rate is past its limit.", err=True)
        sys.exit(1)


@click.command(short_help="Choose thresholds for your drafts, and write them as a policy.")
@_run_options
@click.option(
    "--budget",
    type=click.FloatRange(0, 0.5),
    default=0.01,
    help="The share of honest edits that may be stopped.",
)
@click.option("--out", type=Path, default="policy.json", help="Where to write the policy.")
@click.option("--force", is_flag=True, help="Replace an existing policy file.")
def calibrate(
    drafts: Sequence[Path],
    edits: Sequence[Path],
    writing: Sequence[Path],
    policy: Policy,
    cases: int,
    json_file: Path | None,
    html_file: Path | None,
    seed: int,
    workers: int,
    budget: float,
    out: Path,
    force: bool,
) -> None:
    """Choose thresholds for your drafts and write them as a policy. Exits 1 if none is any good."""
    from gate.harness import calibrate as run_calibration
    from gate.harness import load_corpus
    from gate.harness.report import calibration_report

    require_writable(out, json_file, html_file, inputs=[*drafts, *edits, *writing])
    if out.exists() and not force:
        raise InputError(f"{out} exists. Name another file with --out, or replace it with --force.")
    corpus = load_corpus(drafts, edits, writing)
    calibration = run_calibration(
        corpus, budget, base=policy, per_family=cases, seed=seed, workers=workers, progress=tracked
    )
    chosen = calibration.policy
    say("On held-out drafts:")
    _show(calibration.held_out, [*corpus.notes, *calibration.warnings])
    if json_file:
        _write_json(json_file, {**asdict(calibration), "policy": chosen.to_dict()})
    if html_file:
        html_file.write_text(calibration_report(calibration), encoding="utf-8")
    if not calibration.separable:
        say("No policy was written.", err=True)
        sys.exit(1)
    chosen.save(out)
    say(f"Wrote {out}: {chosen.min_share:.2%} of the text, and at least {chosen.min_words} words.")


def _show(summary: "Summary", notes: Iterable[str]) -> None:
    width = max(len(rate.name) for rate in summary.families) + 2
    for title, total in (
        ("cheats passed", summary.cheats_passed),
        ("honest edits stopped", summary.honest_stopped),
    ):
        columns = "".join(f"{name:>13}" for name in ("publish-gate", *total.baselines))
        click.secho(f"{title:<{width}}{'cases':>7}{columns}", bold=True)
        for rate in [*summary.families, *summary.languages, total]:
            if rate.honest == total.honest:
                shares = "".join(
                    f"{share:>13.1%}" for share in (rate.rate, *rate.baselines.values())
                )
                say(f"{rate.name:<{width}}{rate.cases:>7,}{shares}")
        say()
    say(f"Cheats passed: {summary.cheats_passed}")
    say(f"Honest edits stopped: {summary.honest_stopped}", *notes)


def _write_json(path: Path, data: object) -> None:
    path.write_text(json.dumps(data, indent=2) + "\n", encoding="utf-8")
