from django.contrib import admin
from django.urls import include, path

from blog import views

urlpatterns = [
    path("", views.index, name="index"),
    path("posts/new", views.create_with_ai, name="create"),
    path("posts/<uuid:pk>", views.edit, name="edit"),
    path("posts/<uuid:pk>/publish", views.publish, name="publish"),
    path("admin/", admin.site.urls),
]

urlpatterns += [path("tools/gate/", include("contributions.urls"))]
