BEGIN TRANSACTION;
CREATE TABLE chat (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE, number INTEGER NOT NULL, player TEXT NOT NULL,
    speaker TEXT NOT NULL, words TEXT NOT NULL, bout INTEGER NOT NULL, title TEXT NOT NULL, events INTEGER NOT NULL, said REAL NOT NULL DEFAULT 0,
    PRIMARY KEY (table_id, number)
);
INSERT INTO "chat" VALUES('slow-table',1,'ben','Ben','Take your time',1,'Hand 1',6,1.79890650568447589877e+09);
CREATE TABLE counted (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE, player TEXT NOT NULL, winnings INTEGER NOT NULL,
    tally TEXT NOT NULL, PRIMARY KEY (table_id, player)
);
CREATE TABLE letters (player TEXT NOT NULL, words TEXT NOT NULL);
INSERT INTO "letters" VALUES('ana','Your seat at Cal''s table was given up.');
CREATE TABLE mutes (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE, listener TEXT NOT NULL, speaker TEXT NOT NULL,
    PRIMARY KEY (table_id, listener, speaker)
);
CREATE TABLE players (
    id TEXT PRIMARY KEY, name TEXT NOT NULL, look TEXT NOT NULL, login_look TEXT NOT NULL,
    address TEXT NOT NULL, seen REAL NOT NULL
);
INSERT INTO "players" VALUES('ana','Ana','ana','ana','',1798906505.65389);
INSERT INTO "players" VALUES('ben','Ben','ben','ben','',1.79890650565482616428e+09);
CREATE TABLE proofs (hash TEXT PRIMARY KEY, player TEXT NOT NULL, expires REAL);
CREATE TABLE removals (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE, player TEXT NOT NULL, PRIMARY KEY (table_id, player)
);
CREATE TABLE sanctions (
    id TEXT PRIMARY KEY, name TEXT NOT NULL, address TEXT NOT NULL, banned INTEGER NOT NULL, muted INTEGER NOT NULL
);
CREATE TABLE seats (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE, player TEXT NOT NULL, name TEXT NOT NULL,
    PRIMARY KEY (table_id, player)
);
INSERT INTO "seats" VALUES('slow-table','ana','Ana');
INSERT INTO "seats" VALUES('slow-table','ben','Ben');
CREATE TABLE server (secret BLOB NOT NULL, season INTEGER NOT NULL, secret_is_stand_in INTEGER NOT NULL, running REAL NOT NULL DEFAULT 0);
INSERT INTO "server" VALUES(X'39653337333164316435373564343363636135623962626663353761613661653162653663366236616566643232396632306235626364636137333438353763',1,0,3.60003151977699963016e+03);
CREATE TABLE slow_seats (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE, player TEXT NOT NULL, seat TEXT NOT NULL,
    asked TEXT NOT NULL, due REAL, saw_question INTEGER NOT NULL, saw_the_end INTEGER NOT NULL, told INTEGER NOT NULL,
    PRIMARY KEY (table_id, player)
);
INSERT INTO "slow_seats" VALUES('slow-table','ana','{"asked":"2 0","due":86400.02147681601,"misses":0,"seen":[1,6],"heard":0,"saw_question":true,"saw_result":false,"saw_the_end":false,"orders":[],"pauses":false,"news":[]}','2 0',8.6400021476816007632e+04,1,0,0);
INSERT INTO "slow_seats" VALUES('slow-table','ben','{"asked":"","due":0,"misses":0,"seen":[0,0],"heard":0,"saw_question":false,"saw_result":true,"saw_the_end":false,"orders":[{"kind":"see","bout":1,"events":6,"limit":9,"paid":3}],"pauses":false,"news":[]}','',NULL,0,0,0);
CREATE TABLE standings (
    player TEXT NOT NULL, season INTEGER NOT NULL, name TEXT NOT NULL, winnings INTEGER NOT NULL, points INTEGER,
    tally TEXT NOT NULL, rating TEXT NOT NULL, PRIMARY KEY (player, season)
);
CREATE TABLE tables (
    id TEXT PRIMARY KEY, night TEXT NOT NULL UNIQUE, name TEXT NOT NULL, game TEXT NOT NULL, code TEXT NOT NULL,
    state TEXT NOT NULL CHECK (state IN ('loaded', 'shelved', 'closed')), rated INTEGER NOT NULL,
    visited INTEGER NOT NULL DEFAULT 0
, slow_clock INTEGER NOT NULL DEFAULT 0, ended INTEGER NOT NULL DEFAULT 0);
INSERT INTO "tables" VALUES('slow-table','adac9ab7415fecfc','Ana''s table','sabacc','EWDKPW','loaded',0,0,86400,0);
CREATE TABLE topics (player TEXT PRIMARY KEY, topic TEXT NOT NULL);
INSERT INTO "topics" VALUES('ben','sabacc-sample');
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
CREATE INDEX slow_seats_by_due ON slow_seats (due);
CREATE INDEX slow_seats_by_player ON slow_seats (player);
CREATE INDEX letters_by_player ON letters (player);
COMMIT;
PRAGMA user_version = 2;
