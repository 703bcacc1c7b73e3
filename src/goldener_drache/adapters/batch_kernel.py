"""The compiled part of the batched environment. Internal.

The engine's kernel plays the moves. This adds set-up by numbers, who has seen each stone, and the
observations. Numba's cache notices changes to this file and to the engine only, so all that comes
from the encoding is passed in as a `LAYOUT`.
"""

import numpy as np

from goldener_drache.engine.kernel.jit import Array, Struct, entry, inner, layout, overwrite
from goldener_drache.engine.kernel.rules import begin, held, legal, play, to_act
from goldener_drache.engine.kernel.state import HOLDER_SIZE, NOBODY, PASS, UNDECIDED
from goldener_drache.engine.kernel.terrain import MAX_FIELDS
from goldener_drache.rules.actions import MAX_PLAYERS
from goldener_drache.rules.cards import CARDS

_SIX = HOLDER_SIZE + 1  # stones of a seat, and winds
_STONES = MAX_PLAYERS * _SIX
_SHOWN = 0xFF
SKIP = -1  # in place of an action's number

PARTS = (
    *("stones", "dragons", "storms", "lightning", "to_act", "mover"),
    *("vetoed", "winner", "moves_left", "stormed", "viewer", "round"),
)

LAYOUT = layout(
    **dict.fromkeys(PARTS, np.int64),  # where each starts
    first_wind=np.int64,  # action numbers; below the winds', they are the kernel's own
    first_side=np.int64,
    starting_storms=(np.int8, MAX_PLAYERS),  # the cards that each seat starts with
    starting_lightning=(np.int8, MAX_PLAYERS),
    plane=np.int64,  # the places of the grid
    place=(np.int16, MAX_FIELDS),  # by field: its place in a plane
)

# What a game needs beside the kernel's state.
NOTES = layout(
    wind=(np.uint8, _STONES),  # as chosen in set-up
    seen_by=(np.uint8, _STONES),  # a bit for each seat, or _SHOWN
    chosen=np.int32,  # set-up actions so far
    legal=np.int32,  # a bit for each action number
)


@entry
def restart(terrain: Struct, at: Struct, states: Array, notes: Array) -> None:
    for game in range(len(states)):
        _restart(terrain, at, states[game], notes[game])


@entry
def first_illegal(notes: Array, numbers: Array) -> int:
    """The first game whose action is illegal, or -1."""
    for game in range(len(notes)):
        if not 0 <= numbers[game] < 31 or not notes[game].legal >> numbers[game] & 1:
            return game
    return -1


@entry
def advance(
    terrain: Struct,
    at: Struct,
    states: Array,
    notes: Array,
    numbers: Array,
    outcomes: Array,
    last_states: Array,
    last_notes: Array,
) -> None:
    """Play one legal action in each game, or SKIP it. A game that ends is copied, and restarts."""
    for game in range(len(states)):
        state, note = states[game], notes[game]
        if numbers[game] == SKIP:
            continue
        if _in_setup(state, note):
            _set_up(terrain, at, state, note, numbers[game])
        else:
            _play(terrain, state, note, numbers[game])
        if state.outcome != NOBODY:
            outcomes[game] = state.outcome
            overwrite(last_states[game], state)
            overwrite(last_notes[game], note)
            _restart(terrain, at, state, note)


@entry
def observe_ends(
    at: Struct, states: Array, notes: Array, outcomes: Array, observations: Array
) -> None:
    """Fill in each player's blank observation of the games that have ended."""
    for game in range(len(states)):
        if outcomes[game] == NOBODY:
            continue
        state, note = states[game], notes[game]
        for stone in range(_STONES):  # at the end, all stones are turned up
            note.seen_by[stone] = _SHOWN
        for viewer in range(state.players):
            bits = observations[game, viewer]
            bits[at.viewer + viewer] = 1
            for seat in range(state.players):
                _write_seat(at, state, note, seat, viewer, bits)
            if state.outcome != UNDECIDED:
                bits[at.winner + _ahead(state, state.outcome, viewer)] = 1
            _write_round(at, state, bits)


