"""A notification in its reader's language, as Declarative Web Push has it."""

import json
from functools import cache

from goldener_drache.server.page import FOLDER
from goldener_drache.server.push.subscriptions import Subscription
from goldener_drache.service.ports import Occasion
from goldener_drache.tables.summaries import ListedTable


def message(occasion: Occasion, table: ListedTable, waiting: int, to: Subscription) -> bytes:
    """`waiting` is the number on the app's icon. A table's next message replaces this one."""
    words, seats = _words(to.language), dict(enumerate(table["seats"], start=1))
    title = words[f"push.{occasion}"]
    if occasion == "end" and (winner := table["winner"]) and not seats[winner]["resigned"]:
        if winner in table["holds"] and len(table["holds"]) == 1:
            title = words["push.you_won"]
        elif name := seats[winner]["name"]:
            title = words["push.won"].format(name=name)
    others = [seat["name"] for n, seat in seats.items() if seat["name"] and n not in table["holds"]]
    names = words["push.and"].join(filter(None, [", ".join(others[:-1]), *others[-1:]]))
    notification = {
        "title": title,
        "body": words["push.with"].format(names=names) if names else "Goldener Drache",
        "lang": to.language,
        "tag": table["id"],
        "navigate": f"{to.page}#/table/{table['id']}",
    }
    whole = {"web_push": 8030, "notification": notification, "app_badge": waiting}
    return json.dumps(whole, ensure_ascii=False).encode(errors="replace")


@cache
def _words(language: str) -> dict[str, str]:
    found: dict[str, str] = json.loads((FOLDER / f"messages/push.{language}.json").read_bytes())
    return found
