"""The API for downloading one's data and deleting one's account."""

from typing import Any

from django.http import StreamingHttpResponse
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.current_user import caller
from community import account_deletion, data_export
from core.api import documented
from rules.parsing import parse


@documented("GET", "Download your data", response=dict[str, Any])
@api_view(["GET"])
def download_data(request: Request) -> StreamingHttpResponse:
    return data_export.download_data(caller(request))


@documented("POST", "Delete your account", request=account_deletion.Farewell, status=204)
@api_view(["POST"])
def delete_account(request: Request) -> Response:
    account_deletion.delete_account(caller(request), parse(request.data, account_deletion.Farewell))
    return Response(status=204)
