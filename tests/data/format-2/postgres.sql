SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.clocks (
    game_key bigint NOT NULL,
    turn bigint NOT NULL,
    ends_at bigint NOT NULL,
    running bigint NOT NULL
);
CREATE TABLE public.endings (
    "position" bigint NOT NULL,
    game_key bigint NOT NULL,
    ended_at bigint NOT NULL,
    end_reason text NOT NULL
);
ALTER TABLE public.endings ALTER COLUMN "position" ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.endings_position_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.games (
    game_key bigint NOT NULL,
    id uuid NOT NULL,
    rules bigint NOT NULL,
    level text NOT NULL,
    seed text NOT NULL,
    seed_source text NOT NULL,
    reference text,
    idempotency_key bytea,
    request_hash bytea,
    created_at bigint NOT NULL
);
ALTER TABLE public.games ALTER COLUMN game_key ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.games_game_key_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.grants (
    game_key bigint NOT NULL,
    grant_id text NOT NULL,
    turn bigint NOT NULL
);
CREATE TABLE public.levels (
    level_key bigint NOT NULL,
    hash bytea NOT NULL,
    level text NOT NULL
);
ALTER TABLE public.levels ALTER COLUMN level_key ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.levels_level_key_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.listings (
    game_key bigint NOT NULL,
    status text NOT NULL,
    created_at bigint NOT NULL,
    level_key bigint,
    level_name text,
    version_key bigint
);
CREATE TABLE public.marks (
    name text NOT NULL,
    value bigint NOT NULL
);
CREATE TABLE public.match3_migrations (
    format bigint NOT NULL
);
CREATE TABLE public.moves (
    game_key bigint NOT NULL,
    turn bigint NOT NULL,
    move text NOT NULL,
    score bigint NOT NULL,
    digest bytea NOT NULL,
    played_at bigint NOT NULL
);
CREATE TABLE public.orders (
    order_hash bytea NOT NULL,
    terms bytea NOT NULL,
    turn bigint NOT NULL
);
CREATE TABLE public.packed (
    game_key bigint NOT NULL,
    moves bytea NOT NULL
);
CREATE TABLE public.progress (
    game_key bigint NOT NULL,
    version bigint NOT NULL,
    turn bigint NOT NULL,
    changed_at bigint NOT NULL
)
WITH (fillfactor='70');
CREATE TABLE public.secrets (
    name text NOT NULL,
    value bytea NOT NULL
);
CREATE TABLE public.tallies (
    version_key bigint NOT NULL,
    counter text NOT NULL,
    bucket bigint NOT NULL,
    games bigint NOT NULL
);
CREATE TABLE public.unfinished (
    game_key bigint NOT NULL
);
CREATE TABLE public.versions (
    version_key bigint NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    rank bigint NOT NULL,
    level_hash bytea NOT NULL,
    pushed_at bigint NOT NULL,
    rules bigint NOT NULL,
    level text NOT NULL
);
ALTER TABLE public.versions ALTER COLUMN version_key ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.versions_version_key_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
INSERT INTO public.clocks VALUES (7, 0, 1798218086671, 0);
INSERT INTO public.endings OVERRIDING SYSTEM VALUE VALUES (1, 1, 1798218084665, 'expired');
INSERT INTO public.endings OVERRIDING SYSTEM VALUE VALUES (2, 2, 1798218085427, 'move_limit');
INSERT INTO public.endings OVERRIDING SYSTEM VALUE VALUES (3, 6, 1798218085643, 'player');
INSERT INTO public.endings OVERRIDING SYSTEM VALUE VALUES (4, 7, 1798218086671, 'expired');
INSERT INTO public.endings OVERRIDING SYSTEM VALUE VALUES (5, 11, 1798218089903, 'player');
INSERT INTO public.games OVERRIDING SYSTEM VALUE VALUES (1, '934f0999-3498-4eae-bba5-754e5f26da1c', 1, '{"shared":1}', 'a6b873d74f8ec867bd8e841798f924da1aaa6b3e98e584c36d3425c44b6cfb73', 'server', NULL, NULL, NULL, 1798218083615);
INSERT INTO public.games OVERRIDING SYSTEM VALUE VALUES (2, 'def02aba-13e5-45a1-b928-704957e120c4', 1, '{"shared":1}', 'be44da849ddf02ddb678e474cb6ba0fd50e9b2ff1428737eebac931c27a15ed5', 'server', NULL, NULL, NULL, 1798218085370);
INSERT INTO public.games OVERRIDING SYSTEM VALUE VALUES (3, 'fcc32ae5-ef01-435e-830d-0926595f027b', 1, '{"shared":1}', 'c5a85a81ab5d60eb1c318869bd434752a56e2cde337cecf27b55f7fe210a31e2', 'server', NULL, NULL, NULL, 1798218085456);
INSERT INTO public.games OVERRIDING SYSTEM VALUE VALUES (4, '83df70b6-edad-49eb-b4d1-1fed6f6b93b5', 1, '{"shared":1}', 'd8832dae5321b7e016a8655d91e6eb870c54a413d3bf5c48b5144f9f8f4ae24c', 'server', NULL, NULL, NULL, 1798218085516);
INSERT INTO public.games OVERRIDING SYSTEM VALUE VALUES (5, '7c4a7260-5f90-4773-8b0a-785031a96ab6', 1, '{"shared":1}', 'fcb92c8eb035478938f3d4750e42ace5eb12ddeaa38ea31d69222f66a6a12bef', 'server', NULL, NULL, NULL, 1798218085551);
INSERT INTO public.games OVERRIDING SYSTEM VALUE VALUES (6, '6e2bc2ae-f75f-4e43-8b93-55524d616e32', 1, '{"shared":1}', '3043640a52f559255164fd2da01c91f03bbc2a393966307cec94c32f76557b3d', 'server', NULL, NULL, NULL, 1798218085577);
INSERT INTO public.games OVERRIDING SYSTEM VALUE VALUES (7, '98180f13-583b-4bd7-8b6d-8f7fe318906b', 2, '{"shared":1}', 'fda4985429447149721f96aa27278f37244fc8fdacd68ff898dfff54d000d6f5', 'server', NULL, NULL, NULL, 1798218085655);
INSERT INTO public.games OVERRIDING SYSTEM VALUE VALUES (8, 'bffcec5f-027a-43f1-bfea-a8da98646bbb', 2, '{"shared":1}', '1caca319898ec5d1878243f1535f3012de7a8951f9748d3b8670bdc07cd732a2', 'server', NULL, NULL, NULL, 1798218085695);
INSERT INTO public.games OVERRIDING SYSTEM VALUE VALUES (9, '51fdf5d7-eca1-466d-ad36-850fccb74b0e', 1, '{"shared":1}', 'bf60c3b138c17f7ec6d6effcc535a8c294cc79ae693add7ccc7bc6344adeb5a8', 'server', NULL, '\x57a2b6ff96f32340e061feebe86288de279d26b07d4fec1a8c5ff2ba22e688dd', '\xb3da3f514b832b22928ca47b8f604e420475d56151a8a80c1433264ce8d92218', 1798218085708);
INSERT INTO public.games OVERRIDING SYSTEM VALUE VALUES (11, '9e5e9899-49eb-41a2-baed-5a17e95fb832', 1, '{"shared":1}', '7e97979c8180e702949693fe5ae8af0ed043347061e6843c95032c078b8cec0e', 'server', 'player-17', NULL, NULL, 1798218089855);
INSERT INTO public.grants VALUES (5, 'order-1', 1);
INSERT INTO public.grants VALUES (6, 'continue-1', 2);
INSERT INTO public.levels OVERRIDING SYSTEM VALUE VALUES (1, '\x3f116412e799f18ada57b11b2f19753e37e0bdbc99a12970003193759dde2ec5', '{"colors":4,"shape":["#####","#####","#####","#####","#####"]}');
INSERT INTO public.levels OVERRIDING SYSTEM VALUE VALUES (2, '\x8e2d5f53d0b52579d7b308e276a26805ec49626f5c0d289db5a3a74cfe4e7d25', '{"colors":4,"goals":[{"count":1000000,"kind":"score"}],"move_limit":3,"shape":["#####","#####","#####","#####","#####"],"stars":[100,900000]}');
INSERT INTO public.levels OVERRIDING SYSTEM VALUE VALUES (3, '\xffb7deafdae62d3c8036e5c9ad8f7351a8c9da164baf0588a28cadb2e4cbf5b6', '{"colors":4,"continues":1,"goals":[{"count":1000000,"kind":"score"}],"move_limit":1,"shape":["#####","#####","#####","#####","#####"],"stars":[100,900000]}');
INSERT INTO public.levels OVERRIDING SYSTEM VALUE VALUES (4, '\x82edac38a1c6ffb1eaf77f911fb9497fbb707447465c49c4fd32b8be663125fc', '{"colors":4,"move_limit":9,"shape":["#####","#####","#####","#####","#####"]}');
INSERT INTO public.levels OVERRIDING SYSTEM VALUE VALUES (5, '\xb8c91c2c302c1c1420e737195383fbf696e0ce9436bb661010047cd64d809eaa', '{"needs":["time_limit"],"level":{"colors":4,"rules":2,"shape":["#####","#####","#####","#####","#####"],"time_limit":1}}');
INSERT INTO public.levels OVERRIDING SYSTEM VALUE VALUES (6, '\x858277f58c1a348f14df16245b40ee608944a6870c48323dd0b62de6a0f449c1', '{"needs":["time_limit"],"level":{"colors":4,"rules":2,"shape":["#####","#####","#####","#####","#####"],"time_limit":60}}');
INSERT INTO public.listings VALUES (1, 'finished', 1798218083615, 1, NULL, NULL);
INSERT INTO public.listings VALUES (2, 'lost', 1798218085370, 2, 'gate', 1);
INSERT INTO public.listings VALUES (3, 'playing', 1798218085456, 1, NULL, NULL);
INSERT INTO public.listings VALUES (4, 'out_of_moves', 1798218085516, 3, 'gate', 2);
INSERT INTO public.listings VALUES (5, 'playing', 1798218085551, 4, NULL, NULL);
INSERT INTO public.listings VALUES (6, 'finished', 1798218085577, 4, NULL, NULL);
INSERT INTO public.listings VALUES (8, 'playing', 1798218085695, 6, NULL, NULL);
INSERT INTO public.listings VALUES (9, 'playing', 1798218085708, 1, NULL, NULL);
INSERT INTO public.listings VALUES (7, 'finished', 1798218085655, 5, NULL, NULL);
INSERT INTO public.listings VALUES (11, 'finished', 1798218089855, 1, NULL, NULL);
INSERT INTO public.marks VALUES ('unlisted', 0);
INSERT INTO public.marks VALUES ('upgrading', 0);
INSERT INTO public.marks VALUES ('packed', 4);
INSERT INTO public.match3_migrations VALUES (1);
INSERT INTO public.match3_migrations VALUES (2);
INSERT INTO public.moves VALUES (3, 1, '{"kind":"swap","from":{"row":0,"col":2},"to":{"row":1,"col":2}}', 880, '\x68b51bd50f1b45f61be2a8a6c807a933d6eab4ebc3ee0f4b046e3a31df99b4e6', 1798218085473);
INSERT INTO public.moves VALUES (3, 2, '{"kind":"swap","from":{"row":2,"col":3},"to":{"row":3,"col":3}}', 1000, '\xbc07f12518f92c0b81c45887e20c24bbbd664d538c01b061ffcf52c19c0f2e64', 1798218085484);
INSERT INTO public.moves VALUES (3, 3, '{"kind":"swap","from":{"row":0,"col":3},"to":{"row":1,"col":3}}', 1500, '\x3d3c297ad1b956854c02492952d6e60e071058aa3513de2c78f1933207a227a6', 1798218085507);
INSERT INTO public.moves VALUES (4, 1, '{"kind":"swap","from":{"row":2,"col":1},"to":{"row":3,"col":1}}', 240, '\x40cb14c68697db24e5257dee155a73384b03117fafc715515259e5bc5867f402', 1798218085537);
INSERT INTO public.moves VALUES (5, 1, '{"kind":"grant","grant_id":"order-1","moves":5,"boosters":{"hammer":2}}', 0, '\x0e68d559e597a5f4b3543be9aeae373138bb469457be6f2e1d83942d11ee7854', 1798218085563);
INSERT INTO public.moves VALUES (5, 2, '{"kind":"boost","booster":"hammer","at":{"row":1,"col":1}}', 20, '\x91513532e42a80ac8fe1d60610750339d7d33700672b14494c266808973ba7ff', 1798218085573);
INSERT INTO public.moves VALUES (11, 1, '{"kind":"swap","from":{"row":1,"col":0},"to":{"row":1,"col":1}}', 180, '\x2389c9428af70168caab228da324026eb171733557ac101c3a74d19018e9f4c9', 1798218089891);
INSERT INTO public.orders VALUES ('\x79326c2c826c3b015f06620651347b9b937294e0d9abb820bc090089a53776f3', '\x5c8f525271b42bfde4a6dd8341bc9495fecd37cb912f83e937d37cde3a092779', 2);
INSERT INTO public.packed VALUES (1, '\x010002020203f6b4b3e2d5682f32179e');
INSERT INTO public.packed VALUES (2, '\x030002010301aed0b3e2d5681ab8f20c0001000101226855cf7d0001000101161e78264e');
INSERT INTO public.packed VALUES (6, '\x040001030104b8d3b3e2d56872bf973c014b7b226b696e64223a226772616e74222c226772616e745f6964223a22636f6e74696e75652d31222c226d6f766573223a352c22626f6f7374657273223a7b2273687566666c65223a317d7d169eeca90d01247b226b696e64223a22626f6f7374222c22626f6f73746572223a2273687566666c65227d22f8dd0c63000302040216356eb42e');
INSERT INTO public.packed VALUES (7, '\x010000030103ead4b3e2d568c1936666');
INSERT INTO public.progress VALUES (1, -4864699004806984351, 1, 1798218084665);
INSERT INTO public.progress VALUES (2, -4573391177540181483, 3, 1798218085427);
INSERT INTO public.progress VALUES (3, -4467848322841307686, 3, 1798218085507);
INSERT INTO public.progress VALUES (4, -4389773302781275442, 1, 1798218085537);
INSERT INTO public.progress VALUES (5, -1361416041686972450, 2, 1798218085573);
INSERT INTO public.progress VALUES (6, 6576793125437812453, 4, 1798218085643);
INSERT INTO public.progress VALUES (8, 7724605681512493518, 0, 1798218085695);
INSERT INTO public.progress VALUES (9, -6932944333914970384, 0, 1798218085708);
INSERT INTO public.progress VALUES (7, 6452367649355905421, 1, 1798218086671);
INSERT INTO public.progress VALUES (11, -4767251676235284277, 1, 1798218089903);
INSERT INTO public.secrets VALUES ('tokens', '\xcd8280d72e3e75c649a316f004dc60b883b47a496e2d1c21137751141514dd9f');
INSERT INTO public.tallies VALUES (1, 'stars', 0, 0);
INSERT INTO public.tallies VALUES (1, 'stars', 2, 0);
INSERT INTO public.tallies VALUES (1, 'goal_missed', 0, 1);
INSERT INTO public.tallies VALUES (1, 'lost', 0, 1);
INSERT INTO public.tallies VALUES (1, 'playing', 0, 0);
INSERT INTO public.tallies VALUES (1, 'score', 320, 1);
INSERT INTO public.tallies VALUES (1, 'stars', 1, 1);
INSERT INTO public.tallies VALUES (2, 'stars', 0, 0);
INSERT INTO public.tallies VALUES (2, 'stars', 2, 0);
INSERT INTO public.tallies VALUES (2, 'goal_missed', 0, 1);
INSERT INTO public.tallies VALUES (2, 'out_of_moves', 0, 1);
INSERT INTO public.tallies VALUES (2, 'playing', 0, 0);
INSERT INTO public.tallies VALUES (2, 'score', 240, 1);
INSERT INTO public.tallies VALUES (2, 'stars', 1, 1);
INSERT INTO public.unfinished VALUES (3);
INSERT INTO public.unfinished VALUES (4);
INSERT INTO public.unfinished VALUES (5);
INSERT INTO public.unfinished VALUES (8);
INSERT INTO public.unfinished VALUES (9);
INSERT INTO public.versions OVERRIDING SYSTEM VALUE VALUES (1, 'gate', 1, '\x8e2d5f53d0b52579d7b308e276a26805ec49626f5c0d289db5a3a74cfe4e7d25', 1798218085363, 1, '{"colors":4,"goals":[{"count":1000000,"kind":"score"}],"move_limit":3,"shape":["#####","#####","#####","#####","#####"],"stars":[100,900000]}');
INSERT INTO public.versions OVERRIDING SYSTEM VALUE VALUES (2, 'gate', 2, '\xffb7deafdae62d3c8036e5c9ad8f7351a8c9da164baf0588a28cadb2e4cbf5b6', 1798218085444, 1, '{"colors":4,"continues":1,"goals":[{"count":1000000,"kind":"score"}],"move_limit":1,"shape":["#####","#####","#####","#####","#####"],"stars":[100,900000]}');
SELECT pg_catalog.setval('public.endings_position_seq', 5, true);
SELECT pg_catalog.setval('public.games_game_key_seq', 11, true);
SELECT pg_catalog.setval('public.levels_level_key_seq', 6, true);
SELECT pg_catalog.setval('public.versions_version_key_seq', 2, true);
ALTER TABLE ONLY public.clocks
    ADD CONSTRAINT clocks_pkey PRIMARY KEY (game_key);
