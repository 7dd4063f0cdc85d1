"""What a figure is made of: a head, a skin, a build and a prop, chosen by its name, abilities and size.

Each picture is a left half, which is mirrored. Its letters are skin (#), hair (h), a detail (x), eyes (o), the shirt in
its side's colour (s), legs (l) and boots (k).
"""

import re
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

from sabacc_tui.games.brawl.rules.arena import Ability, Figure


class Part(NamedTuple):
    small: str
    large: str


class Prop(NamedTuple):
    glyph: str
    # A column of pixels, from the top down to the hand.
    large: str
    ink: str


class Look(NamedTuple):
    head: Part
    body: Part
    prop: Prop | None
    skin: str
    hair: str
    detail: str


_CROPPED = Part(".h# .##", "..hh .hhh .#o# .### ..##")
_LONG_HAIR = Part(".h# .h#", "..hh .hh# .ho# .h## .h##")
_HAT = Part("hh# .##", "..hh hhhh .#o# .### ..##")
_BEARD = Part("..# .h#", "..## .### .#o# .hhh ..hh")
_HOOD = Part(".h# hh#", "...h ..hh .hxo .hoo hhhh")
_HORNS = Part("x.# .##", "x... xh## .#o# .### ..#h")
_EARS = Part("### ..#", "#..h ##hh ##o# .##x ..##")
_BUG = Part(".x# .##", ".x.. ..## .oo# .### ...#")
_DOME = Part(".## ..#", ".### #### #oo# .### ..#x")
_TAILS = Part(".## #.#", "..xx .### ##o# #.## #..#")
_TUSKS = Part(".## x##", ".h.. .### ##o# #x#h .x##")
_SHAGGY = Part(".h# hh#", ".hhh hhhh hho# hh#o hhhh")
_SNOUT = Part("..# .##", "...h .### #x## .### ..xo")
_DROID = Part("x.# .h#", "...x .### h#x# .### ..hh")
_HELMET = Part(".## .h#", "..## .### .#oo .##h .#h#")

_SLIGHT = Part(".ss .#s ..l .l.", "...ss ..sss ..#ss ...ll ..kk.")
_ORDINARY = Part(".ss #ss .ll .k.", "..sss .ssss .#sss ..ll. ..kk.")
_BRUTE = Part("sss #ss #ll .k.", "sssss ##sss ##sss .lll. .kkk.")
_MACHINE = Part("hss .ss ..h .hh", ".hsss .h.ss .#.ss ...h. ..###")
# Hit points up to which a figure is slight, and from which it is a brute.
_SLIGHT_MOST, _BRUTE_LEAST = 10, 40

_STEEL, _WHITE, _GOLD, _DARK = "#aab4c0", "#f0ece4", "#f2c14e", "#4a4550"
_SKINS = ("#f0c8a0", "#d9a070", "#b57a50", "#8f5f40")
_HAIRS = ("#7a4a28", "#d8b050", "#b8542c", "#b8b8c0", "#5a5068")
_HUMAN_HEADS = (_CROPPED, _LONG_HAIR, _HAT, _BEARD)
# Words of a name, and the head, skin, hair and detail that they call for.
_PEOPLES = {
    "wookiee ewok whiphid lasat bothan yarkora": (_SHAGGY, "#c89860", "#94602f", _WHITE),
    "jawa tusken hermit pyke kubaz": (_HOOD, "#b08850", "#8a6038", _GOLD),
    "devaronian zabrak nikto": (_HORNS, "#e08858", _DARK, _WHITE),
    "chadra-fan ortolan toydarian dug": (_EARS, "#80a8d8", "#586890", "#e8a0a0"),
    "rodian gran xexto arcona": (_BUG, "#68c0a8", "#408070", "#b8e070"),
    "bith duros ithorian chiss": (_DOME, "#90b0f0", _DARK, "#6078b8"),
    "twi'lek zeltron quarren": (_TAILS, "#d890d0", _DARK, _GOLD),
    "gamorrean aqualish ugnaught houk klatooinian weequay": (_TUSKS, "#a0a860", "#687040", _WHITE),
    "trandoshan falleen noghri ishi": (_SNOUT, "#b0b848", "#d07030", "#f08030"),
    "masked mercenary sapper racer": (_HELMET, "#88a0a0", "#b05040", _GOLD),
}
_PROPS = {
    Ability.PARRY: Prop("†", ".pppppp", "#c8e8f8"),
    Ability.MIGHTY_SWING: Prop("┃", "..ppppp", "#b07840"),
    Ability.GRENADES: Prop("●", ".....pp", "#f08030"),
    Ability.POISON: Prop("¡", "....ppp", "#b0f040"),
    Ability.CUNNING: Prop("†", "....ppp", _STEEL),
}
_BLASTER = Prop("┌", "...pppp", "#787888")


def _build(figure: Figure) -> Part:
    if figure.hit_points >= _BRUTE_LEAST and not figure.leader:
        return _BRUTE
    return _SLIGHT if figure.hit_points <= _SLIGHT_MOST else _ORDINARY


@lru_cache(maxsize=512)
def look_of(figure: Figure, trooper: bool) -> Look:
    """A name that says nothing of its owner still picks the same looks every time."""
    if trooper:
        return Look(_HELMET, _ORDINARY, _BLASTER, _WHITE, _DARK, _DARK)
    whim, body = crc32(figure.name.encode()), _build(figure)
    prop = next((_PROPS[ability] for ability in figure.abilities if ability in _PROPS), None)
    if Ability.DROID in figure.abilities:
        metal = (_STEEL, "#d8b860", "#c08868")[whim % 3]
        return Look(_DROID, _BRUTE if body is _BRUTE else _MACHINE, prop, metal, "#707888", "#60f0ff")
    words = set(re.findall(r"[\w'-]+", figure.name.lower()))
    for names, (head, *inks) in _PEOPLES.items():
        if words.intersection(names.split()):
            return Look(head, body, prop, *inks)
    return Look(_HUMAN_HEADS[whim % 4], body, prop, _SKINS[whim // 4 % 4], _HAIRS[whim // 16 % 5], _GOLD)
