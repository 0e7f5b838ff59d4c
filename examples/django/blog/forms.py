from blog.models import Post
from contributions.forms import GatedModelForm


class PostForm(GatedModelForm):
    class Meta:
        model = Post
        fields = ["title", "body"]
