"""The blog's own tests, as `python manage.py test` runs them."""

from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import Mock, patch

from django.core.management import call_command
from django.test import TestCase, override_settings

import gate
from blog.forms import PostForm
from blog.models import Member, Post
from contributions import language_model, services
from contributions.errors import NotClearedError
from contributions.models import Check, Item
from contributions.services import fitness, reviewer
from contributions.testing import DRAFT, force_outcome, own_paragraph


class BlogTest(TestCase):
    def setUp(self):
        self.member = Member.objects.create_superuser("member")
        self.client.force_login(self.member)
        self.client.post("/posts/new", {"prompt": "A travel note"})
        self.post = Post.objects.get()
        self.edited = f"{DRAFT}\n\n{own_paragraph()}\n"

    def send(self, body, to="", **more):
        data = {"title": self.post.title, "body": body, **more}
        return self.client.post(f"/posts/{self.post.pk}{to}", data)

    def send_to_admin(self, page, body):
        data = {"author": self.member.pk, "title": "Notes", "body": body, "is_public": "on"}
        return self.client.post(f"/admin/blog/post/{page}/", data)

    def public(self):
        return [post.body for post in Post.objects.filter(is_public=True)]


class GuardTests(BlogTest):
    def test_a_draft_needs_a_paragraph_of_the_authors_own(self):
        self.assertContains(self.send(DRAFT), "words of your own")
        self.send(self.edited)
        assert self.public() == [self.edited]

    @force_outcome("pass")
    def test_publishing_leads_to_the_front_page(self):
        self.assertRedirects(self.send(DRAFT), "/")

    def test_the_view_guard_shows_the_message_then_publishes(self):
        self.assertContains(self.send(DRAFT, "/publish"), "Make it yours")
        self.send(self.edited, "/publish")
        assert self.public() == [self.edited]

    def test_the_admin_is_guarded(self):
        self.assertContains(self.send_to_admin(f"{self.post.pk}/change", DRAFT), "of your own")
        self.send_to_admin(f"{self.post.pk}/change", self.edited)
        assert self.public() == [self.edited]

    def test_the_admins_list_is_guarded(self):
        data = {"form-TOTAL_FORMS": 1, "form-INITIAL_FORMS": 1, "_save": "Save"}
        data |= {"form-0-id": self.post.pk, "form-0-is_public": "on"}
        self.assertContains(self.client.post("/admin/blog/post/", data), "of your own")
        assert not self.public()

    def test_a_new_row_is_guarded_and_keeps_its_words(self):
        self.assertContains(self.send_to_admin("add", DRAFT), "another item")
        assert Item.objects.count() == 1
        self.send_to_admin("add", own := own_paragraph())
        assert self.public() == [own]
        assert Check.objects.get().published_at

    def test_a_form_that_fails_for_another_reason_does_not_spend_the_authors_words(self):
        own = own_paragraph()
        for title in ("", "Notes"):
            post = Post(author=self.member, is_public=True)
            form = PostForm({"title": title, "body": own}, instance=post)
            assert form.is_valid() == bool(title)
        form.save()
        assert self.public() == [own]

    def test_a_question_can_be_confirmed_in_the_form(self):
        services.save_policy("blog.post", gate.Policy(watch_phrases=("timeless escape",)))
        response = self.send(self.edited)
        (question,) = Check.objects.get().verdict.questions
        self.assertContains(response, f'name="publish_gate_confirmed" value="{question.id}"')
        self.send(self.edited, publish_gate_confirmed=question.id)
        assert self.public() == [self.edited]

    def test_a_private_save_is_not_checked(self):
        self.assertRedirects(self.send(DRAFT, private=""), "/")
        assert not Check.objects.exists()

    def test_a_public_text_is_not_checked_again_until_it_changes(self):
        self.send(self.edited)
        services.save_policy("blog.post", gate.Policy(min_words=500))
        Post.objects.get().save()
        assert Check.objects.count() == 1

    def test_the_item_follows_its_row_to_a_new_author(self):
        self.post.author = Member.objects.create_user("heir")
        assert (self.post.gate_item.author, self.post.gate_item.draft_count) == (
            self.post.author,
            1,
        )

    def test_a_misspelt_field_is_reported(self):
        with patch.multiple(Post, gate_fields=["bdoy"], gate_public="public"):
            assert [error.id for error in Post.check()] == ["publish_gate.E007"] * 2


class SideDoorTests(BlogTest):
    def refuse(self, **options):
        with self.assertRaises(NotClearedError):  # noqa: PT027
            self.post.save(**options)

    def test_the_models_text_cannot_be_restored_after_publishing(self):
        self.send(self.edited)
        self.send(DRAFT)
        self.post.is_public = True
        self.refuse()
        assert self.public() == [self.edited]

    def test_a_partial_save_is_judged_by_what_it_stores(self):
        self.post.body, self.post.is_public = self.edited, True
        self.refuse(update_fields=["is_public"])
        assert not self.public()

    def test_a_public_row_cannot_be_cloned(self):
        self.send(self.edited)
        self.post.refresh_from_db()
        self.post.pk = None
        self.refuse()
        assert self.public() == [self.edited]


class ImportTests(BlogTest):
    def test_drafts_are_imported_for_rows_that_are_public_already(self):
        draft = own_paragraph()
        (old,) = Post.objects.bulk_create([Post(author=self.member, body=draft, is_public=True)])
        with TemporaryDirectory() as folder:
            (file := Path(folder, "drafts.csv")).write_text(f'id,draft.body\n{old.pk},"{draft}"')
            call_command("gate_import", file, "--model=blog.Post", stdout=(output := StringIO()))
        assert "1  would be blocked" in output.getvalue()
        assert self.public() == [draft]


@override_settings(PUBLISH_GATE_WAIT_SECONDS=0)
class ModelReviewerTests(BlogTest):
    def setUp(self):
        super().setUp()
        self.model = Mock(return_value="no")
        self.enterContext(patch.object(language_model, "load", return_value=self.model))
        self.enterContext(patch.object(fitness, "fit_report", return_value={"paraphrases": []}))
        services.save_policy("blog.post", gate.Policy(), reviewer_prompt="Is it an advert?")

    def test_a_stored_post_waits_for_the_reviewer(self):
        self.assertContains(self.send(self.edited), "try again in a moment")
        reviewer.review_check(str(Check.objects.get().pk))
        self.send(self.edited)
        assert self.public() == [self.edited]

    def test_a_new_public_post_is_reviewed_once_before_it_is_stored(self):
        body = own_paragraph()
        self.send_to_admin("add", body)
        assert self.public() == [body]
        assert (Check.objects.get().reviewer, self.model.call_count) == ("no", 5)

    def test_a_new_post_that_is_flagged_is_not_stored(self):
        self.model.return_value = "yes"
        self.assertContains(self.send_to_admin("add", own_paragraph()), "Save it privately")
        assert self.public() == []
