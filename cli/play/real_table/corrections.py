"""Typing a piece of the table: for `fix`, and for a game that is taken over in its middle."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from nippon.cli.play.asking.input import Ask, Completions, last_word, spelt_out, word_completions
from nippon.engine import NipponError, Position
from nippon.engine.records.forms import NONE
from nippon.engine.records.pieces import Piece, blank_table, find_piece, next_words, pieces_of, words_of


def value_of(piece: Piece, position: Position) -> str:
    return piece.write(position.table, blank_table(position.components, position.players)) or NONE


def line_for(piece: Piece, typed: str) -> str:
    """The piece's line of a record, from a value whose words may be cut short."""
    value = re.sub(r"[a-z]+", lambda word: spelt_out(word[0], piece.form.words), typed)
    return f"{piece.name} {re.sub(r'(?<=[a-z]{2})(?=[0-9])', ' ', value)}"


def ask_correction(ask: Ask, position: Position, typed: str) -> str:
    """What follows `fix`, as a record has it. A piece that is named without a value is asked for."""
    pieces, lines = pieces_of(position.components, position.players), []
    for part in filter(None, map(words_of, typed.split(";"))):
        piece, words = find_piece(pieces, part)
        now = value_of(piece, position)
        value = " ".join(words) or ask(f"{piece.name} [{now}]> ", word_completions(piece.form.words)) or now
        lines.append(line_for(piece, value))
    return "; ".join(lines)


def correction_completions(position: Position) -> Completions:
    pieces = pieces_of(position.components, position.players)

    def completions(typed: str) -> Iterator[tuple[str, str]]:
        begun = last_word(typed).lower()
        named = words_of(typed.lower().removesuffix(begun).rpartition(";")[2])
        words: Sequence[str] = next_words(pieces, named)
        with suppress(NipponError):
            words = words or find_piece(pieces, named)[0].form.words
        for word in (str(word) for word in words if word.startswith(begun)):
            piece = pieces.get(" ".join([*named, word]))
            yield word, value_of(piece, position) if piece else ""

    return completions
