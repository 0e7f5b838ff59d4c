"""A model behind an OpenAI-compatible endpoint. The library's only network code."""

import json
import time
from dataclasses import dataclass, field, replace
from functools import cache
from ssl import SSLContext
from typing import Self

from gate.errors import InputError
from gate.stability.model import ModelError

try:
    import httpx
except ModuleNotFoundError:
    raise InputError(
        "To ask a model, install the extra: pip install 'publish-gate[model]'"
    ) from None

# Busy or briefly broken. Any other refusal would only be repeated.
RETRIED_STATUSES = frozenset({408, 409, 425, 429, 500, 502, 503, 504})
MAX_WAIT_SECONDS = 30.0
MAX_RETRIES = 10
# Ten times the longest text that the gate reads.
MAX_REPLY_BYTES = 2_000_000
_QUOTED_CHARACTERS = 200


class _BusyError(ModelError):
    """A failure that may pass. `wait` is how long the server asked for."""

    def __init__(self, message: str, wait: float = 0) -> None:
        super().__init__(message)
        self.wait = wait


@dataclass(frozen=True, slots=True)
class Endpoint:
    """Call it with a prompt to get a text. `base_url` is the part before /chat/completions."""

    base_url: str
    model: str
    api_key: str = field(default="", repr=False, kw_only=True)
    temperature: float | None = field(default=None, kw_only=True)
    """None leaves it to the server."""
    max_tokens: int | None = field(default=None, kw_only=True)
    timeout: float = field(default=60.0, kw_only=True)
    """Seconds to wait for the reply to one attempt."""
    retries: int = field(default=2, kw_only=True)
    backoff: float = field(default=0.5, kw_only=True)
    """Seconds before the first retry. It doubles each time."""

    def __post_init__(self) -> None:
        try:
            url = httpx.URL(self.base_url)
        except httpx.InvalidURL:
            url = httpx.URL()
        if url.scheme not in ("http", "https") or not url.host or url.userinfo or url.query:
            raise InputError(
                "The model's address must start with http:// or https://, and hold no password "
                "or query."
            )
        if not self.model.strip():
            raise InputError("The model needs a name.")
        if not all("!" <= char <= "~" for char in self.api_key):
            raise InputError("The API key holds a space or a character that is not ASCII.")
        if not self.timeout > 0 or not 0 <= self.retries <= MAX_RETRIES:
            raise InputError(f"The timeout must be over 0, and retries from 0 to {MAX_RETRIES}.")

    def __str__(self) -> str:
        """Everything that shapes the answers."""
        settings = "".join(f", {name} {value}" for name, value in self._settings().items())
        return f"{self.model} at {self.base_url.rstrip('/')}{settings}"

    def at(self, temperature: float) -> Self:
        """The same model at another temperature."""
        return replace(self, temperature=temperature)

    def __call__(self, prompt: str) -> str:
        for attempt in range(self.retries):
            try:
                return self._attempt(prompt)
            except _BusyError as error:
                time.sleep(min(max(error.wait, self.backoff * 2**attempt), MAX_WAIT_SECONDS))
        return self._attempt(prompt)

    def _settings(self) -> dict[str, float]:
        settings = {"temperature": self.temperature, "max_tokens": self.max_tokens}
        return {name: value for name, value in settings.items() if value is not None}

    def _attempt(self, prompt: str) -> str:
        response, body = self._post(prompt)
        if not response.is_success:
            said = body.decode(errors="replace")
            said = said.replace(self.api_key, "[key]") if self.api_key else said
            quoted = " ".join(said.replace("\0", " ").split())[:_QUOTED_CHARACTERS]
            message = f"{self} answered {response.status_code}. {quoted}".strip()
            if response.status_code not in RETRIED_STATUSES:
                raise ModelError(message)
            wait = response.headers.get("Retry-After", "")
            raise _BusyError(message, float(wait) if wait.isdecimal() else 0)
        try:
            answer = json.loads(body)["choices"][0]["message"]["content"]
        except (ValueError, LookupError, TypeError, RecursionError):
            answer = None
        if not isinstance(answer, str):
            raise ModelError(f"{self} did not reply with the text of a chat completion.")
        return answer

    def _post(self, prompt: str) -> tuple[httpx.Response, bytes]:
        request = {"model": self.model, "messages": [{"role": "user", "content": prompt}]}
        deadline, body = time.monotonic() + self.timeout, bytearray()
        try:
            with httpx.stream(
                "POST",
                f"{self.base_url.rstrip('/')}/chat/completions",
                json=request | self._settings(),
                headers={"Authorization": f"Bearer {self.api_key}"} if self.api_key else {},
                timeout=self.timeout,
                verify=_certificates(),
            ) as response:
                # httpx times each read, which a reply that trickles in would never exceed.
                for chunk in response.iter_bytes():
                    body += chunk
                    if len(body) > MAX_REPLY_BYTES:
                        raise ModelError(f"{self} sent more than {MAX_REPLY_BYTES:,} bytes.")
                    if time.monotonic() > deadline:
                        raise httpx.ReadTimeout("The reply was too slow.")
        except httpx.TimeoutException:
            raise _BusyError(f"{self} did not answer within {self.timeout:g} s.") from None
        except httpx.HTTPError as error:
            raise _BusyError(f"{self} could not be reached: {error}") from None
        return response, bytes(body)


@cache
def _certificates() -> SSLContext:
    """Loaded once, because that takes longer than a call to a local model."""
    return httpx.create_ssl_context()
