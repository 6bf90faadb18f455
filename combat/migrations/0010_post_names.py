from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("combat", "0009_give_back_disk")]
    operations = [migrations.AddField("post", "names", models.TextField(blank=True))]
