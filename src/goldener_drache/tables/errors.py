"""Why a table refuses. Each class is one kind of cause, and the server gives each its status."""

from typing import Any, ClassVar, TypedDict

from goldener_drache.rules.errors import Refusal


class NotFound(Refusal):
    MESSAGES: ClassVar[dict[str, str]] = {
        "no_such_table": "there is no such table: it may have been deleted",
        "no_such_board": "there is no such board: it may have been deleted",
        "no_such_puzzle": "there is no such puzzle",
        "no_such_player": "there is no such player: they may have been deleted",
    }


class Anonymous(Refusal):
    MESSAGES: ClassVar[dict[str, str]] = {
        "token_needed": "this needs a token, sent as 'Authorization: Bearer TOKEN'",
        "key_needed": "this needs an owner key of {limit} characters or more in X-Owner-Key",
        "key_ended": "this device has been taken off its household, so its key has ended",
    }


class Forbidden(Refusal):
    MESSAGES: ClassVar[dict[str, str]] = {
        "not_your_seat": "seat {seat} is not yours",
        "host_only": "only the host can do this",
        "members_only": "only those who play at this table can do this",
        "bad_link": "this link has been used, or a newer one has replaced it",
        "bad_code": "this server has no such code",
        "not_a_seat_code": "this is not the code of a seat at this table",
        "code_ended": "this code has been used or has ended",
        "host_first": "only the host can do this, until the table has waited {seconds} seconds",
        "removed": "the host has taken you off your seat, and only the host can give it back",
        "winner_only": "only the winner can choose a rematch with other cards",
        "hints_off": "this seat plays without hints",
    }


class Conflict(Refusal):
    """The request does not fit the state that things are in."""

    MESSAGES: ClassVar[dict[str, str]] = {
        "stale_step": "the game has moved on to step {step}",
        "table_full": "every seat is taken",
        "table_over": "this game has ended",
        "table_running": "this game has not ended yet",
        "seat_set_up": "seat {seat} has already set up",
        "seat_resigned": "seat {seat} has resigned",
        "seat_present": "seat {seat} is still here: a bot can take over after {seconds} seconds",
        "seat_has_time": "seat {seat} is its player's until their turn timer has run out",
        "seat_has_days": "seat {seat} is kept until the game has waited {count} days for it",
        "hosts_last_seat": "the host keeps a seat: move it to another device instead",
        "nobody_seated": "no person sits in seat {seat}",
        "bot_playing": "a bot is playing seat {seat}",
        "cannot_undo": "there is nothing that can be taken back",
        "dragon_taken": "another player has this dragon",
        "game_begun": "dragons are picked before the game begins",
        "already_seated": "you have a seat at this table already",
        "no_such_request": "nobody is asking for this seat any more",
        "seat_has_secrets": "seat {seat} still has secret stones: let a bot play until it has none",
        "seat_in_use": "the player of seat {seat} is connected, and only they can give it away",
        "board_changed": "this board has been saved from elsewhere in the meantime",
        "too_many_boards": "an owner keeps at most {limit} boards: delete one first",
        "too_many_players": "a household has at most {limit} players: delete one first",
        "household_too_big": "this backup has more players, boards or results than can be kept",
        "table_differs": "the server has this game in another form, so it stays on this device",
        "not_in_step": "this device has not got all that the server has: try again in a moment",
        "app_older": "this app is older than its server, and must update before it goes online",
        "app_newer": "this app is newer than its server, so it plays alone until that is updated",
        "same_household": "these two devices belong to one household already",
        "too_many_devices": "a household has at most {limit} devices: take one off first",
        "copy_needed": "devices share a household by its copy on the server, and none is kept",
        "last_device": "a household keeps its last device",
        "servers_device": "the key in the server's owner.key cannot be taken off",
        "name_taken": "there is a player called {name} already",
        "player_seated": "a player can have only one seat at a table",
        "too_many_undos": "a game allows {limit} take-backs",
        "too_many_seat_requests": "seats have been asked for {limit} times: use a seat's code",
        "log_full": "this table has had {limit} changes: it can only be played to its end",
        "newer_table": "a newer release stored this game: update Goldener Drache to open it",
        "table_damaged": (
            "the stored game {table} is damaged at entry {entry}: "
            "its record can be saved as far as it goes, and it can be deleted"
        ),
    }


class Invalid(Refusal):
    MESSAGES: ClassVar[dict[str, str]] = {
        "bad_field": "{field}: {cause}",
        "name_too_long": "a name has at most {limit} characters",
        "not_a_code": "a code has {length} letters and digits",
        "former_code": "codes of eight digits have ended: the seat's browser shows a new one",
        "name_needed": "a player needs a name",
        "no_such_seat": "there is no seat {seat} at this table",
        "not_your_turn": "it is not seat {seat}'s turn",
        "start_sent": "seat {seat} has already sent its start",
        "nothing_to_send": "only the mover can send more of a turn: moves, a pass or a storm",
        "beyond_turn": "a preview ends with the turn",
        "hint_in_setup": "hints begin once every seat has set up",
        "not_a_backup": "this file is not a backup of Goldener Drache",
        "backup_newer": "a newer release made this backup: update Goldener Drache to restore it",
        "backup_too_big": "this file is larger than any backup, which has at most {limit} MB",
        "backup_damaged": "this backup is damaged or cut short, so nothing was restored",
    }


class TooMany(Refusal):
    """A limit is reached that waiting lifts. Where it is known, `seconds` says how long."""

    MESSAGES: ClassVar[dict[str, str]] = {
        "too_many_requests": "too many requests from this address: try again in {seconds} s",
        "too_many_tables": "too many new tables or boards from this address: wait {seconds} s",
        "too_many_sockets": "too many open connections: the limit is {limit}",
        "too_much_thinking": "this address has used up its bot time: try again in {seconds} s",
        "too_many_codes": "too many wrong codes: try again in {seconds} s",
        "pool_busy": "the computer is busy with other games: try again in {seconds} s",
    }


class Unavailable(Refusal):
    """The fault is the server's. Sending the request again is safe."""

    MESSAGES: ClassVar[dict[str, str]] = {
        "storage_full": "the server cannot write to its disk, which may be full: try again later",
        "storage_down": "the server cannot reach its database: try again in a moment",
    }


class RefusalDocument(TypedDict):
    code: str
    params: dict[str, Any]
    message: str


def refusal_document(refusal: Refusal) -> RefusalDocument:
    return {"code": refusal.code, "params": refusal.params, "message": str(refusal)}
