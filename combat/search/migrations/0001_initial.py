import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("combat", "0005_premise_colour_and_read_marks"),
    ]

    operations = [
        migrations.CreateModel(
            name="StepWords",
            fields=[
                (
                    "step",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="combat.step",
                    ),
                ),
                ("speaker", models.TextField(blank=True)),
                ("words", models.TextField()),
                (
                    "post",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="combat.post"),
                ),
            ],
        ),
    ]
