"""The demo's "Create with AI". It deals out model-written fixtures in place of calling a model."""

import tomllib
from collections.abc import Sequence
from importlib.resources import files
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction

from contributions import services
from contributions.models import Draft
from contributions.standalone.catalog.models import FIELDS, KIND, Character
from gate.text.fields import Text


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
    """Draft the character with the next profile. Each of an author's characters starts one on."""
    profiles = fixtures("drafts")
    names = [profile["name"] for profile in profiles]
    if character.drafted_as in names:
        turn = names.index(character.drafted_as) + 1
    else:
        turn = Character.objects.filter(author=character.author, pk__lt=character.pk).count()
    profile = profiles[turn % len(profiles)]
    draft(character, profile, _samples(profile))


@transaction.atomic
def draft(character: Character, profile: dict[str, str], samples: Sequence[Text] = ()) -> Draft:
    text = {name: profile[name] for name in FIELDS}
    character.private_text, character.drafted_as = text, profile["name"]
    character.save(update_fields=["private_text", "drafted_as"])
    item = services.item_for(character)
    return services.record_draft(item, text, prompt=profile["prompt"], samples=samples)


def _samples(profile: dict[str, str]) -> list[Text]:
    runs = fixture("samples").get(profile["name"], {"others": []})
    return [
        {name: profile[name].replace(runs["fact"], other) for name in FIELDS}
        for other in runs["others"]
    ]
