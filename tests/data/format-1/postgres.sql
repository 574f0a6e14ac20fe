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
CREATE TABLE public.unfinished (
    game_key bigint NOT NULL
);
INSERT INTO public.endings OVERRIDING SYSTEM VALUE VALUES (1, 1, 1798182409522, 'expired');
INSERT INTO public.endings OVERRIDING SYSTEM VALUE VALUES (2, 3, 1798182409832, 'player');
INSERT INTO public.endings OVERRIDING SYSTEM VALUE VALUES (3, 4, 1798182409869, 'move_limit');
INSERT INTO public.games OVERRIDING SYSTEM VALUE VALUES (1, '722550c3-dec8-44ae-9eb6-21555d01cea7', 1, '{"colors":5,"shape":["#####","#####","#####","#####","#####"]}', 'fe00ecd091874c2da957b7fc73480e8eee8e03decfc5f6ffae413ca8976244b8', 'server', NULL, NULL, NULL, 1798182408345);
INSERT INTO public.games OVERRIDING SYSTEM VALUE VALUES (2, 'c0afff1f-d1cd-43d6-b6d2-f219a3666191', 1, '{"colors":5,"shape":["#####","#####","#####","#####","#####"]}', 'fb7dc3072d301347c2702c630a71ad2277b2365a47f745d43b2a66707c012674', 'server', NULL, NULL, NULL, 1798182409689);
INSERT INTO public.games OVERRIDING SYSTEM VALUE VALUES (3, 'f879819e-ff73-4c79-957d-de9850f77634', 1, '{"colors":5,"shape":["#####","#####","#####","#####","#####"]}', 'a seed that the caller chose, in full', 'caller', NULL, NULL, NULL, 1798182409777);
INSERT INTO public.games OVERRIDING SYSTEM VALUE VALUES (4, '4f4e9aac-f5c0-4b75-b674-c02a5a2e447d', 1, '{"colors":5,"move_limit":1,"shape":["#####","#####","#####","#####","#####"]}', '8645aee92aa7aa65b86d6d2c9966cecafac39ff0466d65e9ea3d359989513f9e', 'server', NULL, NULL, NULL, 1798182409853);
INSERT INTO public.games OVERRIDING SYSTEM VALUE VALUES (5, 'b02047c5-b0e1-411e-b35a-3f32ab6e0aca', 1, '{"colors":5,"continues":1,"goals":[{"color":"R","count":500,"kind":"color"}],"move_limit":1,"shape":["#####","#####","#####","#####","#####"]}', '3626a10e568acb6fdc52f591784f662345ec26d477b763054adfdf227fbe047a', 'server', NULL, NULL, NULL, 1798182409887);
INSERT INTO public.games OVERRIDING SYSTEM VALUE VALUES (6, 'b13b148e-e5ca-4841-9785-64eb385360f6', 1, '{"allow_specials":["line","bomb","rainbow","seeker"],"colors":5,"jelly":["00000","01110","01210","01110","00000"],"move_limit":10,"shape":["#####","#####","#####","#####","#####"],"specials":[{"col":2,"kind":"bomb","row":2}]}', '11b339890608f583603593ec6f7f7e3317f1efea45aec382667badd80cc07143', 'server', NULL, NULL, NULL, 1798182409920);
INSERT INTO public.games OVERRIDING SYSTEM VALUE VALUES (7, '943d5ef0-aa70-4885-823b-38fe3e1d8af0', 1, '{"colors":5,"shape":["#####","#####","#####","#####","#####"]}', '5349c8f6dd51c32f813bd96c4359db23ca5bafcbb0010fd70530244f850baf40', 'server', 'joueur-é-17', NULL, NULL, 1798182410000);
INSERT INTO public.games OVERRIDING SYSTEM VALUE VALUES (8, '7f184cba-0dc3-4736-9e48-ba7dbe02627a', 1, '{"colors":4,"shape":["#####","#####","#####","#####","#####"]}', '1517df54cd13d4ad8391e41de24862dd1640b067712c8c66a0e81c42b16da180', 'server', NULL, '\xeb604e3d3954d6a1868eecfa098f2fc198b896f0ccc6a8c5c3b4d5664c717232', '\xb3da3f514b832b22928ca47b8f604e420475d56151a8a80c1433264ce8d92218', 1798182410022);
INSERT INTO public.grants VALUES (6, 'order-1', 2);
INSERT INTO public.match3_migrations VALUES (1);
INSERT INTO public.moves VALUES (1, 1, '{"kind":"swap","from":{"row":0,"col":2},"to":{"row":1,"col":2}}', 220, '\xcf36f0360e49e313acd6ad7fe5b52357c6bfef2c502be94c09b5173555ee841a', 1798182408381);
INSERT INTO public.moves VALUES (2, 1, '{"kind":"swap","from":{"row":2,"col":0},"to":{"row":2,"col":1}}', 420, '\xa71c6e56a28d1c8940424dbacf9222d936dc0092053f21efa6dc714dbb8ccc22', 1798182409728);
INSERT INTO public.moves VALUES (2, 2, '{"kind":"swap","from":{"row":3,"col":1},"to":{"row":3,"col":2}}', 500, '\xf1449a1f4f0b064cec774d5a4af916b81b0de6ba6750e6499a37c688f12d048b', 1798182409744);
INSERT INTO public.moves VALUES (2, 3, '{"kind":"swap","from":{"row":0,"col":2},"to":{"row":1,"col":2}}', 560, '\x5e7b9c028bda5d47ab588b6ae7a51edce932ea059cb6e5fed31798f9e3b68791', 1798182409771);
INSERT INTO public.moves VALUES (3, 1, '{"kind":"swap","from":{"row":0,"col":3},"to":{"row":1,"col":3}}', 80, '\x22d56d99a63534f923e7d59c57a7a4de00fe2c8088a53904145a4526db1787dd', 1798182409796);
INSERT INTO public.moves VALUES (3, 2, '{"kind":"swap","from":{"row":0,"col":1},"to":{"row":1,"col":1}}', 680, '\xb6c189e327b1ad4727952166065ce6e95375a97b0ee1e37ffaef22c1082a5083', 1798182409819);
INSERT INTO public.moves VALUES (4, 1, '{"kind":"swap","from":{"row":3,"col":2},"to":{"row":4,"col":2}}', 620, '\xa302b00be77c34c29c5a8880727459eb1faae92a49aa79659c843034dc37d185', 1798182409869);
INSERT INTO public.moves VALUES (5, 1, '{"kind":"swap","from":{"row":1,"col":1},"to":{"row":2,"col":1}}', 160, '\xa29d21f0b3c5c427567cd61201598fa235b04e74aba5753380ba2688415ea5d4', 1798182409908);
INSERT INTO public.moves VALUES (6, 1, '{"kind":"swap","from":{"row":0,"col":2},"to":{"row":0,"col":3}}', 180, '\x312c6c52d490ed5e8cf179f5e048c37391d824f5ba56ab67b3cdb00879adb47a', 1798182409941);
INSERT INTO public.moves VALUES (6, 2, '{"kind":"grant","grant_id":"order-1","moves":5,"boosters":{"hammer":2,"shuffle":1}}', 180, '\x0ed60361b5d39841ed11e1e762eb22b687515d311f969c1c989c81d4c8801156', 1798182409955);
INSERT INTO public.moves VALUES (6, 3, '{"kind":"boost","booster":"hammer","at":{"row":2,"col":2}}', 360, '\xf8f2b16fde3cec1f3a2843583fb158c5e6b506c63ccc35db6590c403f6603b41', 1798182409973);
INSERT INTO public.moves VALUES (6, 4, '{"kind":"boost","booster":"shuffle"}', 360, '\x4fa5a9673b4736abfcc9a1604d0a132fe4da8a1c94ed37cab4ae49cc6e6c2506', 1798182409989);
INSERT INTO public.moves VALUES (8, 1, '{"kind":"swap","from":{"row":0,"col":2},"to":{"row":1,"col":2}}', 60, '\x522aa2192b64af15f6c0a182674225fa7ca3ee52778419d258c78d6273ae45b4', 1798182410033);
INSERT INTO public.progress VALUES (1, -4822333798358079555, 1, 1798182409522);
INSERT INTO public.progress VALUES (2, -7001862542937612656, 3, 1798182409771);
INSERT INTO public.progress VALUES (3, 5672293067273724223, 2, 1798182409832);
INSERT INTO public.progress VALUES (4, -1419712885466300489, 1, 1798182409869);
INSERT INTO public.progress VALUES (5, 1350347841153041720, 1, 1798182409908);
INSERT INTO public.progress VALUES (6, -99433329596727574, 4, 1798182409989);
INSERT INTO public.progress VALUES (7, 6008621576399973978, 0, 1798182410000);
INSERT INTO public.progress VALUES (8, 3256927865037908002, 1, 1798182410033);
INSERT INTO public.secrets VALUES ('tokens', '\xe06f92b8bdd2a1d1a57ad52b192f9df586999413a50ba244c72a6e75a4a0b0dd');
INSERT INTO public.unfinished VALUES (2);
INSERT INTO public.unfinished VALUES (5);
INSERT INTO public.unfinished VALUES (6);
INSERT INTO public.unfinished VALUES (7);
INSERT INTO public.unfinished VALUES (8);
SELECT pg_catalog.setval('public.endings_position_seq', 4, true);
SELECT pg_catalog.setval('public.games_game_key_seq', 9, true);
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
ALTER TABLE ONLY public.match3_migrations
    ADD CONSTRAINT match3_migrations_pkey PRIMARY KEY (format);
