from rest_framework.decorators import api_view
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from accounts.current_user import caller
from combat.search.candidates import Query
from combat.search.forms import SearchForm
from combat.search.results import Result, search_posts
from core.api import documented
from core.api.paging import Listing

PARAMETERS = {
    "q": "Words that the prose must all have. Words in quotation marks must stand side by side.",
    "character": "A name, or part of one.",
    "since": "The first day, such as 2027-01-31.",
    "until": "The last day.",
    "before": "Only posts before this `seq`.",
}


@documented("GET", "Search the posts of your encounters, newest first", response=Listing[Result], query=PARAMETERS)
@api_view(["GET"])
def search(request: Request) -> Response:
    form = SearchForm(request.query_params)
    if not form.is_valid():
        raise ValidationError({name: list(map(str, errors)) for name, errors in form.errors.items()})
    results, before = search_posts(caller(request), Query(**form.cleaned_data))
    following = None if before is None else replace_query_param(request.build_absolute_uri(), "before", before)
    return Response(Listing(results, following))
