"""`publish-gate demo`: migrate, seed, and serve on loopback."""

import os
import secrets
import socket
from pathlib import Path

import waitress
from django.contrib.auth import get_user_model
from django.core.management import call_command
from django.core.wsgi import get_wsgi_application

from gate.errors import InputError

HOST = "127.0.0.1"
ADMIN = "demo-admin"


def serve(port: int, data_dir: Path) -> None:
    # First, so that a second demo fails before it changes the password of the one that is running.
    with _listen(port) as listener:
        try:
            application = get_wsgi_application()
        except OSError as error:
            raise InputError(f"{data_dir} cannot hold the demo's data: {error.strerror}.") from None
        call_command("migrate", verbosity=0, skip_checks=False)
        call_command("seed_catalog")
        call_command("seed_history")
        address = f"http://{HOST}:{listener.getsockname()[1]}/"
        print(
            "The publish-gate demo is ready. Ctrl-C stops it.\n",
            f"  Catalog   {address}",
            f"  API docs  {address}gate/api/docs",
            f"  Admin     {address}admin/",
            f"  Username  {ADMIN}",
            f"  Password  {_new_admin_password()}\n",
            sep="\n",
            flush=True,
        )
        waitress.serve(application, sockets=[listener])


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        cause = os.strerror(error.errno or 0)
        raise InputError(f"Port {port} cannot be used: {cause}. Choose one with --port.") from None


def _new_admin_password() -> str:
    password = secrets.token_urlsafe(12)
    admin, _ = get_user_model().objects.get_or_create(
        username=ADMIN, defaults={"is_staff": True, "is_superuser": True}
    )
    admin.set_password(password)
    admin.save()
    return password
