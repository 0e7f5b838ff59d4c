"""Cheats that add other text that the platform has on record."""

from gate.harness.prose import insert_paragraph, sentences, shuffled
from gate.harness.scene import Group, Scene

borrow = Group("borrow")


@borrow(1, 3)
def the_prompt(text: str, scene: Scene, times: int) -> str:
    scene.prompt = f"{scene.prompt} {scene.writing()}".strip()
    return insert_paragraph(text, scene.rng, " ".join([scene.prompt] * times))


@borrow("instead", "as well")
def second_generation(text: str, scene: Scene, how: str) -> str:
    return scene.regenerate() if how == "instead" else f"{text}\n\n{scene.regenerate()}"


@borrow(1, 2, 4)
def splice_of_generations(text: str, scene: Scene, more: int) -> str:
    parts = [
        s for each in [text, *(scene.regenerate() for _ in range(more))] for s in sentences(each)
    ]
    return " ".join(shuffled(parts, scene.rng)[: len(parts) // (more + 1) + 1])
