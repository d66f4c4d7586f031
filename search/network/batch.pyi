from nippon.engine.stepping import Cursor
from nippon.search.mcts.judge import Judge

def judge_all(judge: Judge, cursors: tuple[Cursor, ...]) -> bytearray: ...
