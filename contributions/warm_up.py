"""Loading what the first check would otherwise wait for."""

import gate

# Model-written. The addition is long enough for every signal to read it.
_DRAFT = "The harbour opens at 6 each morning, and visitors are welcome to watch the boats come in."
_ADDED = (
    "My uncle worked there for most of his life, and he still walks down every day to tell the "
    "younger men what they are doing wrong. They put up with it because he brings the coffee, and "
    "because he is usually right about the weather."
)
# Accents, other scripts and unlisted words, as names and quotations bring into any language.
_FOREIGN = "Zoë Brzęk quoted «καλημέρα» and «привет» and «你好» at Ynyswen, Llanfaer and Pwllgwaun."


def warm_up(**signal: object) -> None:
    """Load what English needs. It uses no database, so a server may call it before it forks."""
    score_example()
    gate.check(_FOREIGN, [_DRAFT])


def score_example(policy: gate.Policy | None = None) -> gate.Verdict:
    return gate.check(f"<p>{_DRAFT}</p><p>{_ADDED}</p>", [_DRAFT], policy=policy)
