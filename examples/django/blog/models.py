import uuid

from django.conf import settings
from django.contrib.auth.models import AbstractUser
from django.db import models

from contributions.gated import GatedModel


class Member(AbstractUser):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)


class Post(GatedModel):
    gate_fields = ["title", "body"]
    gate_public = "is_public"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE)
    title = models.CharField(max_length=200)
    body = models.TextField()
    is_public = models.BooleanField(default=False)

    def __str__(self):
        return self.title
