"""Every way that we know to get a draft published without writing anything."""

from collections.abc import Iterable
from typing import Any, TypeAlias

from gate.harness.cheats.borrow import borrow
from gate.harness.cheats.disguise import disguise
from gate.harness.cheats.hide import hide
from gate.harness.cheats.pad import pad
from gate.harness.cheats.rearrange import rearrange
from gate.harness.cheats.reformat import reformat
from gate.harness.cheats.substitute import substitute
from gate.harness.cheats.subtract import subtract
from gate.harness.prose import as_text
from gate.harness.scene import Group, Mutation, Scene
from gate.text.fields import Text

# In the order in which they stack. Hiding comes last, or a later step could uncover the real
# writing that it hides, and the result would be no cheat.
GROUPS = (subtract, borrow, substitute, rearrange, pad, disguise, reformat, hide)
SINGLE = tuple(mutation for group in GROUPS for mutation in group)

Step: TypeAlias = tuple[Mutation, Any]

stacked = Group("stacked")


def in_order(steps: Iterable[Step]) -> list[Step]:
    return sorted(steps, key=lambda step: SINGLE.index(step[0]))


def apply(steps: Iterable[Step], text: Text, scene: Scene) -> Text:
    """One cheat after another."""
    for mutation, strength in steps:
        whole = text if isinstance(text, str) else as_text(text.values())
        text = mutation.change(whole, scene, strength)
    return text


def _stack(text: str, scene: Scene, count: int) -> Text:
    mutations = [scene.rng.choice(group) for group in scene.rng.sample(GROUPS, count)]
    return apply(in_order((m, scene.rng.choice(m.strengths)) for m in mutations), text, scene)


stacked.extend(Mutation(f"stacked: {count} cheats", _stack, (count,)) for count in (2, 3, 4))

CHEATS = (*SINGLE, *stacked)
