import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("contenttypes", "0002_remove_content_type_name"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Item",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("kind", models.CharField(max_length=64)),
                ("target_id", models.CharField(max_length=255)),
                ("outside_author", models.CharField(blank=True, db_index=True, max_length=255)),
                ("field_names", models.JSONField()),
                ("draft_count", models.PositiveIntegerField(default=0)),
                ("sample_count", models.PositiveIntegerField(default=0)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "author",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="publish_gate_items",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "content_type",
                    models.ForeignKey(
                        blank=True,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="contenttypes.contenttype",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Draft",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("number", models.PositiveIntegerField()),
                ("text", models.JSONField()),
                ("prompt", models.TextField(blank=True)),
                (
                    "item",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="drafts",
                        to="publish_gate.item",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="PolicyVersion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("kind", models.CharField(max_length=64)),
                ("number", models.PositiveIntegerField()),
                ("data", models.JSONField()),
                (
                    "mode",
                    models.CharField(
                        choices=[
                            ("enforce", "Enforce"),
                            ("shadow", "Shadow: record what would have happened, block nobody"),
                            ("off", "Off"),
                        ],
                        default="enforce",
                        max_length=16,
                    ),
                ),
                ("note", models.TextField(blank=True)),
                (
                    "created_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Check",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("kind", models.CharField(max_length=64)),
                ("author_key", models.CharField(max_length=263)),
                ("text", models.JSONField()),
                ("text_digest", models.CharField(max_length=64)),
                ("draft_count", models.PositiveIntegerField()),
                ("sample_count", models.PositiveIntegerField()),
                ("confirmed", models.JSONField(blank=True, default=list)),
                (
                    "fingerprint",
                    models.CharField(help_text="A digest of all that was checked.", max_length=64),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("pending", "Pending"),
                            ("decided", "Decided"),
                            ("failed", "Failed"),
                        ],
                        default="pending",
                        max_length=16,
                    ),
                ),
                ("attempts", models.PositiveIntegerField(default=0)),
                ("lease_until", models.DateTimeField(default=django.utils.timezone.now)),
                ("verdict_data", models.JSONField(blank=True, null=True)),
                (
                    "scored_outcome",
                    models.CharField(
                        blank=True,
                        choices=[("pass", "Pass"), ("block", "Block"), ("review", "Review")],
                        help_text="What the scorer said.",
                        max_length=16,
                    ),
                ),
                (
                    "outcome",
                    models.CharField(
                        blank=True,
                        choices=[("pass", "Pass"), ("block", "Block"), ("review", "Review")],
                        help_text="What holds, after the mode and any moderator's decision.",
                        max_length=16,
                    ),
                ),
                ("contribution", models.FloatField(blank=True, null=True)),
                ("credited_words", models.PositiveIntegerField(blank=True, null=True)),
                ("total_words", models.PositiveIntegerField(blank=True, null=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("decided_at", models.DateTimeField(blank=True, null=True)),
                ("published_at", models.DateTimeField(blank=True, null=True)),
                (
                    "item",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="checks",
                        to="publish_gate.item",
                    ),
                ),
                (
                    "policy_version",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="checks",
                        to="publish_gate.policyversion",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Sample",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("number", models.PositiveIntegerField()),
                ("text", models.JSONField()),
                (
                    "draft",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="samples",
                        to="publish_gate.draft",
                    ),
                ),
                (
                    "item",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="samples",
                        to="publish_gate.item",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.AddConstraint(
            model_name="item",
            constraint=models.UniqueConstraint(
                fields=("content_type", "target_id"), name="publish_gate_one_item_per_row"
            ),
        ),
        migrations.AddConstraint(
            model_name="item",
            constraint=models.UniqueConstraint(
                condition=models.Q(("content_type", None)),
                fields=("kind", "target_id"),
                name="publish_gate_one_item_per_outside_id",
            ),
        ),
        migrations.AddConstraint(
            model_name="item",
            constraint=models.CheckConstraint(
                condition=models.Q(("author", None), ("outside_author", ""), _connector="XOR"),
                name="publish_gate_one_author",
            ),
        ),
        migrations.AddConstraint(
            model_name="draft",
            constraint=models.UniqueConstraint(
                fields=("item", "number"), name="publish_gate_draft_number"
            ),
        ),
        migrations.AddConstraint(
            model_name="policyversion",
            constraint=models.UniqueConstraint(
                fields=("kind", "number"), name="publish_gate_policy_number"
            ),
        ),
        migrations.AddIndex(
            model_name="check",
            index=models.Index(fields=["item", "text_digest"], name="publish_gate_check_text"),
        ),
        migrations.AddIndex(
            model_name="check",
            index=models.Index(fields=["kind", "created_at"], name="publish_gate_check_history"),
        ),
        migrations.AddIndex(
            model_name="check",
            index=models.Index(fields=["outcome", "created_at"], name="publish_gate_check_outcome"),
        ),
        migrations.AddIndex(
            model_name="check",
            index=models.Index(
                fields=["kind", "total_words", "credited_words", "contribution"],
                name="publish_gate_check_figures",
            ),
        ),
        migrations.AddConstraint(
            model_name="check",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status", "failed"), _negated=True),
                fields=("fingerprint",),
                name="publish_gate_checked_once",
            ),
        ),
        migrations.AddConstraint(
            model_name="sample",
            constraint=models.UniqueConstraint(
                fields=("item", "number"), name="publish_gate_sample_number"
            ),
        ),
    ]
