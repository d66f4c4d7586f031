"""What the public interface shows of a stored object, as JSON values."""

from dataclasses import asdict


def of_components(components):
    return {"name": components.name, "fingerprint": components.fingerprint}


def of_position(position):
    return {
        "components": of_components(position.components),
        "table": asdict(position.table),
        "bag": position.bag,
        "finished": position.finished,
        "scores": [score.total for score in position.scores()],
    }


def of_record(record):
    turns = [
        f"{played.before.seat_to_move} | {played.turn} | {' '.join(played.draw)} | {played.comment}"
        for played in record.turns
    ]
    return {"first_draw": " ".join(record.first_draw), "turns": turns, "position": of_position(record.position)}
