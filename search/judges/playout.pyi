from nippon.search.mcts.judge import Judge

class PlayoutJudge(Judge):
    @property
    def playout_turns(self) -> int: ...
