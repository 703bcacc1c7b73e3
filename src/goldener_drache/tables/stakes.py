"""What a game can win or lose for the people at the table. docs/play/players.md has the rules."""

from goldener_drache.boards import NAMES, built_in_board
from goldener_drache.bots import BUILT_IN
from goldener_drache.tables.table import Table


def sat_down(table: Table, number: int) -> bool:
    """Whether the seat's person has decided anything here. A rematch can begin without them."""
    return any(seat == number for seat, _, _ in table.receipts)


def is_at_stake(table: Table, number: int) -> bool:
    """Whether giving up now would be a loss for the seat's player."""
    seat = table.seat(number)
    is_under_way = table.phase == "play" and not table.from_position
    return is_under_way and bool(seat.player) and not seat.resigned and sat_down(table, number)


def gave_up(table: Table) -> set[int]:
    """The seats that gave the game up after the set-up."""
    resigned = {seat for seat, after in table.resignations if after >= len(table.seats)}
    return resigned | table.abandoned_by


def has_shipped_board(table: Table) -> bool:
    return any(built_in_board(name).rows == table.current.board.rows for name in NAMES)


def was_helped(table: Table, number: int) -> bool:
    seat, others = table.seat(number), [seat for n, seat in table.numbered if n != number]
    sees_more = any(other.settings.open_holder for other in others)
    # A bot never looks into an open holder.
    sees_equally = seat.settings.open_holder and all(
        other.settings.open_holder and other.kind != "bot" for other in others
    )
    return number in table.helped or (sees_more and not sees_equally)


def help_costs(table: Table, number: int) -> bool:
    """Whether a win could still raise the player's rating or earn a crown, which help would end."""
    if not (own := table.seat(number).player) or table.from_position:
        return False
    rivals = [seat for n, seat in table.numbered if n != number]
    players = [seat.player for seat in rivals if seat.player]
    is_rated = any(one.rating or one.household == own.household for one in players)
    counts = is_rated or any(seat.level in BUILT_IN for seat in rivals)
    return counts and has_shipped_board(table) and not was_helped(table, number)
