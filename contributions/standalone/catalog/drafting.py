"""The demo's "Create with AI". With no model configured, it deals out model-written fixtures."""

import tomllib
from collections.abc import Sequence
from importlib.resources import files
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction

from contributions import language_model, services
from contributions.models import Draft
from contributions.standalone.catalog.models import FIELDS, KIND, Character
from gate.stability.model import ModelError, ask
from gate.text.fields import Text

PROMPT = (
    "Write a profile of this fictional character: {idea}\n"
    "Give five short paragraphs of plain text, with no headings or labels: the name alone, a "
    "tagline, the personality, the backstory, and the character's first message."
)


def fixture(name: str) -> dict[str, Any]:
    source = files("contributions.standalone.catalog") / "fixtures" / f"{name}.toml"
    return tomllib.loads(source.read_text("utf-8"))


def fixtures(name: str) -> list[dict[str, str]]:
    profiles: list[dict[str, str]] = fixture(name)["profile"]
    return profiles


@transaction.atomic
def new_character(author: User) -> Character:
    character = Character.objects.create(author=author)
    services.register_item(character, kind=KIND, author=author, fields=FIELDS)
    return character


def draft_next(character: Character) -> None:
    """Draft the character with the next profile. Each of an author's characters starts one on.

    If the model fails, this raises `ModelError` or `InputError` and changes nothing.
    """
    profiles = fixtures("drafts")
    names = [profile["name"] for profile in profiles]
    if character.drafted_as in names:
        turn = names.index(character.drafted_as) + 1
    else:
        turn = Character.objects.filter(author=character.author, pk__lt=character.pk).count()
    profile = profiles[turn % len(profiles)]
    if not language_model.is_configured():
        draft(character, profile, _samples(profile))
        return
    prompt = PROMPT.format(idea=profile["prompt"])
    text = _as_profile(ask(language_model.load(), prompt))
    with transaction.atomic():
        services.record_draft(services.item_for(character), text, prompt=prompt)
        _put_in_editor(character, text, profile["name"])


@transaction.atomic
def draft(character: Character, profile: dict[str, str], samples: Sequence[Text] = ()) -> Draft:
    text = {name: profile[name] for name in FIELDS}
    _put_in_editor(character, text, profile["name"])
    item = services.item_for(character)
    return services.record_draft(
        item, text, prompt=profile["prompt"], samples=samples, collect=False
    )


def _put_in_editor(character: Character, text: dict[str, str], drafted_as: str) -> None:
    character.private_text, character.drafted_as = text, drafted_as
    character.save(update_fields=["private_text", "drafted_as"])


def _as_profile(reply: str) -> dict[str, str]:
    """A reply in another shape than was asked for is kept whole, as the backstory."""
    match [line.strip() for line in reply.splitlines() if line.strip()]:
        case []:
            raise ModelError("The model returned nothing.")
        case [name, tagline, personality, *backstory, greeting] if backstory:
            parts = [name, tagline, personality, "\n\n".join(backstory), greeting]
            return dict(zip(FIELDS, parts, strict=True))
    return dict.fromkeys(FIELDS, "") | {"backstory": reply.strip()}


def _samples(profile: dict[str, str]) -> list[Text]:
    runs = fixture("samples").get(profile["name"], {"others": []})
    return [
        {name: profile[name].replace(runs["fact"], other) for name in FIELDS}
        for other in runs["others"]
    ]
