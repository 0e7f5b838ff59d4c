import logging
import secrets

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from contributions import language_model, services
from contributions.guard import guard_publish
from contributions.logs import without_message
from contributions.message import field_labels
from contributions.models.moderation import Review
from contributions.standalone.catalog import drafting
from contributions.standalone.catalog.models import FIELDS, Character
from gate.errors import InputError
from gate.stability.model import ModelError
from gate.text.fields import as_fields

logger = logging.getLogger(__name__)

NEWEST_SHOWN = 24


def index(request: HttpRequest) -> HttpResponse:
    context = {
        "newest": Character.objects.exclude(published_at=None).order_by("-published_at")[
            :NEWEST_SHOWN
        ],
        "private": Character.objects.filter(author=request.user.pk, published_at=None),
        "has_model": language_model.is_configured(),
    }
    return render(request, "catalog/index.html", context)


def character(request: HttpRequest, pk: int) -> HttpResponse:
    public = get_object_or_404(Character.objects.exclude(published_at=None), pk=pk)
    return render(request, "catalog/character.html", {"character": public})


@require_POST
def create(request: HttpRequest) -> HttpResponse:
    character = drafting.new_character(_author(request))
    if "by_hand" not in request.POST and not _drafted(request, character):
        services.item_for(character).delete()
        character.delete()
        return redirect("catalog:index")
    return redirect("catalog:edit", character.pk)


def edit(request: HttpRequest, pk: int) -> HttpResponse:
    character = _own(request, pk)
    review = _latest_review(character) if "reviewed" in request.GET else None
    return _editor(request, character, review.attempt.text if review else character.private_text)


@require_POST
def save(request: HttpRequest, pk: int) -> HttpResponse:
    character = _own(request, pk)
    text = {name: request.POST.get(name, "") for name in FIELDS}
    try:
        character.private_text = as_fields(text)
    except InputError as error:
        messages.error(request, str(error))
        return _editor(request, character, text, status=400)
    character.save(update_fields=["private_text"])
    messages.success(request, "Saved. Only you can see these changes.")
    return redirect("catalog:edit", pk)


@require_POST
def regenerate(request: HttpRequest, pk: int) -> HttpResponse:
    character = _own(request, pk)
    if _drafted(request, character):
        return redirect("catalog:edit", pk)
    typed = character.private_text | {n: request.POST[n] for n in FIELDS if n in request.POST}
    return _editor(request, character, typed, status=502)


@require_POST
def publish(request: HttpRequest, pk: int) -> HttpResponse:
    character = _own(request, pk)

    def make_public(text: dict[str, str]) -> HttpResponse:
        character.publish(text)
        messages.success(request, "Published. Thank you for making it your own.")
        return redirect("catalog:index")

    return guard_publish(request, services.item_for(character), make_public)


def _drafted(request: HttpRequest, character: Character) -> bool:
    try:
        drafting.draft_next(character)
    except (InputError, ModelError) as error:
        logger.error("Drafting failed with %s", without_message(error))
        messages.error(request, "The model gave no draft. Nothing was lost, so please try again.")
        return False
    return True


def _author(request: HttpRequest) -> User:
    """The signed-in user, or a new guest with no password, so that the demo needs no sign-up."""
    if isinstance(request.user, User):
        return request.user
    guest = User.objects.create_user(f"guest-{secrets.token_hex(4)}")
    login(request, guest)
    return guest


def _own(request: HttpRequest, pk: int) -> Character:
    return get_object_or_404(Character, pk=pk, author=request.user.pk)


def _latest_review(character: Character) -> Review | None:
    """The review that the author should hear of: any, until they publish after it."""
    item = services.item_for(character)
    review = item.reviews.order_by("created_at").last()
    if review and item.checks.filter(published_at__gte=review.created_at).exists():
        return None
    return review


def _editor(
    request: HttpRequest, character: Character, text: dict[str, str], status: int = 200
) -> HttpResponse:
    item = services.item_for(character)
    fields = [(name, label, text.get(name, "")) for name, label in field_labels(item).items()]
    context = {
        "character": character,
        "item": item,
        "fields": fields,
        "has_model": language_model.is_configured(),
        "has_samples": character.drafted_as in drafting.fixture("samples"),
        "review": _latest_review(character),
    }
    return render(request, "catalog/edit.html", context, status=status)
