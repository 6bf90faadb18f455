"""Plumbing for the REST API. A route is a function view:

    @documented("GET", "Read a book", response=BookView)
    @documented("PUT", "Save a draft", request=Draft, response=BookView)
    @api_view(["GET", "PUT"])
    def book_detail(request: Request, book_id: str) -> Response:
        draft = parse(request.data, Draft)      # a Refusal becomes a 400 with `problems`
        return Response(BookView(...))          # structs are rendered as they are

Callers must be signed in, unless the view has `@permission_classes([AllowAny])` under `@api_view`.
"""

from core.api.schema import documented

__all__ = ["documented"]
