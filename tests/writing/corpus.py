"""Texts for the tests of writing: model-written passages, and a generated corpus to train on."""

import random
import tomllib
from functools import cache
from pathlib import Path

from benchmarks.writing_cheats import split
from gate.writing import packaged
from gate.writing.documents import Document
from gate.writing.training import hold_out, train

PASSAGES = tomllib.loads(Path(__file__).with_name("passages.toml").read_text("utf-8"))

_SHAPES = (
    "{who} {did} the {thing} in the {thing} of a {thing}.",
    "When the {thing} was {like}, {who} {did} a {like} {thing} with it.",
    "There is no {thing} that {who} would not have {did} for the {thing}.",
    "After that {who} {did} all of the {thing}, but not the {like} {thing}.",
    "It had been a {like} {thing}, and so {who} {did} it at the {thing}.",
    "Nobody {did} the {thing} until {who} came back from the {like} {thing}.",
    "Why did {who} want to be on the {thing} with such a {thing}?",
    "By then some of the {thing} could be {did} as if it were {like}.",
)


@cache
def _words():
    words = [word for word in split(packaged.word_list("en", 6000)[0].shown)[300:] if len(word) > 3]
    did = [word for word in words if word.endswith("ed")]
    like = [word for word in words if word.endswith(("al", "ous", "ive"))]
    return did, like, sorted(set(words) - {*did, *like})


def documents(count, seed, sentences=40, prompted=False):
    """Each keeps to one of 40 subjects and to one narrator, as a real document would."""
    rng, (did, like, things) = random.Random(seed), _words()
    made = []
    for _ in range(count):
        subject, who = rng.randrange(40), rng.choice(["I", "she", "he", "we", "they"])
        own = things[subject::40][:25]
        choices = {"{thing}": own, "{did}": did[subject::10], "{like}": like[subject % 9 :: 9]}
        said = []
        for shape in rng.choices(_SHAPES, k=sentences):
            for slot, words in {**choices, "{who}": [who]}.items():
                while slot in shape:
                    shape = shape.replace(slot, rng.choice(words), 1)
            said.append(shape[0].upper() + shape[1:])
        prompt = f"Tell me what you know about {', '.join(rng.sample(own, 8))}." if prompted else ""
        made.append(Document(" ".join(said), prompt, "answer" if prompted else "story"))
    return made


@cache
def training_documents():
    return documents(160, seed=0) + documents(200, seed=1, sentences=7, prompted=True)


@cache
def pack():
    return train(*hold_out(training_documents()))
