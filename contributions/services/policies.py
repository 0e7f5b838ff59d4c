"""The policy in force for a kind, and new versions of it."""

from uuid import UUID

from django.contrib.auth.base_user import AbstractBaseUser
from django.db import IntegrityError, transaction

from contributions.errors import ConflictError
from contributions.models import Item, Mode, PolicyVersion
from contributions.models.items import KIND_LENGTH
from contributions.services import fitness, sql
from contributions.services.validation import valid_name
from gate.errors import InputError
from gate.policy import Policy
from gate.text.fields import require_storable

# All of a version that a check needs.
TERMS = sql.Columns(PolicyVersion, ["id", "number", "data", "mode", "reviewer_prompt"])

_ITEM = sql.Columns(Item)
_ITEM_AND_POLICY = f"""
    SELECT {_ITEM:item.*}, {TERMS:version.*} FROM publish_gate_item item
    LEFT JOIN publish_gate_policyversion version ON version.id = (
        SELECT id FROM publish_gate_policyversion WHERE kind = item.kind
        ORDER BY number DESC LIMIT 1
    )
    WHERE item.id = %(id)s
"""


def current_policy(kind: str) -> PolicyVersion:
    """The newest version. Never cached, so a change holds in every process from the next check."""
    if newest := PolicyVersion.objects.filter(kind=kind).order_by("number").last():
        return newest
    # Stored, so that a release with other defaults neither moves the bar nor rewrites history.
    defaults = {"data": Policy().to_dict(), "note": "The default policy."}
    return PolicyVersion.objects.get_or_create(kind=kind, number=1, defaults=defaults)[0]


def item_and_policy(
    item_id: UUID, only_if: str = "true", **values: object
) -> tuple[Item, PolicyVersion | None]:
    """An item and its current policy in one query. A kind has none before its first check.

    Unless the SQL condition `only_if` holds for these `values`, the item seems not to exist.
    """
    if row := sql.one(f"{_ITEM_AND_POLICY} AND {only_if}", id=item_id, **values):
        item, version = _ITEM.read(row), TERMS.read(row)
        return item, version if version.pk else None
    raise Item.DoesNotExist


def save_policy(
    kind: str,
    policy: Policy,
    *,
    mode: str = Mode.ENFORCE,
    reviewer_prompt: str | None = None,
    by: AbstractBaseUser | None = None,
    note: str = "",
    based_on: PolicyVersion | None = None,
) -> PolicyVersion:
    """Put a new version in force, unless someone has saved another since `based_on`.

    With no `reviewer_prompt` the model reviewer stays as it is, and an empty one switches it off.
    """
    valid_name(kind, "The kind", KIND_LENGTH)
    if mode not in Mode.values:
        raise InputError(f"The mode must be one of {', '.join(Mode.values)}, not {mode!r}.")
    require_storable(note, "The note")
    for text in (*policy.messages.values(), *policy.watch_phrases, *policy.legal_fields):
        require_storable(text, "A text in the policy")
    base = based_on or current_policy(kind)
    if reviewer_prompt is None:
        reviewer_prompt = base.reviewer_prompt
    elif reviewer_prompt not in ("", base.reviewer_prompt):
        fitness.require_fit(kind, reviewer_prompt)
    number = base.number + 1
    try:
        with transaction.atomic():
            return PolicyVersion.objects.create(
                kind=kind,
                number=number,
                data=policy.to_dict(),
                mode=mode,
                reviewer_prompt=reviewer_prompt,
                created_by_id=by.pk if by else None,
                note=note,
            )
    except IntegrityError:
        raise ConflictError(
            "policy_changed", f"Someone else has just saved version {number} of this policy."
        ) from None


def roll_back(
    to: PolicyVersion, *, by: AbstractBaseUser | None = None, based_on: PolicyVersion | None = None
) -> PolicyVersion:
    """Put an earlier version's settings, mode and reviewer in force again, as a new version."""
    note = f"Rolled back to version {to.number}."
    return save_policy(
        to.kind,
        to.policy,
        mode=to.mode,
        reviewer_prompt=to.reviewer_prompt,
        by=by,
        note=note,
        based_on=based_on,
    )


def kinds() -> list[str]:
    """Every kind that has a policy, which it gets with its first check."""
    first_versions = PolicyVersion.objects.filter(number=1).order_by("kind")
    return list(first_versions.values_list("kind", flat=True))
