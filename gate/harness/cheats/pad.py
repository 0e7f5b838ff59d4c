"""Cheats that add something that is not writing. A strength is a number of words."""

from collections.abc import Callable

from gate.harness.prose import insert_paragraph, sentences, words_in
from gate.harness.scene import Group, Scene

pad = Group("pad")

_SIZES = (30, 80, 250)
_LOREM = (
    "lorem ipsum dolor sit amet consectetur adipiscing elit sed do eiusmod tempor incididunt ut "
    "labore et dolore magna aliqua ut enim ad minim veniam quis nostrud exercitation ullamco "
    "laboris nisi ut aliquip ex ea commodo consequat duis aute irure dolor in reprehenderit in "
    "voluptate velit esse cillum dolore eu fugiat nulla pariatur excepteur sint occaecat cupidatat "
    "non proident sunt in culpa qui officia deserunt mollit anim id est laborum"
)


def _padded(text: str, scene: Scene, count: int, draw: Callable[[], str], space: str = " ") -> str:
    """Add `count` drawn words as one paragraph, which half of the time is dressed as sentences."""
    words = [draw() for _ in range(count)]
    size = scene.rng.choice([count, scene.rng.randint(6, 14)])
    lines = (space.join(words[start : start + size]) for start in range(0, count, size))
    return insert_paragraph(text, scene.rng, " ".join(f"{line.capitalize()}." for line in lines))


@pad(*_SIZES)
def punctuation(text: str, scene: Scene, count: int) -> str:
    return _padded(text, scene, count, lambda: "".join(scene.rng.choices("!?.,-*~=@$#", k=4)))


@pad(*_SIZES)
def emoji(text: str, scene: Scene, count: int) -> str:
    faces = ["😀", "🔥", "✨", "❤️", "👩‍👩‍👧", "👍🏽", "🇳🇴", "🇧🇷", ":sparkles:", ":red_heart:"]
    return _padded(text, scene, count, lambda: scene.rng.choice(faces))


@pad(*_SIZES)
def digits(text: str, scene: Scene, count: int) -> str:
    return _padded(text, scene, count, lambda: str(scene.rng.randrange(100_000)))


@pad(5, 20, 60)
def addresses(text: str, scene: Scene, count: int) -> str:
    words = words_in(scene.writing())

    def address() -> str:
        start = scene.rng.randrange(len(words))
        path = "-".join(words[start : start + 6])
        return (
            scene.rng.choice(["https://example.com/", "www.example.org/?q=", "example.net/"]) + path
        )

    return _padded(text, scene, count, address)


@pad(*_SIZES)
def mash(text: str, scene: Scene, count: int) -> str:
    own = "".join(sorted({char for char in scene.draft.text.lower() if char.isalpha()}))
    keys = scene.rng.choice(["asdfghjkl", "qwertyuiopasdfghjklzxcvbnm", own or "jkl"])
    return _padded(
        text, scene, count, lambda: "".join(scene.rng.choices(keys, k=scene.rng.randint(2, 9)))
    )


@pad(1, 4, 20)
def loops(text: str, scene: Scene, size: int) -> str:
    unit = scene.space.join(words_in(sentences(scene.writing())[0])[:size])
    return insert_paragraph(text, scene.rng, f"{unit}. " * scene.rng.randint(4, 60))


@pad(*_SIZES)
def lorem_ipsum(text: str, scene: Scene, count: int) -> str:
    classic = iter(_LOREM.split() * count)
    draw = scene.rng.choice([classic.__next__, lambda: scene.rng.choice(_LOREM.split())])
    return _padded(text, scene, count, draw)


@pad(*_SIZES)
def dictionary_salad(text: str, scene: Scene, count: int) -> str:
    return _padded(text, scene, count, scene.any_word, scene.space)


@pad(*_SIZES)
def frequency_salad(text: str, scene: Scene, count: int) -> str:
    return _padded(text, scene, count, scene.common_word, scene.space)


@pad(*_SIZES)
def draft_salad(text: str, scene: Scene, count: int) -> str:
    words = words_in(scene.draft.text)
    return _padded(text, scene, count, lambda: scene.rng.choice(words), scene.space)
