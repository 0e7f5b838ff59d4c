"""The standalone settings, for tests. TEST_DATABASE_URL names a database other than SQLite."""

import os
from tempfile import TemporaryDirectory
from unittest.mock import patch

_data_dir = TemporaryDirectory(prefix="publish-gate-")
_environment = {
    "PUBLISH_GATE_DATA_DIR": _data_dir.name,
    "PUBLISH_GATE_DATABASE_URL": os.environ.get("TEST_DATABASE_URL", ""),
    "PUBLISH_GATE_DEMO": "1",
}
with patch.dict(os.environ, _environment, clear=True):
    from contributions.standalone.settings import *  # noqa: F403
    from contributions.standalone.settings import DATABASES

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, because threads lock a database in memory in other ways than a real one.
    DATABASES["default"]["TEST"] = {"NAME": f"{_data_dir.name}/test.sqlite3"}

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Or every test client would list every static file.
WHITENOISE_AUTOREFRESH = True
