"""What a player can do about a refusal. Each front end says how."""

from enum import Enum, auto


class Remedy(Enum):
    OPEN = auto()
    OPEN_ELSEWHERE = auto()
    JOIN = auto()
    SEE_THE_BOARD = auto()
    ASK_A_MODERATOR = auto()
    LEAVE = auto()
