from sabacc_tui.bots.denon.levels import master, novice, random, regular

BOTS = {"novice": novice, "regular": regular, "master": master, "random": random}
