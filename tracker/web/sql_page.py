"""The SQL page: one SELECT, within limits of time, rows and memory."""

from itertools import groupby

from starlette.responses import Response

from tracker import definitions
from tracker.errors import TrackerError
from tracker.web import limited
from tracker.web.requests import PageRequest, get


def sql_page(request: PageRequest) -> Response:
    query, result, problem = request.text("q"), None, ""
    try:
        result = limited.run(request.db.path, query) if query.strip() else None
    except TrackerError as error:
        problem = str(error)
    schema = {
        table: list(rows) for table, rows in groupby(request.db.schema().to_dicts(), lambda row: row["table"])
    }
    about = {
        "schema": schema,
        "tables": definitions.tables(),
        "examples": definitions.examples(),
        "limits": limited,
    }
    return request.page(
        "sql.html", "SQL", 400 if problem else 200, sql=query, result=result, problem=problem, **about
    )


ROUTES = [get("/sql", sql_page)]
