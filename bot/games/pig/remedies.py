"""What a player can do about a refusal. Each front end says how."""

from enum import Enum, auto


class Remedy(Enum):
    START = auto()
    START_AFRESH = auto()
    START_ELSEWHERE = auto()
    PLAY_ALONE = auto()
    STOP_FIRST = auto()
    CHALLENGE = auto()
    BEGIN_NEXT_GAME = auto()
    PLAY_A_COMPUTER = auto()
    JOIN = auto()
    SEE_THE_BOARD = auto()
    ASK_A_MODERATOR = auto()
    LEAVE = auto()
    REVIEW_AFTERWARDS = auto()