@entry
def observe(
    terrain: Struct,
    at: Struct,
    states: Array,
    notes: Array,
    observations: Array,
    masks: Array,
    seats: Array,
) -> None:
    """Fill in blank observations, the masks and the seats to act."""
    for game in range(len(states)):
        state, note, bits = states[game], notes[game], observations[game]
        in_setup = _in_setup(state, note)
        viewer = min(note.chosen // _SIX, state.players - 1) if in_setup else to_act(state)
        seats[game] = viewer
        bits[at.viewer + viewer] = bits[at.to_act] = 1
        for seat in range(state.players):
            _write_seat(at, state, note, seat, viewer, bits)
        if in_setup:
            note.legal = _legal_in_setup(at, note, viewer)
        else:
            note.legal = _legal(terrain, state)
            _write_turn(at, state, viewer, bits)
        for number in range(masks.shape[1]):
            masks[game, number] = note.legal >> number & 1


@inner
def _restart(terrain: Struct, at: Struct, state: Struct, note: Struct) -> None:
    _begin(terrain, at, state, False)
    note.chosen = 0


@inner
def _begin(terrain: Struct, at: Struct, state: Struct, right: bool) -> None:
    begin(terrain, state, right)
    for seat in range(state.players):
        state.storms[seat], state.lightning[seat] = (
            at.starting_storms[seat],
            at.starting_lightning[seat],
        )


@inner
def _in_setup(state: Struct, note: Struct) -> bool:
    in_setup: bool = note.chosen < state.players * _SIX + (state.players == MAX_PLAYERS)
    return in_setup


@inner
def _legal_in_setup(at: Struct, note: Struct, seat: int) -> int:
    numbers: int = 0b11 << at.first_side
    if note.chosen < _STONES:
        numbers = (1 << _SIX) - 1 << at.first_wind
        for stone in range(seat * _SIX, note.chosen):
            numbers &= ~(1 << at.first_wind + note.wind[stone])
    return numbers


@inner
def _set_up(terrain: Struct, at: Struct, state: Struct, note: Struct, number: int) -> None:
    if number < at.first_side:
        note.wind[note.chosen] = number - at.first_wind
        note.seen_by[note.chosen] = 1 << note.chosen // _SIX
    note.chosen += 1
    if not _in_setup(state, note):
        _begin(terrain, at, state, number > at.first_side)
        for stone in range(state.players * _SIX):
            state.wind[stone] = note.wind[stone]
        state.unseen = 0


@inner
def _legal(terrain: Struct, state: Struct) -> int:
    """The kernel's legal actions, with the dragons counted from the mover."""
    actions = legal(terrain, state)
    numbers = actions >> PASS << PASS
    for dragon in range(state.players):
        numbers |= (actions >> dragon & 1) << _ahead(state, dragon, state.mover)
    return numbers


@inner
def _play(terrain: Struct, state: Struct, note: Struct, number: int) -> None:
    mover = state.mover
    if number <= PASS:
        note.seen_by[held(state, mover, 0)] = _SHOWN
    play(terrain, state, (mover + number) % state.players if number < PASS else number)
    note.seen_by[held(state, mover, HOLDER_SIZE - 1)] |= 1 << mover


@inner
def _ahead(state: Struct, seat: int, first: int) -> int:
    """How many seats after `first` this one sits."""
    ahead: int = seat - first if seat >= first else seat - first + state.players
    return ahead


@inner
def _write_seat(
    at: Struct, state: Struct, note: Struct, seat: int, viewer: int, bits: Array
) -> None:
    row = _ahead(state, seat, viewer)
    for card in range(CARDS):
        bits[at.storms + row * CARDS + card] = card < state.storms[seat]
        bits[at.lightning + row * CARDS + card] = card < state.lightning[seat]
    if seat < viewer or not _in_setup(state, note):
        bits[at.dragons + row * at.plane + at.place[state.field[seat]]] = 1
    width = _SIX + 2 * state.players + 1
    for place in range(min(_SIX, note.chosen - seat * _SIX)):
        stone = held(state, seat, place - 1) if place else state.under[seat]
        _write_stone(state, note, stone, viewer, bits, at.stones + (row * _SIX + place) * width)


@inner
def _write_stone(
    state: Struct, note: Struct, stone: int, viewer: int, bits: Array, start: int
) -> None:
    seen_by, players = note.seen_by[stone], state.players
    bits[start + note.wind[stone]] = seen_by >> viewer & 1
    bits[start + _SIX + _ahead(state, stone // _SIX, viewer)] = 1
    for seat in range(players):
        bits[start + _SIX + players + _ahead(state, seat, viewer)] = seen_by >> seat & 1
    bits[start + _SIX + 2 * players] = seen_by == _SHOWN


@inner
def _write_turn(at: Struct, state: Struct, viewer: int, bits: Array) -> None:
    bits[at.mover + _ahead(state, state.mover, viewer)] = 1
    bits[at.moves_left + state.moves_left - 1] = 1
    bits[at.stormed] = state.stormed
    for dragon in range(state.players):
        bits[at.vetoed + _ahead(state, dragon, viewer)] = state.vetoed >> dragon & 1
    _write_round(at, state, bits)


@inner
def _write_round(at: Struct, state: Struct, bits: Array) -> None:
    number, bit = state.turn // state.players + 1, at.round
    while number:
        bits[bit] = number & 1
        number, bit = number >> 1, bit + 1
