"""Denon's dice, dressed as cards."""

from sabacc_tui.games.denon.rules.posts import Holding, Special
from sabacc_tui.ui.cardkit import art
from sabacc_tui.ui.paint.cards import Art, Face

_SLEEVE = Art("..#####.. .#ooooo#. #oo###oo# #oo###oo# .#ooooo#. ..#####..", " ___ ", "<(o)>", " --- ")
_ART = {
    "jedi": Art("....o.... ....o.... .#..o..#. .#..o..#. ..#.#.#.. ...###...", "|", "( | )", "-#-"),
    "darkwire": Art("##....... .o#..###. ..#.#o.#. ..#.#..#. ..###o.#o .......##", "_  __ ", r"\/  \_", "x   x "),
    **{"queen": art.QUEEN, "endurance": art.ENDURANCE, "demise": art.DEMISE, "evil-one": art.EVIL_ONE},
}


def face(held: Special | int) -> Face:
    """A Special, or a Core Value dressed as a card."""
    if isinstance(held, int):
        return Face(held, "Core", art.COINS, ink="coins", pip="●")
    return Face(held.value, held.title, _ART[held.name])


def faces(held: Holding) -> list[Face]:
    return [face(held.core), *map(face, held.specials)]


def skifter_face(by: int) -> Face:
    return Face(by, "Skifter", _SLEEVE, ink="sabers")
