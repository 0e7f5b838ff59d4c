"""Tuning a kind's policy."""

from http import HTTPStatus

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern

from contributions.admin import effects, reviewer, versions
from contributions.admin.changes import differences
from contributions.admin.forms import PolicyForm
from contributions.admin.section import CHANGE_POLICY, POST, Section, chosen_kind, moderator
from contributions.admin.trial import trial
from contributions.errors import ConflictError
from contributions.models import PolicyVersion
from contributions.services import calibration, fitness
from contributions.services.policies import current_policy, save_policy
from gate.errors import InputError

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
            *versions.routes(self),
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
            base = versions.find(kind, request.POST["based_on"])
            try:
                saved = save_policy(
                    kind,
                    form.policy,
                    mode=form.cleaned_data["mode"],
                    reviewer_prompt=form.prompt_to_save,
                    by=moderator(request),
                    note=form.cleaned_data["note"],
                    based_on=base,
                )
            except InputError as error:
                form.add_error(None, str(error))
            except ConflictError:
                _explain_conflict(form, base)
            else:
                return versions.in_force(self, request, saved, "changelist")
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


def _as_typed(request: HttpRequest) -> PolicyForm:
    form = PolicyForm(current_policy(chosen_kind(request)), request.POST)
    form.fields["note"].required = False
    form.full_clean()
    return form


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
