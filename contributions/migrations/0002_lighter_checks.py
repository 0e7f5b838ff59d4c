from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("publish_gate", "0001_initial")]

    operations = [
        migrations.RemoveIndex(model_name="check", name="publish_gate_check_reviewer"),
        migrations.AddIndex(
            model_name="check",
            index=models.Index(
                condition=models.Q(("reviewer", "waiting")),
                fields=["created_at"],
                name="publish_gate_check_reviewer",
            ),
        ),
    ]