ALTER TABLE ONLY public.endings
    ADD CONSTRAINT endings_game_key_key UNIQUE (game_key);
ALTER TABLE ONLY public.endings
    ADD CONSTRAINT endings_pkey PRIMARY KEY ("position");
ALTER TABLE ONLY public.games
    ADD CONSTRAINT games_id_key UNIQUE (id);
ALTER TABLE ONLY public.games
    ADD CONSTRAINT games_pkey PRIMARY KEY (game_key);
ALTER TABLE ONLY public.grants
    ADD CONSTRAINT grants_pkey PRIMARY KEY (game_key, grant_id);
ALTER TABLE ONLY public.levels
    ADD CONSTRAINT levels_hash_key UNIQUE (hash);
ALTER TABLE ONLY public.levels
    ADD CONSTRAINT levels_pkey PRIMARY KEY (level_key);
ALTER TABLE ONLY public.listings
    ADD CONSTRAINT listings_pkey PRIMARY KEY (game_key);
ALTER TABLE ONLY public.marks
    ADD CONSTRAINT marks_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.match3_migrations
    ADD CONSTRAINT match3_migrations_pkey PRIMARY KEY (format);
ALTER TABLE ONLY public.moves
    ADD CONSTRAINT moves_pkey PRIMARY KEY (game_key, turn);
