"""Background work with progress, one run of a sort at a time for each kind."""

import logging
from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

from django.contrib.auth.base_user import AbstractBaseUser
from django.utils import timezone

from contributions.logs import without_message
from contributions.models.moderation import SILENCE, Run
from contributions.services import background
from gate.errors import InputError
from gate.stability.model import ModelError

logger = logging.getLogger(__name__)

Row = TypeVar("Row", bound=Run)
Progress: TypeAlias = Callable[[int], None]
"""Takes the percentage that is done."""


def start(
    sort: type[Row],
    kind: str,
    by: AbstractBaseUser | None,
    task: str,
    work: Callable[[int], None],
    **columns: str,
) -> Row:
    """Start a run, or give the one that is under way."""
    runs = sort._default_manager
    runs.filter(kind=kind, finished_at=None, heard_at__lte=timezone.now() - SILENCE).delete()
    run, is_new = runs.get_or_create(
        kind=kind, finished_at=None, defaults={"started_by_id": by.pk if by else None, **columns}
    )
    if is_new:
        background.start(task, work, run.pk)
    return run


def perform(sort: type[Row], run_id: int, work: Callable[[Row, Progress], dict[str, Any]]) -> None:
    """Do a run, unless someone has taken it, and store the columns that `work` gives."""
    row = sort._default_manager.filter(pk=run_id, finished_at=None)

    def progress(percent: int) -> None:
        # At 0, the run could be taken a second time.
        row.update(percent=max(percent, 1), heard_at=timezone.now())

    if not row.filter(percent=0).update(percent=1, heard_at=timezone.now()):
        return
    try:
        result = work(row.get(), progress)
    except (InputError, ModelError) as error:
        result = {"warnings": [str(error)]}
    except Exception as error:
        logger.error("%s %s raised %s", sort.__name__, run_id, without_message(error))
        result = {"warnings": ["It failed on the server. Nothing was changed."]}
    row.update(finished_at=timezone.now(), percent=100, **result)
