"""The rules on a packed state, compiled. Seats count from 0 here."""