ALTER TABLE ONLY public.moves
    ADD CONSTRAINT moves_pkey PRIMARY KEY (game_key, turn);
ALTER TABLE ONLY public.progress
    ADD CONSTRAINT progress_pkey PRIMARY KEY (game_key);
ALTER TABLE ONLY public.secrets
    ADD CONSTRAINT secrets_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.unfinished
    ADD CONSTRAINT unfinished_pkey PRIMARY KEY (game_key);
CREATE INDEX endings_by_time ON public.endings USING btree (ended_at);
CREATE UNIQUE INDEX games_by_idempotency_key ON public.games USING btree (idempotency_key) WHERE (idempotency_key IS NOT NULL);
CREATE INDEX games_by_reference ON public.games USING btree (reference, game_key) WHERE (reference IS NOT NULL);
ALTER TABLE ONLY public.endings
    ADD CONSTRAINT endings_game_key_fkey FOREIGN KEY (game_key) REFERENCES public.progress(game_key) ON DELETE CASCADE;
ALTER TABLE ONLY public.grants
    ADD CONSTRAINT grants_game_key_fkey FOREIGN KEY (game_key) REFERENCES public.progress(game_key) ON DELETE CASCADE;
ALTER TABLE ONLY public.moves
    ADD CONSTRAINT moves_game_key_fkey FOREIGN KEY (game_key) REFERENCES public.progress(game_key) ON DELETE CASCADE;
ALTER TABLE ONLY public.progress
    ADD CONSTRAINT progress_game_key_fkey FOREIGN KEY (game_key) REFERENCES public.games(game_key) ON DELETE CASCADE;
ALTER TABLE ONLY public.unfinished
    ADD CONSTRAINT unfinished_game_key_fkey FOREIGN KEY (game_key) REFERENCES public.progress(game_key) ON DELETE CASCADE;
