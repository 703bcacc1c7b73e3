"""A game as text, and back. Internal; docs/program/formats.md offers the format."""

from goldener_drache.records.decoding import MAX_BYTES, decode, read_board
from goldener_drache.records.errors import RecordError
from goldener_drache.records.reader import parse_record, read_record
from goldener_drache.records.record import Ending, Record, Resignation
from goldener_drache.records.writer import write_record

__all__ = [
    "MAX_BYTES",
    "Ending",
    "Record",
    "RecordError",
    "Resignation",
    "decode",
    "parse_record",
    "read_board",
    "read_record",
    "write_record",
]
