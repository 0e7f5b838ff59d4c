"""What the standalone site needs before Django starts."""

import os
import secrets
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile

SETTINGS = "contributions.standalone.settings"


def use_standalone_settings() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", SETTINGS)


def stored_secret_key(data_dir: Path) -> str:
    """This installation's key, generated on first use and readable only by its owner."""
    path = data_dir / "secret_key"
    if not path.exists():
        with NamedTemporaryFile("w", dir=data_dir) as new, suppress(FileExistsError):
            new.write(secrets.token_urlsafe(50))
            new.flush()
            # A link appears whole or not at all, so processes that start together agree on a key.
            os.link(new.name, path)
    return path.read_text()
