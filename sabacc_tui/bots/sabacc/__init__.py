from sabacc_tui.bots.sabacc.levels import novice, regular

BOTS = {"novice": novice, "regular": regular}
