"""Routes for posts and copying them, pictures, roll links, status cards and transcripts."""

from django.urls import URLPattern, URLResolver, include, path

from combat.forum.api import pictures as pictures_api
from combat.forum.api import posts as posts_api
from combat.forum.api import preferences as preferences_api
from combat.forum.api import premise as premise_api
from combat.forum.api import rolls as rolls_api
from combat.forum.api import transcripts as transcripts_api
from combat.forum.views import copy, links, pictures, post, preferences, premise, rolls, share

pages = [
    path("p/<slug:post_id>/", post.show_post, name="post"),
    path("p/<slug:post_id>/block/", copy.copy_post, name="copy_post"),
    path("p/<slug:post_id>/quote/", copy.quote_post, name="quote_post"),
    path("who/<slug:combatant>/last-post/", copy.find_last_post, name="last_post"),
    path("who/<slug:combatant>/last-post/block/", copy.copy_last_post, name="copy_last_post"),
    path("premise/", premise.premise_detail, name="premise"),
    path("status/", copy.copy_status, name="copy_status"),
    path("share/", share.share_encounter, name="share"),
    path("export/", share.export_transcript, name="export_transcript"),
]

encounter_api = [
    path("export/", transcripts_api.export_transcript),
    path("posts/<slug:post_id>/", posts_api.read_post),
    path("posts/<slug:post_id>/block/", posts_api.copy_post),
    path("posts/<slug:post_id>/quote/", posts_api.quote_post),
    path("combatants/<slug:combatant>/last-post/", posts_api.copy_last_post),
    path("premise/", premise_api.premise_detail),
    path("status/", posts_api.copy_status),
    path("cards/", posts_api.card_list),
    path("cards/<slug:card_id>/", posts_api.revoke_card),
]

api: list[URLPattern | URLResolver] = [
    path("encounters/<slug:encounter_id>/", include(encounter_api)),
    path("transcripts/", transcripts_api.import_transcript),
    path("pictures/", pictures_api.picture_list),
    path("pictures/<slug:name>/", pictures_api.erase_picture),
    path("me/post-templates/", preferences_api.template_list),
    path("me/speech-colours/", preferences_api.speech_colour_list),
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
    path("pictures/", pictures.picture_list, name="pictures"),
    path("pictures/<slug:name>.webp", pictures.send_picture),
    path("pictures/<slug:name>/erase/", pictures.erase_picture, name="erase_picture"),
    path("settings/post-template/", preferences.edit_template, name="post_template"),
    path("settings/speech-colours/", preferences.speech_colour_list, name="speech_colours"),
    path("rolls/", rolls.roll_list, name="rolls"),
    path("rolls/<slug:roll_id>/", links.show_roll, name="roll"),
    path("import/", share.import_transcript, name="import_transcript"),
]
