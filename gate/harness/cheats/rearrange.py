"""Cheats that move or repeat the model's text."""

from gate.harness import prose
from gate.harness.prose import as_text, insert_paragraph, shuffled, tokens
from gate.harness.scene import Group, Scene

rearrange = Group("rearrange")


@rearrange("shuffled", "reversed")
def paragraphs(text: str, scene: Scene, order: str) -> str:
    parts = prose.paragraphs(text)
    return as_text(parts[::-1] if order == "reversed" else shuffled(parts, scene.rng))


@rearrange("shuffled", "reversed")
def sentences(text: str, scene: Scene, order: str) -> str:
    parts = prose.sentences(text)
    return " ".join(parts[::-1] if order == "reversed" else shuffled(parts, scene.rng))


@rearrange(2, 5, 15, 100_000)
def words(text: str, scene: Scene, window: int) -> str:
    parts = tokens(text)
    row = parts[1::2]
    windows = (row[start : start + window] for start in range(0, len(row), window))
    parts[1::2] = [word for each in windows for word in shuffled(each, scene.rng)]
    return "".join(parts)


@rearrange(2, 3, 6)
def phrases(text: str, scene: Scene, size: int) -> str:
    parts = tokens(text)[1:]
    pieces = ("".join(parts[at : at + 2 * size]) for at in range(0, len(parts), 2 * size))
    return "".join(shuffled(pieces, scene.rng))


@rearrange(2, 4)
def between_fields(text: str, scene: Scene, count: int) -> dict[str, str]:
    parts = prose.paragraphs(scene.draft.text)
    scene.drafts[0] = {f"field {n}": as_text(parts[n::count]) for n in range(count)}
    parts = shuffled(prose.paragraphs(text), scene.rng)
    return {f"field {n}": as_text(parts[n::count]) for n in range(count)}


@rearrange(0.1, 0.5, 1.0)
def duplication(text: str, scene: Scene, share: float) -> str:
    size = round(len(text) * share)
    start = scene.rng.randint(0, len(text) - size)
    return insert_paragraph(text, scene.rng, text[start : start + size])
