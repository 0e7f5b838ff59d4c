"""The model that the settings name. There is none by default."""

from django.utils.module_loading import import_string

from contributions.conf import conf
from gate.errors import InputError
from gate.stability.model import Model


def is_configured() -> bool:
    return bool(conf.MODEL_URL or conf.MODEL_FUNCTION)


def identity() -> str:
    """What tells this model from another. It holds no key, so a new key voids no measurement."""
    place = conf.MODEL_FUNCTION or conf.MODEL_URL.rstrip("/")
    return f"{conf.MODEL_NAME} at {place}" if conf.MODEL_NAME else place


def load(temperature: float | None = None) -> Model:
    """The model, or `InputError` if the settings give none. A function has its own temperature."""
    if bool(conf.MODEL_URL) == bool(conf.MODEL_FUNCTION):
        raise InputError("Set one of PUBLISH_GATE_MODEL_URL and PUBLISH_GATE_MODEL_FUNCTION.")
    if conf.MODEL_FUNCTION:
        return _function(conf.MODEL_FUNCTION)
    # Here, because it needs the `model` extra.
    from gate.stability.endpoint import Endpoint

    return Endpoint(
        conf.MODEL_URL,
        conf.MODEL_NAME,
        api_key=conf.MODEL_KEY,
        temperature=temperature,
        timeout=conf.MODEL_SECONDS,
    )


def _function(path: str) -> Model:
    try:
        function: Model = import_string(path)
    except ImportError as error:
        raise InputError(f"{path!r} cannot be imported: {error}.") from None
    if not callable(function):
        raise InputError(f"{path!r} is not a function.")
    return function
