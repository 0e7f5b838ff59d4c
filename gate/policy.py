"""The thresholds and switches for one kind of item, and the file that holds them."""

import json
import math
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path
from typing import Any, Self

from gate.errors import InputError
from gate.files import parse_json, read_json, read_text
from gate.reasons import PLACEHOLDER, WORDINGS

FORMAT = 1
# A long profile. Past this length the share stops asking for more: the aim is that someone read
# the text, and a solid paragraph shows that however long the draft is.
LONG_TEXT_WORDS = 1500

# The output of `publish-gate calibrate`; docs/harness.md gives the command.
_CALIBRATED = read_json(Path(__file__).with_name("default_policy.json"))

RANGES: Mapping[str, tuple[float, float]] = {
    "min_share": (0.0, 1.0),
    "min_words": (0, 10_000),
    "enough_words": (1, 200_000),
    "confidence_forms": (0, 25),
    "confidence_threshold": (0.0, 1.0),
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Policy:
    """What a text needs in order to pass. docs/reference.md describes each setting."""

    min_share: float = _CALIBRATED["min_share"]
    min_words: int = _CALIBRATED["min_words"]
    enough_words: int | None = None
    """Credited words that meet `min_share` however long the text. None scales with the share."""
    pack: str | None = None
    """The path of a writing pack, in place of the default language data."""
    confirm_claims: bool = True
    watch_phrases: tuple[str, ...] = ()
    strict: bool = False
    legal_fields: tuple[str, ...] = ()
    confidence_forms: int = 4
    """Equivalent forms on which a close decision is made again. 0 switches that off."""
    confidence_threshold: float = 0.03
    messages: Mapping[str, str] = field(default_factory=dict, hash=False)
    """Rewordings, by reason code."""

    def __post_init__(self) -> None:
        for name, (low, high) in RANGES.items():
            value, whole = getattr(self, name), isinstance(low, int)
            if value is None and name == "enough_words":
                continue
            if whole and isinstance(value, float) and value.is_integer():
                # As pandas and some JSON writers spell a whole number.
                object.__setattr__(self, name, value := int(value))
            numeric = isinstance(value, int if whole else int | float)
            if not numeric or isinstance(value, bool) or not low <= value <= high:
                kind = "a whole number" if whole else "a number"
                raise InputError(f"{name} must be {kind} from {low:g} to {high:g}, not {value!r}.")
        for name in ("confirm_claims", "strict"):
            if not isinstance(getattr(self, name), bool):
                raise InputError(f"{name} must be true or false.")
        for name in ("watch_phrases", "legal_fields"):
            value = getattr(self, name)
            if not isinstance(value, list | tuple) or not all(map(_is_text, value)):
                raise InputError(f"{name} must be a list of texts, none of them blank.")
            object.__setattr__(self, name, tuple(value))
        if self.pack is not None and not _is_text(self.pack):
            raise InputError("pack must be the path of a pack, as a string.")
        _validate_messages(self.messages)

    @property
    def ceiling(self) -> int:
        """The most words that `min_share` asks for, so that a long draft costs no more effort."""
        return self.enough_words or share_of(self.min_share, LONG_TEXT_WORDS)

    def required_words(self, total_words: int) -> int:
        """How many credited words a text of this length needs."""
        return max(self.min_words, min(share_of(self.min_share, total_words), self.ceiling))

    def needed_words(self, credited_words: int, total_words: int) -> int:
        """How many words to add. They lengthen the text, which raises the bar a little."""
        needed = 0
        while (short := self.required_words(total_words + needed) - credited_words) > needed:
            needed = short
        return needed

    def to_dict(self) -> dict[str, Any]:
        """The policy as the data of a policy file."""
        return {"format": FORMAT, **asdict(self)}

    @classmethod
    def from_dict(cls, data: object) -> Self:
        """Read the data of a policy file. A setting that is left out takes its default."""
        if not isinstance(data, Mapping):
            raise InputError('A policy is a JSON object, such as {"min_share": 0.03}.')
        settings = dict(data)
        if (version := settings.pop("format", FORMAT)) != FORMAT:
            raise InputError(f"format is {version!r}, but this release reads format {FORMAT}.")
        known = [setting.name for setting in fields(cls)]
        if unknown := sorted(settings.keys() - known):
            raise InputError(f"{unknown[0]} is not a setting. The settings: {', '.join(known)}.")
        return cls(**settings)

    def to_json(self) -> str:
        """The text of a policy file."""
        return json.dumps(self.to_dict(), indent=2, ensure_ascii=False) + "\n"

    @classmethod
    def from_json(cls, text: str, name: str) -> Self:
        """Read the text of a policy file. An error calls it `name`."""
        data = parse_json(text, name)
        try:
            return cls.from_dict(data)
        except InputError as error:
            raise InputError(f"{name}: {error}") from None

    @classmethod
    def load(cls, path: str | Path) -> Self:
        """Read a policy file."""
        return cls.from_json(read_text(Path(path)), str(path))

    def save(self, path: str | Path) -> None:
        """Write a policy file."""
        Path(path).write_text(self.to_json(), encoding="utf-8")


def share_of(share: float, words: int) -> int:
    """The fewest whole words that make up `share` of `words`."""
    # Rounded first, or 7% of 100 would be 8.
    return math.ceil(round(share * words, 9))


def _is_text(value: object) -> bool:
    return isinstance(value, str) and bool(value.strip())


def _validate_messages(messages: object) -> None:
    if not isinstance(messages, Mapping) or not all(map(_is_text, messages.values())):
        raise InputError("messages must map reason codes to texts, none of them blank.")
    for code, wording in messages.items():
        if code not in WORDINGS:
            codes = ", ".join(WORDINGS)
            raise InputError(f"messages has the unknown code {code!r}. The codes: {codes}.")
        offered = set(PLACEHOLDER.findall(WORDINGS[code][0]))
        if unknown := sorted(set(PLACEHOLDER.findall(wording)) - offered):
            raise InputError(f"messages uses {{{unknown[0]}}}, which {code!r} does not have.")