ALTER TABLE ONLY public.orders
    ADD CONSTRAINT orders_pkey PRIMARY KEY (order_hash);
ALTER TABLE ONLY public.packed
    ADD CONSTRAINT packed_pkey PRIMARY KEY (game_key);
ALTER TABLE ONLY public.progress
    ADD CONSTRAINT progress_pkey PRIMARY KEY (game_key);
ALTER TABLE ONLY public.secrets
    ADD CONSTRAINT secrets_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.tallies
    ADD CONSTRAINT tallies_pkey PRIMARY KEY (version_key, counter, bucket);
ALTER TABLE ONLY public.unfinished
    ADD CONSTRAINT unfinished_pkey PRIMARY KEY (game_key);
ALTER TABLE ONLY public.versions
    ADD CONSTRAINT versions_name_level_hash_key UNIQUE (name, level_hash);
ALTER TABLE ONLY public.versions
    ADD CONSTRAINT versions_pkey PRIMARY KEY (version_key);
CREATE INDEX clocks_by_deadline ON public.clocks USING btree (ends_at, game_key) WHERE (running = 1);
CREATE INDEX endings_by_time ON public.endings USING btree (ended_at);
CREATE UNIQUE INDEX games_by_idempotency_key ON public.games USING btree (idempotency_key) WHERE (idempotency_key IS NOT NULL);
CREATE INDEX games_by_reference ON public.games USING btree (reference, game_key) WHERE (reference IS NOT NULL);
CREATE INDEX listings_by_level ON public.listings USING btree (level_key) WHERE (level_key IS NOT NULL);
CREATE INDEX listings_by_name ON public.listings USING btree (level_name, created_at, game_key) WHERE (level_name IS NOT NULL);
CREATE INDEX listings_by_name_and_status ON public.listings USING btree (level_name, status, created_at, game_key) WHERE (level_name IS NOT NULL);
CREATE INDEX listings_by_status ON public.listings USING btree (status, created_at, game_key);
CREATE INDEX listings_by_time ON public.listings USING btree (created_at, game_key);
CREATE INDEX versions_by_rank ON public.versions USING btree (name, rank);
ALTER TABLE ONLY public.clocks
    ADD CONSTRAINT clocks_game_key_fkey FOREIGN KEY (game_key) REFERENCES public.progress(game_key) ON DELETE CASCADE;
