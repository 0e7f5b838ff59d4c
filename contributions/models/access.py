"""Who may call, and how often."""

from django.db import models

KEY_NAME_LENGTH = 100


class ApiKey(models.Model):
    """A key of the host's server. Only its prefix and a digest are kept."""

    name = models.CharField(max_length=KEY_NAME_LENGTH)
    prefix = models.CharField(max_length=16, unique=True)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)
    revoked_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.prefix


class Allowance(models.Model):
    """How much of a rate limit one author has used. Once `full_at` is past, the row may go."""

    key = models.CharField(max_length=64, primary_key=True, help_text="A digest of who and what.")
    full_at = models.FloatField(help_text="The Unix time at which none of it is used.")

    def __str__(self) -> str:
        return self.key
