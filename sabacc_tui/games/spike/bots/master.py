"""The `master`: it plays what `Judgement` values most, and bluffs."""

from sabacc_tui.cardkit.judging import master_of
from sabacc_tui.games.spike.bots.judgement import Judgement

master = master_of(Judgement)
