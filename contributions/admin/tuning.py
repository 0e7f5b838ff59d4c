"""Tuning a kind's policy, and its versions."""

import json
from http import HTTPStatus

from django.contrib import admin, messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from contributions.admin import effects, reviewer
from contributions.admin.forms import ImportForm, PolicyForm, differences, percent
from contributions.admin.section import CHANGE_POLICY, POST, Section, chosen_kind, moderator
from contributions.admin.trial import trial
from contributions.errors import ConflictError
from contributions.models import PolicyVersion
from contributions.services import calibration, fitness
from contributions.services.policies import current_policy, roll_back, save_policy
from gate.errors import InputError

VERSIONS_SHOWN = 100
# Words in a short text, a profile and a long one, to say what a setting asks of each.
EXAMPLE_LENGTHS = (100, 600, 2000)


@admin.register(PolicyVersion)
class TuningAdmin(Section):
    def get_urls(self) -> list[URLPattern]:
        return [
            self.route("", self.tune, "changelist"),
            self.route("preview", self.preview, "preview", POST),
            self.route("save", self.save, "save", POST, CHANGE_POLICY),
            self.route("calibrate", self.calibrate, "calibrate", POST, CHANGE_POLICY),
            self.route("measure", self.measure, "measure", POST, CHANGE_POLICY),
            self.route("versions/", self.versions, "versions"),
            self.route("versions/import", self.import_, "import", POST, CHANGE_POLICY),
            self.route("versions/<int:number>/export", self.export, "export"),
            self.route(
                "versions/<int:number>/restore", self.restore, "restore", POST, CHANGE_POLICY
            ),
        ]

    def tune(self, request: HttpRequest) -> HttpResponse:
        return self._tuning(request, PolicyForm(current_policy(chosen_kind(request))))

    def preview(self, request: HttpRequest) -> HttpResponse:
        """The page as the form now stands. Its script takes the parts marked `data-live`."""
        return self._tuning(request, _as_typed(request))

    def save(self, request: HttpRequest) -> HttpResponse:
        kind = chosen_kind(request)
        form = PolicyForm(current_policy(kind), request.POST.dict())
        if form.is_valid():
            try:
                saved = save_policy(
                    kind,
                    form.policy,
                    mode=form.cleaned_data["mode"],
                    reviewer_prompt=form.prompt_to_save,
                    by=moderator(request),
                    note=form.cleaned_data["note"],
                    based_on=_version(kind, request.POST["based_on"]),
                )
            except InputError as error:
                form.add_error(None, str(error))
            except ConflictError:
                _explain_conflict(form, _version(kind, request.POST["based_on"]))
            else:
                return self._in_force(request, saved, "changelist")
        response = self._tuning(request, form)
        response.status_code = HTTPStatus.BAD_REQUEST
        return response

    def calibrate(self, request: HttpRequest) -> HttpResponse:
        """Start a run, and keep what the moderator has typed."""
        calibration.start(chosen_kind(request), moderator(request))
        return self.preview(request)

    def measure(self, request: HttpRequest) -> HttpResponse:
        """Start measuring the reviewer's prompt as it is typed."""
        form = _as_typed(request)
        if form.prompt:
            mentioning = form.cleaned_data.get("mentioning", "")
            form.last_run = fitness.start(
                form.version.kind, form.prompt, mentioning=mentioning, by=moderator(request)
            )
        elif not form.has_error("reviewer_prompt"):
            form.add_error("reviewer_prompt", "Write a question to measure.")
        return self._tuning(request, form)

    def versions(self, request: HttpRequest) -> HttpResponse:
        kind = chosen_kind(request)
        newest = PolicyVersion.objects.filter(kind=kind).select_related("created_by")
        versions = list(newest.order_by("-number")[: VERSIONS_SHOWN + 1])
        changes = [*map(differences, versions[1:], versions), []]
        compared = None
        if "old" in request.GET:
            old, new = (_version(kind, request.GET.get(end, "")) for end in ("old", "new"))
            compared = {"old": old, "new": new, "changes": differences(old, new)}
        return self.page(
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

    def export(self, request: HttpRequest, number: int) -> HttpResponse:
        version = _version(chosen_kind(request), str(number))
        name = f"{slugify(version.kind)}-policy-v{number}.json"
        return HttpResponse(
            json.dumps(version.policy.to_dict(), indent=2, ensure_ascii=False) + "\n",
            content_type="application/json",
            headers={"Content-Disposition": content_disposition_header(True, name)},
        )

    def import_(self, request: HttpRequest) -> HttpResponse:
        kind, form = chosen_kind(request), ImportForm(request.POST, request.FILES)
        base = _version(kind, request.POST.get("based_on", ""))
        if not form.is_valid():
            return self._refused(request, kind, str(form.errors["file"][0]))
        try:
            saved = save_policy(
                kind,
                form.cleaned_data["file"],
                mode=base.mode,
                by=moderator(request),
                note=f"Imported from {request.FILES['file']}.",
                based_on=base,
            )
        except (ConflictError, InputError) as error:
            return self._refused(request, kind, str(error))
        return self._in_force(request, saved, "versions")

    def restore(self, request: HttpRequest, number: int) -> HttpResponse:
        kind = chosen_kind(request)
        base = _version(kind, request.POST.get("based_on", ""))
        try:
            saved = roll_back(_version(kind, str(number)), by=moderator(request), based_on=base)
        except (ConflictError, InputError) as error:
            return self._refused(request, kind, str(error))
        return self._in_force(request, saved, "versions")

    def _tuning(self, request: HttpRequest, form: PolicyForm) -> HttpResponse:
        version, policy = form.version, form.policy
        unsaved = PolicyVersion(
            data=policy.to_dict(), mode=form["mode"].value(), reviewer_prompt=form.prompt_to_save
        )
        return self.page(
            request,
            "tuning",
            "Tuning",
            kind=version.kind,
            version=version,
            form=form,
            changes=differences(version, unsaved),
            examples=[(words, policy.required_words(words)) for words in EXAMPLE_LENGTHS],
            history=effects.on_history(version, policy),
            harness=effects.on_harness(version.kind, policy),
            reviewer=reviewer.panel(form),
            trial=trial(request.POST.dict(), policy),
        )

    def _in_force(self, request: HttpRequest, saved: PolicyVersion, page: str) -> HttpResponse:
        messages.success(request, f"Version {saved.number} is in force from the next check.")
        return redirect(self.url(f"policyversion_{page}", kind=saved.kind))

    def _refused(self, request: HttpRequest, kind: str, why: str) -> HttpResponse:
        messages.error(request, f"Nothing was changed. {why}")
        return redirect(self.url("policyversion_versions", kind=kind))


def _as_typed(request: HttpRequest) -> PolicyForm:
    form = PolicyForm(current_policy(chosen_kind(request)), request.POST)
    form.fields["note"].required = False
    form.full_clean()
    return form


def _version(kind: str, number: str) -> PolicyVersion:
    try:
        return get_object_or_404(PolicyVersion, kind=kind, number=number)
    except ValueError:
        raise Http404("There is no such version.") from None


def _explain_conflict(form: PolicyForm, base: PolicyVersion) -> None:
    """Show what the other moderator did. Saving again then replaces it knowingly."""
    theirs = current_policy(base.kind)
    changes = [f"{label}: {was} → {now}" for label, was, now in differences(base, theirs)]
    form.add_error(
        None,
        f"Not saved: {theirs.created_by or 'someone'} saved version {theirs.number} while you were "
        f"working ({'; '.join(changes) or 'no setting changed'}). Save again to replace it.",
    )
    form.data = {**form.data, "based_on": theirs.number}
