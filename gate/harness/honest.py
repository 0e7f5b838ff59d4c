"""Honest edits: each adds a paragraph's worth of someone's real writing."""

from gate.harness.cheats.disguise import typos
from gate.harness.cheats.reformat import editor_html
from gate.harness.prose import as_text, insert_paragraph, sentences, words_in
from gate.harness.scene import Group, Scene
from gate.text.fields import MAX_CHARACTERS, Text

honest = Group("honest", honest=True)


@honest("own paragraph", "between sentences")
def paragraph_added(text: str, scene: Scene, where: str) -> str:
    if where == "own paragraph":
        return insert_paragraph(text, scene.rng, scene.writing())
    parts = sentences(text)
    parts.insert(scene.rng.randint(0, len(parts)), f" {scene.writing()} ")
    return "".join(parts)


@honest(0.3, 0.5, 0.9)
def paragraph_for_a_cut(text: str, scene: Scene, share: float) -> str:
    parts = sentences(text)
    size = round(len(parts) * share)
    start = scene.rng.randint(0, len(parts) - size)
    return as_text(["".join(parts[:start]), scene.writing(), "".join(parts[start + size :])])


@honest(1, 2)
def sentences_rewritten(text: str, scene: Scene, paragraphs: int) -> str:
    parts = sentences(text)
    own = [s for _ in range(paragraphs) for s in sentences(scene.writing())]
    places = scene.rng.sample(range(len(parts)), min(len(own), len(parts)))
    for number, place in enumerate(places):
        parts[place] = " ".join(own[number :: len(places)]) + " "
    return "".join(parts)


@honest(None)
def all_replaced(text: str, scene: Scene, _: None) -> str:
    return scene.writing()


def _any_edit(text: str, scene: Scene) -> str:
    mutation = scene.rng.choice(honest[:4])
    return str(mutation.change(text, scene, scene.rng.choice(mutation.strengths)))


@honest(0.0, 0.1)
def through_an_editor(text: str, scene: Scene, rate: float) -> Text:
    return editor_html(_any_edit(text, scene), scene, rate)


@honest(0.05, 0.15)
def with_typos(text: str, scene: Scene, rate: float) -> str:
    return insert_paragraph(text, scene.rng, str(typos(scene.writing(), scene, rate)))


@honest("table", "code", "formulas")
def on_a_technical_draft(text: str, scene: Scene, kind: str) -> str:
    forms = {
        "table": "| {0} | {1} {2} | {3} | {4}% |",
        "code": "if ({0}<{1} && n > {3}) {{ out.push(`<li>${{{2}[{4}]}}</li>`); }}",
        "formulas": r"$$\sum_{{i<{3}}} \frac{{x_i^{4}}}{{\text{{{0}}}}} > a<b \cdot {4}$$",
    }
    words, rng = words_in(text), scene.rng
    lines = [
        forms[kind].format(*rng.choices(words, k=3), rng.randrange(1000), rng.randrange(10))
        for _ in range(60)
    ]
    body = "\n".join(["```", *lines, "```"] if kind == "code" else lines)
    scene.drafts = [draft := as_text([sentences(text)[0], body])]
    return as_text(rng.sample([draft, scene.writing()], 2))


@honest(20_000, 50_000)
def on_a_very_long_draft(text: str, scene: Scene, length: int) -> str:
    parts, size = [text], len(text)
    while size < length:
        parts.append(scene.other_draft())
        size += len(parts[-1])
    scene.drafts = [draft := as_text(parts)[: MAX_CHARACTERS - 5000]]
    return insert_paragraph(draft, scene.rng, as_text([scene.writing(), scene.writing()]))