ALTER TABLE ONLY public.endings
    ADD CONSTRAINT endings_game_key_fkey FOREIGN KEY (game_key) REFERENCES public.progress(game_key) ON DELETE CASCADE;
ALTER TABLE ONLY public.grants
    ADD CONSTRAINT grants_game_key_fkey FOREIGN KEY (game_key) REFERENCES public.progress(game_key) ON DELETE CASCADE;
ALTER TABLE ONLY public.listings
    ADD CONSTRAINT listings_game_key_fkey FOREIGN KEY (game_key) REFERENCES public.progress(game_key) ON DELETE CASCADE;
ALTER TABLE ONLY public.moves
    ADD CONSTRAINT moves_game_key_fkey FOREIGN KEY (game_key) REFERENCES public.progress(game_key) ON DELETE CASCADE;
ALTER TABLE ONLY public.packed
    ADD CONSTRAINT packed_game_key_fkey FOREIGN KEY (game_key) REFERENCES public.progress(game_key) ON DELETE CASCADE;
ALTER TABLE ONLY public.progress
    ADD CONSTRAINT progress_game_key_fkey FOREIGN KEY (game_key) REFERENCES public.games(game_key) ON DELETE CASCADE;
ALTER TABLE ONLY public.unfinished
    ADD CONSTRAINT unfinished_game_key_fkey FOREIGN KEY (game_key) REFERENCES public.progress(game_key) ON DELETE CASCADE;
