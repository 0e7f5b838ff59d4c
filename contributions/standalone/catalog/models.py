from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

KIND = "character"
FIELDS = ("name", "tagline", "personality", "backstory", "greeting")


class Character(models.Model):
    """The columns in `FIELDS` are the public text. Work in progress stays in `private_text`."""

    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    name = models.TextField(blank=True)
    tagline = models.TextField(blank=True)
    personality = models.TextField(blank=True)
    backstory = models.TextField(blank=True)
    greeting = models.TextField("first message", blank=True)
    private_text = models.JSONField(default=dict)
    drafted_as = models.TextField(blank=True, help_text="The fixture that was dealt last.")
    published_at = models.DateTimeField(null=True, blank=True, db_index=True)

    def __str__(self) -> str:
        return self.name or self.private_text.get("name") or "Unnamed"

    def get_absolute_url(self) -> str:
        return reverse("catalog:character", args=[self.pk])

    def publish(self, text: dict[str, str]) -> None:
        for name in FIELDS:
            setattr(self, name, text[name])
        self.private_text = text
        self.published_at = self.published_at or timezone.now()
        self.save()
