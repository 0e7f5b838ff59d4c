from django.urls import path

from contributions.standalone.catalog import views

app_name = "catalog"
urlpatterns = [
    path("", views.index, name="index"),
    path("characters/new", views.create, name="create"),
    path("characters/<int:pk>/", views.character, name="character"),
    path("characters/<int:pk>/edit", views.edit, name="edit"),
    path("characters/<int:pk>/save", views.save, name="save"),
    path("characters/<int:pk>/regenerate", views.regenerate, name="regenerate"),
    path("characters/<int:pk>/publish", views.publish, name="publish"),
]
