"""The bodies of requests and responses. The services validate what the types cannot."""

from datetime import datetime
from typing import Annotated, Any
from uuid import UUID

from ninja import Field, Schema
from pydantic import BaseModel, SkipValidation, WithJsonSchema

from contributions.models import Mode, Status
from contributions.models.items import ID_LENGTH, KIND_LENGTH
from contributions.services.checks import MAX_CONFIRMED, QUESTION_ID_LENGTH
from contributions.services.items import MAX_FIELDS
from gate.verdict import Outcome, Verdict


def _name(length: int) -> dict[str, Any]:
    return {"type": "string", "minLength": 1, "maxLength": length, "pattern": "^[^\\u0000]*$"}


def _names(length: int, **limits: object) -> WithJsonSchema:
    return WithJsonSchema({"type": "array", "items": _name(length), **limits})


# Described here but validated by the services, whose errors name the cause more plainly.
Text = SkipValidation[str | dict[str, str]]
Kind = Annotated[str, WithJsonSchema(_name(KIND_LENGTH))]
Id = Annotated[str, WithJsonSchema(_name(ID_LENGTH))]
Fields = Annotated[list[str], _names(ID_LENGTH, minItems=1, maxItems=MAX_FIELDS, uniqueItems=True)]
QuestionIds = Annotated[list[str], _names(QUESTION_ID_LENGTH, maxItems=MAX_CONFIRMED)]


class Body(BaseModel, extra="forbid"):
    """A misspelt name is an error, where ignoring it could lose a draft's prompt or samples."""


class ItemIn(Body):
    kind: Kind = Field(examples=["character"])
    target_id: Id = Field(description="The host's own id for it.", examples=["42"])
    author: Id = Field(description="The host's own id for its author.", examples=["user-7"])
    fields: Fields = ["text"]


class DraftIn(Body):
    text: Text = Field(description="Some or all of the item's fields.")
    prompt: str = ""
    samples: list[Text] = Field([], description="Other runs of the same prompt.")


class PublishIn(Body):
    text: Text = Field(description="All of the item's fields, exactly as they will be published.")


class CheckIn(PublishIn):
    confirmed: QuestionIds = Field(
        [], description="Ids of the questions that the author confirmed."
    )


class ErasureIn(Body):
    author: Id = Field(description="The host's own id for the author.", examples=["user-8"])


class ErasureOut(Schema):
    items: int
    checks: int


class ItemOut(Schema):
    id: UUID
    kind: str
    target_id: str
    field_names: list[str]
    draft_count: int


class DraftOut(Schema):
    number: int
    text: dict[str, str]
    prompt: str
    created_at: datetime


class CheckOut(BaseModel):
    id: UUID
    item_id: UUID
    status: Status = Field(description="While it is pending, ask for the check again.")
    outcome: Outcome | None = Field(description="What holds. Only `pass` may be published.")
    verdict: Verdict | None = Field(description="What the scorer found. Spans count code points.")
    policy_version: int
    mode: Mode
    draft_count: int
    created_at: datetime
    published_at: datetime | None


class MeterOut(BaseModel):
    outcome: Outcome = Field(description="What would hold if this text were checked now.")
    verdict: Verdict | None = Field(description="Null when the mode is `off`.")
    mode: Mode


class TokenOut(Schema):
    token: str = Field(description="The browser sends it as `Authorization: Bearer TOKEN`.")
    expires_at: datetime


class MessageOut(Schema):
    html: str
