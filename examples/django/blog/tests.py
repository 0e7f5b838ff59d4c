"""The blog's own tests, as `python manage.py test` runs them."""

from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import Mock, patch

from django.core.management import call_command
from django.db import models
from django.db.models import F
from django.db.models.functions import Left
from django.test import TestCase, override_settings
from django.test.utils import isolate_apps

import gate
from blog.forms import PostForm
from blog.models import Member, Post
from contributions import language_model, services
from contributions.bulk import GatedQuerySet
from contributions.errors import NotClearedError
from contributions.gated import GatedModel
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

    @override_settings(PUBLISH_GATE_CHECKS_PER_MINUTE=1)
    def test_the_view_guard_keeps_the_text_of_an_author_who_must_wait(self):
        self.send(DRAFT, "/publish")
        self.assertContains(self.send("My own words", "/publish"), "My own words", status_code=429)

    def test_a_partial_save_takes_any_iterable_of_names(self):
        self.post.title = "Renamed"
        self.post.save(update_fields=iter(["title"]))
        assert Post.objects.get().title == "Renamed"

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


class BulkWriteTests(BlogTest):
    def refused(self):
        return self.assertRaisesMessage(NotClearedError, "Call save() on each row")

    def test_an_update_cannot_make_a_draft_public(self):
        for posts in (Post.objects, self.member.post_set, Post.objects.values("title").distinct()):
            with self.refused():
                posts.update(is_public=True)
        assert not self.public()

    def test_an_update_cannot_restore_the_models_text(self):
        self.send(self.edited)
        for body in (DRAFT, Left("body", len(DRAFT))):
            with self.refused():
                Post.objects.filter(body=self.edited).update(body=body)
        assert self.public() == [self.edited]

    def test_one_refused_row_undoes_a_whole_bulk_update(self):
        other = Post.objects.create(author=self.member, title="Before")
        other.title, self.post.is_public = "After", True
        with self.refused():
            Post.objects.bulk_update([other, self.post], ["title", "is_public"], batch_size=1)
        assert not self.public()
        assert Post.objects.get(pk=other.pk).title == "Before"

    def test_a_bulk_create_neither_adds_a_public_row_nor_overwrites_one(self):
        self.send(self.edited)
        with self.refused():
            Post.objects.bulk_create(Post(author=self.member, is_public=True) for _ in range(2))
        with self.refused():
            Post.objects.bulk_create(
                [self.post], update_conflicts=True, update_fields=["body"], unique_fields=["id"]
            )
        assert self.public() == [self.edited]

    def test_an_update_publishes_a_text_that_has_passed(self):
        check = services.check_publish(self.post.gate_item, {"title": "A", "body": self.edited})
        assert Post.objects.update(title="A", body=self.edited, is_public=True) == 1
        assert self.public() == [self.edited]
        assert Check.objects.get(pk=check.pk).published_at

    def test_writes_that_publish_nothing_go_through(self):
        self.send(self.edited)
        services.save_policy("blog.post", gate.Policy(min_words=500))
        Post.objects.bulk_create(Post(author=self.member, body=DRAFT) for _ in range(2))
        assert Post.objects.filter(is_public=False).update(body="Private") == 2
        assert Post.objects.update(body=F("body")) == 3
        with self.assertNumQueries(2):
            Post.objects.update(author=self.member)
            Post.objects.update(is_public=False, body=DRAFT)

    def test_a_property_that_makes_a_row_public_is_followed(self):
        is_public = property(lambda post: post.author.username == "editor")
        editor = Member.objects.create_user("editor")
        with patch.multiple(Post, gate_public="shown", shown=is_public, create=True):
            with self.refused():
                Post.objects.update(author=editor)
            assert Post.objects.update(is_public=True) == 1


@isolate_apps("blog")
class MarkingTests(TestCase):
    def test_a_hosts_own_manager_is_kept_and_is_reported_unless_it_is_guarded(self):
        class Base(models.Model):
            objects = models.Manager()
            guarded = GatedQuerySet.as_manager()

            class Meta:
                abstract = True

        class Note(GatedModel, Base):  # noqa: DJ008
            gate_fields, gate_author = ["text"], "text"
            text = models.TextField()

        (warning,) = Note.check()
        assert (warning.id, "'objects'" in warning.msg) == ("publish_gate.W005", True)
        assert type(Note.objects) is models.Manager
        assert Post.check() == []

    def test_a_new_row_has_its_database_defaults(self):
        class Note(GatedModel):
            gate_fields, gate_public = ["text"], "is_public"
            text = models.TextField(db_default="")
            is_public = models.BooleanField(db_default=False)

        assert Note().gate_public_text is None
        assert Note(is_public=True).gate_public_text == {"text": ""}


class ImportTests(BlogTest):
    def test_drafts_are_imported_for_rows_that_are_public_already(self):
        draft = own_paragraph()
        old = Post(author=self.member, body=draft, is_public=True)
        Post._base_manager.bulk_create([old])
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
