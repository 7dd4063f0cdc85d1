BEGIN TRANSACTION;
CREATE TABLE chat (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE, number INTEGER NOT NULL, player TEXT NOT NULL,
    speaker TEXT NOT NULL, words TEXT NOT NULL, bout INTEGER NOT NULL, title TEXT NOT NULL, events INTEGER NOT NULL,
    PRIMARY KEY (table_id, number)
);
INSERT INTO "chat" VALUES('save-3',1,'ana','Ana','Good luck',0,'Hand 1',0);
CREATE TABLE counted (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE, player TEXT NOT NULL, winnings INTEGER NOT NULL,
    tally TEXT NOT NULL, PRIMARY KEY (table_id, player)
);
INSERT INTO "counted" VALUES('save-3','cal',-10000,'{}');
INSERT INTO "counted" VALUES('save-3','ana',-10000,'{"denon": {"hands": 1}}');
INSERT INTO "counted" VALUES('save-3','ben',30000,'{"denon": {"hands": 1, "best_pot": 12, "won": 1}}');
CREATE TABLE mutes (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE, listener TEXT NOT NULL, speaker TEXT NOT NULL,
    PRIMARY KEY (table_id, listener, speaker)
);
INSERT INTO "mutes" VALUES('save-3','ben','ana');
CREATE TABLE players (
    id TEXT PRIMARY KEY, name TEXT NOT NULL, look TEXT NOT NULL, login_look TEXT NOT NULL,
    address TEXT NOT NULL, seen REAL NOT NULL
);
INSERT INTO "players" VALUES('ana','Ana','ana','ana','',1.7988852380908358097e+09);
INSERT INTO "players" VALUES('ben','Ben','ben','ben','',1.79888523809139728548e+09);
INSERT INTO "players" VALUES('cal','Cal','cal','cal','',1.79888523809161782261e+09);
INSERT INTO "players" VALUES('dee','Dee','dee','dee','',1.79888523809186363219e+09);
CREATE TABLE proofs (hash TEXT PRIMARY KEY, player TEXT NOT NULL, expires REAL);
INSERT INTO "proofs" VALUES('key-5fd9b163bbe043eba22f5167','ana',NULL);
INSERT INTO "proofs" VALUES('guest-41fa36c2491d4d1c12ff87c5','ben',NULL);
INSERT INTO "proofs" VALUES('guest-0d13af88b858b524e2923576','ben',1.79888583813231515886e+09);
CREATE TABLE removals (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE, player TEXT NOT NULL, PRIMARY KEY (table_id, player)
);
INSERT INTO "removals" VALUES('save-3','dee');
CREATE TABLE sanctions (
    id TEXT PRIMARY KEY, name TEXT NOT NULL, address TEXT NOT NULL, banned INTEGER NOT NULL, muted INTEGER NOT NULL
);
INSERT INTO "sanctions" VALUES('dee','Dee','198.51.100.1',1,0);
CREATE TABLE seats (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE, player TEXT NOT NULL, name TEXT NOT NULL,
    PRIMARY KEY (table_id, player)
);
INSERT INTO "seats" VALUES('save-3','ana','Ana');
INSERT INTO "seats" VALUES('save-3','ben','Ben');
CREATE TABLE server (secret BLOB NOT NULL, season INTEGER NOT NULL, secret_is_stand_in INTEGER NOT NULL);
INSERT INTO "server" VALUES(X'32616637376335323235653463613262346165386433363738633930326561363835333632313731353436663035313735383634633837646136356136333231',2,0);
CREATE TABLE standings (
    player TEXT NOT NULL, season INTEGER NOT NULL, name TEXT NOT NULL, winnings INTEGER NOT NULL, points INTEGER,
    tally TEXT NOT NULL, rating TEXT NOT NULL, PRIMARY KEY (player, season)
);
INSERT INTO "standings" VALUES('ana',1,'Ana',-10000,1017,'{"denon": {"hands": 1}}','{"mu": 25.658807845868413, "sigma": 8.265554130152621, "played": 1, "won": 1, "days": 1, "met": {"ben": [1.0, 739983]}, "on_last_day": 1, "with_newcomers": 1}');
INSERT INTO "standings" VALUES('ben',1,'Ben',-10000,991,'{"denon": {"hands": 1}}','{"mu": 24.341192154131587, "sigma": 8.265554130152621, "played": 1, "won": 0, "days": 1, "met": {"ana": [1.0, 739983]}, "on_last_day": 1, "with_newcomers": 1}');
INSERT INTO "standings" VALUES('cal',2,'Cal',-10000,NULL,'{}','{"mu": 25.0, "sigma": 8.333333333333334, "played": 0, "won": 0, "days": 0, "met": {}, "on_last_day": 0, "with_newcomers": 0}');
INSERT INTO "standings" VALUES('ana',2,'Ana',-10000,NULL,'{"denon": {"hands": 1}}','{"mu": 25.0, "sigma": 8.333333333333334, "played": 0, "won": 0, "days": 0, "met": {}, "on_last_day": 0, "with_newcomers": 0}');
INSERT INTO "standings" VALUES('ben',2,'Ben',30000,NULL,'{"denon": {"hands": 1, "best_pot": 12, "won": 1}}','{"mu": 25.0, "sigma": 8.333333333333334, "played": 0, "won": 0, "days": 0, "met": {}, "on_last_day": 0, "with_newcomers": 0}');
CREATE TABLE tables (
    id TEXT PRIMARY KEY, night TEXT NOT NULL UNIQUE, name TEXT NOT NULL, game TEXT NOT NULL, code TEXT NOT NULL,
    state TEXT NOT NULL CHECK (state IN ('loaded', 'shelved', 'closed')), rated INTEGER NOT NULL,
    visited INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "tables" VALUES('save-3','0416376ae29f2d16','Ana''s table','denon','','shelved',0,1);
CREATE TABLE unread_standings (player TEXT PRIMARY KEY);
CREATE INDEX players_by_look ON players (look);
CREATE INDEX players_by_login ON players (login_look);
CREATE INDEX proofs_by_player ON proofs (player);
CREATE INDEX sanctions_by_address ON sanctions (address);
CREATE INDEX standings_by_winnings ON standings (season, winnings);
CREATE INDEX standings_by_points ON standings (season, points);
CREATE INDEX tables_by_name ON tables (name);
CREATE INDEX tables_by_code ON tables (code);
CREATE INDEX tables_by_visit ON tables (visited);
CREATE INDEX seats_by_player ON seats (player);
CREATE INDEX chat_by_player ON chat (player);
COMMIT;
PRAGMA user_version = 1;
