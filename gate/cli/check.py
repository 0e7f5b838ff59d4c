"""`publish-gate check`: one verdict."""

import json
import re
from pathlib import Path
from typing import Annotated

import typer

import gate
from gate.files import read_json, read_text
from gate.text.fields import Text, as_fields

EXIT_STATUS = {gate.Outcome.PASS: 0, gate.Outcome.BLOCK: 1, gate.Outcome.REVIEW: 3}
COLOURS = {
    gate.Origin.AUTHOR: "green",
    gate.Origin.DRAFT: "yellow",
    gate.Origin.PROMPT: "cyan",
    gate.Origin.REUSED: "magenta",
    gate.Origin.PADDING: "red",
}

PolicyFile = Annotated[
    Path | None, typer.Option("--policy", help="A policy file, in place of the default policy.")
]


def check(
    draft: Annotated[Path, typer.Argument(help="What the model wrote.")],
    text: Annotated[Path, typer.Argument(help="What the author wants to publish.")],
    more_drafts: Annotated[
        list[Path] | None, typer.Option("--draft", help="A later draft. May be repeated.")
    ] = None,
    prompt: Annotated[Path | None, typer.Option(help="What the model was asked.")] = None,
    policy_file: PolicyFile = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the verdict as JSON.")] = False,
) -> None:
    """Check one text against its draft. Exits 0 on pass, 1 on block, 3 on review, 2 on bad input.

    A file is UTF-8 text, Markdown or HTML. A .json file is an object of field names and texts.
    """
    fields = _read(text)
    verdict = gate.check(
        fields,
        [_read(path) for path in (draft, *(more_drafts or ()))],
        read_text(prompt) if prompt else None,
        load_policy(policy_file),
    )
    if as_json:
        typer.echo(json.dumps(verdict.to_dict()))
    else:
        _show(fields, verdict)
    raise typer.Exit(EXIT_STATUS[verdict.outcome])


def load_policy(path: Path | None) -> gate.Policy:
    """The policy that a `--policy` option names."""
    return gate.Policy.load(path) if path else gate.Policy()


def printable(text: str) -> str:
    """Text that cannot move a terminal's cursor or change its colours."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "\ufffd", re.sub(r"\r\n?", "\n", text))


def _read(path: Path) -> dict[str, str]:
    text: Text = read_json(path) if path.suffix.lower() == ".json" else read_text(path)
    return as_fields(text, str(path))


def _show(fields: dict[str, str], verdict: gate.Verdict) -> None:
    for name, text in fields.items():
        pieces, position = [typer.style(printable(name), bold=True) + "\n"] if name else [], 0
        for span in verdict.spans:
            if span.field == name:
                shown = typer.style(printable(text[span.start : span.end]), COLOURS[span.origin])
                pieces += [printable(text[position : span.start]), shown]
                position = span.end
        typer.echo("".join([*pieces, printable(text[position:])]).rstrip() + "\n")
    present = {span.origin for span in verdict.spans}
    legend = [
        typer.style(f"■ {origin}", COLOURS[origin]) for origin in COLOURS if origin in present
    ]
    typer.echo("  ".join(legend))
    typer.echo(
        f"{typer.style(verdict.outcome.upper(), bold=True)}: {verdict.credited_words:,} of "
        f"{verdict.total_words:,} words are credited to the author ({verdict.contribution:.1%}). "
        f"The bar is {verdict.required_words:,}."
    )
    for reason in verdict.reasons:
        typer.echo(printable(reason.message))
