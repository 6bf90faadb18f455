"""Routes for the forum bridge."""

from django.urls import path

from combat.bridge.pages import links, post, reports, rolls

urlpatterns = [
    path("card/<slug:card_id>.png", links.send_card, name="card"),
    path("r/<slug:post_id>/", links.check_rolls, name="check_rolls"),
    path("e/<slug:encounter_id>/p/<slug:post_id>/", post.show_post, name="post"),
    path("e/<slug:encounter_id>/p/<slug:post_id>/block/", post.copy_post, name="copy_post"),
    path("e/<slug:encounter_id>/status/", post.copy_status, name="copy_status"),
    path("preview/", post.preview_prose, name="preview"),
    path("rolls/", rolls.keep_rolls, name="rolls"),
    path("rolls/<slug:roll_id>/", links.show_roll, name="roll"),
    path("reports/", reports.show_reports, name="reports"),
    path("reports/<int:report_id>/", reports.judge_report, name="judge_report"),
]
