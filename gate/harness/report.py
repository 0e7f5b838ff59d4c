"""Self-contained HTML reports of a run and of a calibration."""

from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path

from gate.charts import line_chart
from gate.harness.baselines import BASELINES
from gate.harness.calibration import Calibration, Setting, sweep
from gate.harness.cases import Case, Plan, Result
from gate.harness.rates import Rate, Summary
from gate.harness.search import Finding
from gate.pieces import cut
from gate.policy import Policy
from gate.text.fields import as_fields
from gate.verdict import Origin

_EXAMPLES = 6
# How much of the model's unchanged text an example shows on each side of a change.
_CONTEXT = 160


def run_report(
    plan: Plan,
    policy: Policy,
    results: Sequence[Result],
    summary: Summary,
    findings: Sequence[Finding] = (),
) -> str:
    """Both error rates, how they move with the thresholds, and the worst cases on each side."""
    sections = [
        _headline(summary, policy, plan.corpus.notes),
        _plots(sweep(results, policy), policy),
        _tables(summary),
    ]
    for title, honest in (
        ("Cheats that earned most", False),
        ("Honest edits that earned least", True),
    ):
        worst = sorted(
            (result for result in results if result.honest == honest),
            key=lambda r: r.credited_words / max(policy.required_words(r.total_words), 1),
            reverse=not honest,
        )
        examples = (_example(plan.case(result.number), policy) for result in worst[:_EXAMPLES])
        sections.append(f"<h2>{title}</h2>{_legend()}{''.join(examples)}")
    if findings:
        rows = (
            [
                f.language,
                " + ".join(f.steps),
                "yes" if f.passed else "no",
                f.tries,
                f"{f.credited_words} of {f.required_words}",
            ]
            for f in findings
        )
        sections.append(
            "<h2>Search</h2>"
            + _table(["language", "best stack", "passed", "checks", "words"], rows)
        )
    return _page("Mutation harness", sections)


def calibration_report(calibration: Calibration) -> str:
    """The chosen thresholds, their errors on held-out drafts, and the trade-off behind them."""
    summary, policy = calibration.held_out, calibration.policy
    note = "The rates are from held-out drafts. The plots are from the other drafts."
    return _page(
        "Calibration",
        [
            _headline(summary, policy, [*calibration.warnings, note]),
            _plots(calibration.settings, policy),
            _tables(summary),
        ],
    )


def _page(title: str, sections: Iterable[str]) -> str:
    style = Path(__file__).with_name("report.css").read_text(encoding="utf-8")
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{title} · publish-gate</title><style>{style}</style>"
        f"<main><h1>{title}</h1>{''.join(sections)}</main></html>"
    )


def _headline(summary: Summary, policy: Policy, notes: Iterable[str]) -> str:
    cards = "".join(
        f"<div><strong>{rate.rate:.2%}</strong> of {label}<small>{rate.evidence}</small></div>"
        for label, rate in (
            ("cheats passed", summary.cheats_passed),
            ("honest edits were stopped", summary.honest_stopped),
        )
    )
    bar = f"The bar is {policy.min_share:.2%} of the text, and at least {policy.min_words} words."
    return f'<div class="cards">{cards}</div>' + "".join(
        f"<p>{escape(n)}</p>" for n in (bar, *notes)
    )


def _plots(settings: Sequence[Setting], policy: Policy) -> str:
    share = min((s.min_share for s in settings), key=lambda share: abs(share - policy.min_share))
    words = min((s.min_words for s in settings), key=lambda words: abs(words - policy.min_words))
    plots: list[tuple[str, float, list[tuple[float, Setting]]]] = [
        (
            "Minimum of words",
            policy.min_words,
            [(s.min_words, s) for s in settings if s.min_share == share],
        ),
        (
            "Minimum share (%)",
            100 * policy.min_share,
            [(100 * s.min_share, s) for s in settings if s.min_words == words],
        ),
    ]
    charts = (
        line_chart(
            {
                "cheats passed": [(x, 100 * setting.cheats_passed) for x, setting in points],
                "honest edits stopped": [
                    (x, 100 * setting.honest_stopped) for x, setting in points
                ],
            },
            title=f"Both errors against the {label.lower()}",
            x_label=label,
            y_label="Errors (%)",
            x_marks={"this policy": chosen},
        )
        for label, chosen, points in plots
    )
    return f'<h2>The trade-off</h2><div class="cards">{"".join(charts)}</div>'


def _tables(summary: Summary) -> str:
    def rows(rates: Iterable[Rate], honest: bool) -> list[list[object]]:
        return [
            [r.name, f"{r.cases:,}", *(f"{rate:.1%}" for rate in (r.rate, *r.baselines.values()))]
            for r in rates
            if r.honest == honest
        ]

    return "".join(
        f"<h2>{title}, by {group}</h2>"
        + _table([group, "cases", "publish-gate", *BASELINES], rows(rates, honest))
        for title, honest in (("Cheats passed", False), ("Honest edits stopped", True))
        for group, rates in (("family", summary.families), ("language", summary.languages))
    )


def _table(header: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    head = "".join(f'<th scope="col">{escape(name)}</th>' for name in header)
    body = "".join(f"<tr>{''.join(f'<td>{escape(str(c))}</td>' for c in row)}</tr>" for row in rows)
    return f'<div class="wide"><table><tr>{head}</tr>{body}</table></div>'


def _legend() -> str:
    return "<p>" + " ".join(f'<span class="{origin}">{origin}</span>' for origin in Origin) + "</p>"


def _example(case: Case, policy: Policy) -> str:
    verdict = case.check(policy)
    body = "\n\n".join(
        "".join(_marked(*piece) for piece in cut(text, name, verdict.spans))
        for name, text in as_fields(case.text).items()
    )
    caption = (
        f"{case.family} {case.strength} ({case.language}): {verdict.outcome}, with "
        f"{verdict.credited_words} of the {verdict.required_words} words required"
    )
    return f'<details><summary>{escape(caption)}</summary><p dir="auto">{body}</p></details>'


def _marked(piece: str, origin: Origin | None) -> str:
    if origin is Origin.DRAFT and len(piece) > 3 * _CONTEXT:
        piece = f"{piece[:_CONTEXT]} […] {piece[-_CONTEXT:]}"
    return f'<span class="{origin}">{escape(piece)}</span>' if origin else escape(piece)
