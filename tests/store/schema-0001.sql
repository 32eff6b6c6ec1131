-- A database as the first release wrote it. Every later release must open it: never edit this file.
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL,
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE bindings (
	guild_id BIGINT NOT NULL,
	channel_id BIGINT NOT NULL,
	game_id INTEGER NOT NULL,
	PRIMARY KEY (guild_id, channel_id),
	FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "bindings" VALUES(1400000000000000000,0,1);
CREATE TABLE departures (
	guild_id BIGINT NOT NULL,
	at DATETIME NOT NULL,
	PRIMARY KEY (guild_id)
);
CREATE TABLE games (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
	guild_id BIGINT NOT NULL
);
INSERT INTO "games" VALUES(1,1400000000000000000);
CREATE TABLE journal (
	game_id INTEGER NOT NULL,
	number INTEGER NOT NULL,
	at DATETIME NOT NULL,
	user_id BIGINT,
	channel_id BIGINT NOT NULL,
	interaction_id BIGINT,
	undoable BOOLEAN NOT NULL,
	undone BOOLEAN NOT NULL,
	summary TEXT NOT NULL,
	body TEXT NOT NULL,
	rewind TEXT,
	PRIMARY KEY (game_id, number),
	FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "journal" VALUES(1,1,'2026-03-01 20:14:03.250000',1400000000000000002,1400000000000000001,NULL,1,0,'roll 1 🎲','[]','{}');
CREATE TABLE macros (
	user_id BIGINT NOT NULL,
	name TEXT NOT NULL,
	dice TEXT NOT NULL,
	PRIMARY KEY (user_id, name)
);
INSERT INTO "macros" VALUES(1400000000000000002,'fire','8d6');
CREATE TABLE notes (
	"key" TEXT NOT NULL,
	value TEXT NOT NULL,
	PRIMARY KEY ("key")
);
CREATE TABLE people (
	game_id INTEGER NOT NULL,
	user_id BIGINT NOT NULL,
	PRIMARY KEY (game_id, user_id),
	FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
CREATE TABLE records (
	game_id INTEGER NOT NULL,
	"key" TEXT NOT NULL,
	value TEXT NOT NULL,
	PRIMARY KEY (game_id, "key"),
	FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "records" VALUES(1,'count','1');
CREATE INDEX games_by_guild ON games (guild_id);
CREATE INDEX bindings_by_game ON bindings (game_id, channel_id);
CREATE INDEX journal_rewindable ON journal (game_id, number) WHERE rewind IS NOT NULL;
CREATE INDEX journal_by_user ON journal (user_id, game_id, number);
CREATE UNIQUE INDEX journal_by_interaction ON journal (interaction_id);
CREATE INDEX people_by_user ON people (user_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('games',1);
COMMIT;
