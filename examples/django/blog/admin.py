from django.contrib import admin

from blog.models import Post
from contributions.forms import GatedModelForm


@admin.register(Post)
class PostAdmin(admin.ModelAdmin):
    form = GatedModelForm
    list_display = ["title", "is_public"]
    list_editable = ["is_public"]
