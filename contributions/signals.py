"""What a host can listen for."""

from django.dispatch import Signal

# Sent with `review` once a moderator's decision is committed. `review.attempt` is the check.
review_decided = Signal()
