from django.contrib.auth.decorators import login_required
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from blog import writer
from blog.forms import PostForm
from blog.models import Post
from contributions import services
from contributions.guard import guard_publish


@login_required
def index(request):
    return render(request, "blog/index.html", {"posts": Post.objects.filter(is_public=True)})


@login_required
@require_POST
def create_with_ai(request):
    prompt = request.POST.get("prompt", "")
    draft = writer.write(prompt)
    post = Post.objects.create(author=request.user, **draft)
    services.record_draft(post.gate_item, draft, prompt=prompt)
    return redirect("edit", post.pk)


@login_required
def edit(request, pk):
    post = get_object_or_404(Post, pk=pk, author=request.user)
    post.is_public = "private" not in request.POST
    form = PostForm(request.POST or None, instance=post)
    if form.is_valid():
        form.save()
        return redirect("index")
    return render(request, "blog/edit.html", {"form": form, "post": post})


@login_required
@require_POST
def publish(request, pk):
    post = get_object_or_404(Post, pk=pk, author=request.user)

    def make_public(text):
        post.title, post.body, post.is_public = text["title"], text["body"], True
        post.save()
        return redirect("index")

    return guard_publish(request, post.gate_item, make_public)
