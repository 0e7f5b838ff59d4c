from django.conf import settings
from django.contrib import admin
from django.urls import include, path
from django.views.generic import RedirectView

admin.site.site_title = "publish-gate"
admin.site.site_header = "publish-gate, with demo data" if settings.DEMO else "publish-gate"

urlpatterns = [
    path("admin/", admin.site.urls),
    path("gate/", include("contributions.urls")),
    path("", include("contributions.standalone.catalog.urls"))
    if settings.DEMO
    else path("", RedirectView.as_view(pattern_name="publish_gate:openapi-view")),
]
