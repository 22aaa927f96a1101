"""What a player can do about a refusal. Each front end says how."""

from enum import Enum, auto


class Remedy(Enum):
    OPEN_A_TABLE = auto()
    OPEN_ONE_ELSEWHERE = auto()
    SIT_DOWN = auto()
    COME_OUT = auto()
    ROLL = auto()
    WAIT_FOR_READY = auto()
    TOP_UP = auto()
    PLACE_A_BET = auto()
    NAME_THE_ODDS = auto()
    SEE_YOUR_BETS = auto()
    NAME_A_BET = auto()
    REMOVE_EVERYTHING = auto()
    STOP_REPEATING = auto()
