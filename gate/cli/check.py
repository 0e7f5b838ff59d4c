"""`publish-gate check`: one verdict."""

import json
import sys
from pathlib import Path

import click

import gate
from gate.cli.options import json_option, policy_option
from gate.cli.terminal import printable, say, without_controls
from gate.files import plain_line_ends, read_json, read_text
from gate.pieces import cut
from gate.text.fields import Text, as_fields

EXIT_STATUS = {gate.Outcome.PASS: 0, gate.Outcome.BLOCK: 1, gate.Outcome.REVIEW: 3}
COLOURS = {
    gate.Origin.AUTHOR: "green",
    gate.Origin.DRAFT: "yellow",
    gate.Origin.PROMPT: "cyan",
    gate.Origin.REUSED: "magenta",
    gate.Origin.PADDING: "red",
}


@click.command(short_help="Check one text against its draft.")
@click.argument("draft", type=Path, help="What the model wrote.")
@click.argument("text", type=Path, help="What the author wants to publish.")
@click.option("--draft", "later", type=Path, multiple=True, help="A later draft. May be repeated.")
@click.option("--prompt", type=Path, help="What the model was asked.")
@policy_option
@json_option
def check(
    draft: Path,
    text: Path,
    later: tuple[Path, ...],
    prompt: Path | None,
    policy: gate.Policy,
    as_json: bool,
) -> None:
    """Check one text against its draft. Exits 0 on pass, 1 on block, 3 on review, 2 on bad input.

    A file is UTF-8 text, Markdown or HTML. A .json file is an object of field names and texts.
    """
    fields, drafts = _read(text), [_read(path) for path in (draft, *later)]
    for path, read in zip((draft, *later), drafts, strict=True):
        if not "".join(read.values()).strip():
            say(f"Warning: the draft {path} is empty, so no word can be traced to it.", err=True)
    verdict = gate.check(fields, drafts, read_text(prompt) if prompt else None, policy)
    if as_json:
        click.echo(json.dumps(verdict.to_dict()))
    else:
        _show(fields, verdict)
    sys.exit(EXIT_STATUS[verdict.outcome])


def _read(path: Path) -> dict[str, str]:
    text: Text = read_json(path) if path.suffix.lower() == ".json" else read_text(path)
    return as_fields(text, str(path))


def _show(fields: dict[str, str], verdict: gate.Verdict) -> None:
    styles = {None: "{}"} | {origin: click.style("{}", COLOURS[origin]) for origin in COLOURS}
    for name, text in fields.items():
        if name:
            click.secho(printable(name), bold=True)
        pieces = cut(without_controls(text), name, verdict.spans)
        coloured = "".join(styles[origin].format(piece) for piece, origin in pieces)
        click.echo(plain_line_ends(coloured).rstrip() + "\n")
    present = {span.origin for span in verdict.spans}
    click.echo("  ".join(styles[each].format(f"■ {each}") for each in COLOURS if each in present))
    click.echo(
        f"{click.style(verdict.outcome.upper(), bold=True)}: {verdict.credited_words:,} of "
        f"{verdict.total_words:,} words are credited to the author ({verdict.contribution:.1%}). "
        f"The bar is {verdict.required_words:,}."
    )
    for reason in verdict.reasons:
        say(reason.message)
