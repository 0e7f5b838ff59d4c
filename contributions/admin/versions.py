"""A policy's versions: comparing, rolling back, exporting and importing."""

from functools import partial

from django.contrib import messages
from django.core.files.uploadedfile import UploadedFile
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from contributions.admin.changes import differences
from contributions.admin.forms import percent
from contributions.admin.section import CHANGE_POLICY, POST, Section, chosen_kind, moderator
from contributions.errors import ConflictError
from contributions.models import PolicyVersion
from contributions.services.policies import roll_back, save_policy
from gate.errors import InputError
from gate.files import decode
from gate.policy import Policy
from gate.writing.pack import Pack

VERSIONS_SHOWN = 100
# Far more than the longest list of watch phrases that anyone would keep.
MAX_FILE_BYTES = 1_000_000


def routes(section: Section) -> list[URLPattern]:
    one, changing = "versions/<int:number>", (POST, CHANGE_POLICY)
    return [
        section.route("versions/", partial(history, section), "versions"),
        section.route("versions/import", partial(import_, section), "import", *changing),
        section.route(f"{one}/export", export, "export"),
        section.route(f"{one}/restore", partial(restore, section), "restore", *changing),
    ]


def history(section: Section, request: HttpRequest) -> HttpResponse:
    kind = chosen_kind(request)
    newest = PolicyVersion.objects.filter(kind=kind).select_related("created_by")
    versions = list(newest.order_by("-number")[: VERSIONS_SHOWN + 1])
    changes = [*map(differences, versions[1:], versions), []]
    compared = None
    if "old" in request.GET:
        old, new = (find(kind, request.GET.get(end, "")) for end in ("old", "new"))
        compared = {"old": old, "new": new, "changes": differences(old, new)}
    return section.page(
        request,
        "versions",
        "Policy versions",
        kind=kind,
        versions=[
            (version, percent(version.policy.min_share), changed)
            for version, changed in zip(versions[:VERSIONS_SHOWN], changes, strict=False)
        ],
        current=versions[0],
        compared=compared,
    )


def export(request: HttpRequest, number: int) -> HttpResponse:
    version = find(chosen_kind(request), str(number))
    name = f"{slugify(version.kind)}-policy-v{number}.json"
    return HttpResponse(
        version.policy.to_json(),
        content_type="application/json",
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )


def import_(section: Section, request: HttpRequest) -> HttpResponse:
    kind, upload = chosen_kind(request), request.FILES.get("file")
    base = find(kind, request.POST.get("based_on", ""))
    try:
        saved = save_policy(
            kind,
            _read_policy(upload),
            mode=base.mode,
            by=moderator(request),
            note=f"Imported from {upload}.",
            based_on=base,
        )
    except (ConflictError, InputError) as error:
        return _refused(section, request, kind, str(error))
    return in_force(section, request, saved, "versions")


def restore(section: Section, request: HttpRequest, number: int) -> HttpResponse:
    kind = chosen_kind(request)
    base = find(kind, request.POST.get("based_on", ""))
    try:
        saved = roll_back(find(kind, str(number)), by=moderator(request), based_on=base)
    except (ConflictError, InputError) as error:
        return _refused(section, request, kind, str(error))
    return in_force(section, request, saved, "versions")


def in_force(
    section: Section, request: HttpRequest, saved: PolicyVersion, page: str
) -> HttpResponse:
    messages.success(request, f"Version {saved.number} is in force from the next check.")
    return redirect(section.url(f"policyversion_{page}", kind=saved.kind))


def _refused(section: Section, request: HttpRequest, kind: str, why: str) -> HttpResponse:
    messages.error(request, f"Nothing was changed. {why}")
    return redirect(section.url("policyversion_versions", kind=kind))


def find(kind: str, number: str) -> PolicyVersion:
    try:
        return get_object_or_404(PolicyVersion, kind=kind, number=number)
    except ValueError:
        raise Http404("There is no such version.") from None


def _read_policy(upload: "UploadedFile[bytes] | None") -> Policy:
    if not upload or not upload.size:
        raise InputError("The file is missing or empty.")
    if upload.size > MAX_FILE_BYTES:
        raise InputError(f"A policy file has at most {MAX_FILE_BYTES:,} bytes.")
    policy = Policy.from_json(decode(upload.read(), "The file"), "The file")
    # A pack that this server lacks would otherwise fail every check from now on.
    if policy.pack:
        Pack.load(policy.pack)
    return policy
