from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0004_book_claim"),
    ]

    operations = [
        migrations.AddField(
            model_name="enemy",
            name="loose_ends",
            field=models.TextField(default="[]"),
        ),
    ]
