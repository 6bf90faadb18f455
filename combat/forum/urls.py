"""Routes for posts, roll links, status cards and transcripts."""

from django.urls import URLPattern, URLResolver, include, path

from combat.forum.api import posts as posts_api
from combat.forum.api import rolls as rolls_api
from combat.forum.api import transcripts as transcripts_api
from combat.forum.views import links, post, rolls, share

pages = [
    path("p/<slug:post_id>/", post.show_post, name="post"),
    path("p/<slug:post_id>/block/", post.copy_post, name="copy_post"),
    path("status/", post.copy_status, name="copy_status"),
    path("share/", share.share_encounter, name="share"),
    path("export/", share.export_transcript, name="export_transcript"),
]

encounter_api = [
    path("export/", transcripts_api.export_transcript),
    path("posts/<slug:post_id>/", posts_api.read_post),
    path("posts/<slug:post_id>/block/", posts_api.copy_post),
    path("status/", posts_api.copy_status),
    path("cards/", posts_api.card_list),
    path("cards/<slug:card_id>/", posts_api.revoke_card),
]

api: list[URLPattern | URLResolver] = [
    path("encounters/<slug:encounter_id>/", include(encounter_api)),
    path("transcripts/", transcripts_api.import_transcript),
    path("rolls/", rolls_api.roll_list),
    path("rolls/<slug:roll_id>/", rolls_api.check_roll),
    path("posts/<slug:post_id>/rolls/", rolls_api.check_rolls),
]

urlpatterns = [
    path("card/<slug:card_id>.png", links.send_card, name="card"),
    path("r/<slug:post_id>/", links.check_rolls, name="check_rolls"),
    path("e/<slug:encounter_id>/", include(pages)),
    path("api/", include(api)),
    path("preview/", post.preview_prose, name="preview"),
    path("rolls/", rolls.roll_list, name="rolls"),
    path("rolls/<slug:roll_id>/", links.show_roll, name="roll"),
    path("import/", share.import_transcript, name="import_transcript"),
]
