"""Routes for books, the desk and the bestiary."""

from django.urls import URLPattern, include, path, re_path

from characters.api import books as books_api
from characters.api import desk as desk_api
from characters.api import enemies as enemies_api
from characters.api import workshop as workshop_api
from characters.models import Book, EditableSheet, Enemy
from characters.views import books, builder, desk, drafts, enemies, enemy_import, workshop


def _builder(model: type[EditableSheet]) -> list[URLPattern]:
    kind, extra = model.kind, {"model": model}
    return [
        path("new/", drafts.start_draft, extra, name=f"new_{kind}"),
        path("<str:draft_id>/build/", builder.build, extra, name=f"build_{kind}"),
        path("<str:draft_id>/ideas/", workshop.idea_list, extra, name=f"ideas_{kind}"),
        path("<str:draft_id>/try/", workshop.try_draft, extra, name=f"try_{kind}"),
        path("<str:draft_id>/portrait/", drafts.change_portrait, extra, name=f"{kind}_portrait"),
        path("<str:draft_id>/portrait/take-down/", drafts.take_portrait_down, extra, name=f"{kind}_take_down"),
        path("<str:draft_id>/delete/", drafts.delete_draft, extra, name=f"delete_{kind}"),
    ]


_books = [
    path("", books.list_books, name="books"),
    *_builder(Book),
    path("import/", books.import_books, name="import_books"),
    path("<str:book_id>/", books.show_book, name="book"),
    path("<str:book_id>/export/", books.export_book, name="export_book"),
    path("<str:book_id>/submit/", books.submit_book, name="submit_book"),
    path("<str:book_id>/withdraw/", books.withdraw_book, name="withdraw_book"),
    path("<str:book_id>/revert/", books.revert_book, name="revert_book"),
    path("<str:book_id>/move/", books.move_book, name="move_book"),
    path("<str:book_id>/loose-ends/", books.tie_loose_ends, name="tie_loose_ends"),
    path("<str:book_id>/review/<str:number>/", desk.review_book, name="review_book"),
]
_bestiary = [
    path("", enemies.list_enemies, name="bestiary"),
    *_builder(Enemy),
    path("import/", enemy_import.import_enemies, name="import_enemies"),
    path("<str:enemy_id>/loose-ends/", enemy_import.tie_loose_ends, name="tie_enemy_loose_ends"),
    path("<str:enemy_id>/", enemies.show_enemy, name="enemy"),
    path("<str:enemy_id>/clone/", enemies.clone_enemy, name="clone_enemy"),
    path("<str:enemy_id>/share/", enemies.share_enemy, name="share_enemy"),
]
_books_api = [
    path("", books_api.book_list),
    path("check/", books_api.check_sheet),
    path("import/", books_api.import_books),
    path("ideas/", workshop_api.idea_list),
    path("try/", workshop_api.try_sheet),
    path("<str:book_id>/", books_api.book_detail),
    path("<str:book_id>/submit/", books_api.submit_book),
    path("<str:book_id>/approve/", desk_api.approve_book),
    path("<str:book_id>/send-back/", desk_api.send_book_back),
    path("<str:book_id>/review/", desk_api.review_book),
    path("<str:book_id>/withdraw/", books_api.withdraw_book),
    path("<str:book_id>/revert/", books_api.revert_book),
    path("<str:book_id>/move/", books_api.move_book),
    path("<str:book_id>/loose-ends/", books_api.tie_loose_ends),
    path("<str:book_id>/export/", books_api.export_book),
    path("<str:book_id>/portrait/", books_api.portrait_detail),
]
_enemies_api = [
    path("", enemies_api.enemy_list),
    path("import/", enemies_api.import_enemies),
    path("<str:enemy_id>/loose-ends/", enemies_api.tie_loose_ends),
    path("<str:enemy_id>/", enemies_api.enemy_detail),
    path("<str:enemy_id>/clone/", enemies_api.clone_enemy),
    path("<str:enemy_id>/share/", enemies_api.share_enemy),
    path("<str:enemy_id>/portrait/", books_api.portrait_detail),
]

urlpatterns = [
    path("books/", include(_books)),
    path("api/books/", include(_books_api)),
    re_path(r"^(?P<name>portraits/[0-9a-f]{32}\.webp)\Z", books.send_portrait, name="portrait"),
    path("bestiary/", include(_bestiary)),
    path("api/enemies/", include(_enemies_api)),
    path("desk/", desk.show_queue, name="desk"),
    path("precedents/", desk.precedent_list, name="precedents"),
    path("precedents/<int:precedent_id>/delete/", desk.strike_precedent, name="strike_precedent"),
    path("api/commands/read/", workshop_api.read_command),
    path("api/desk/", desk_api.list_queue),
    path("api/precedents/", desk_api.precedent_list),
    path("api/precedents/<int:precedent_id>/", desk_api.precedent_detail),
    path("api/rulesets/<str:ruleset>/sheets/", books_api.list_starts),
]
