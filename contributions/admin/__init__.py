"""The moderator's pages in the Django admin. Importing a module registers its section."""

from contributions.admin import checks, overview, queue, tuning

__all__ = ["checks", "overview", "queue", "tuning"]
