// One game as a renderer sees it, whether it is played online, with prediction or on the device.

using System;
using System.Threading.Tasks;
using Match3Engine.Internal;

namespace Match3Engine
{
    /// <summary>What to animate after a call.</summary>
    public sealed class Outcome
    {
        public Timeline Timeline { get; internal set; }

        /// <summary>Null, or the code of a refusal. The events then take back what was shown of the move.</summary>
        public string Refusal { get; internal set; }
    }

    /// <summary>A move that has been begun.</summary>
    public sealed class Playing
    {
        /// <summary>What is known at once.</summary>
        public Timeline Now { get; internal set; }

        /// <summary>The rest. A refusal is in its result, and is not thrown.</summary>
        public Task<Outcome> Later { get; internal set; }
    }

    /// <summary>Use it from one thread, and await each outcome before the next call.</summary>
    public sealed class Session
    {
        readonly Source source;

        internal Session(string level, string state, Source source)
        {
            this.source = source;
            LevelJson = level;
            State = state;
            Scene = Ask(state, BoardScene.Of);
        }

        public string LevelJson { get; }

        /// <summary>The game's JSON after the last outcome.</summary>
        public string State { get; private set; }

        /// <summary>The board after the last outcome, as things with ids. Draw it once, and then only events.</summary>
        public BoardScene Scene { get; private set; }

        /// <summary>Whether an outcome is awaited. Any call that gives one throws meanwhile.</summary>
        public bool Busy { get; private set; }

        /// <summary>A game that the server plays. It starts the clock of a timed one.</summary>
        /// <param name="predict">If false, only a swap's exchange is shown before the answer.</param>
        public static async Task<Session> OnlineAsync(Client client, string id, bool predict = true)
        {
            string first = null;
            // A token cannot read a timed game before it starts, and a key can.
            try { first = await client.GameAsync(id); }
            catch (ApiException error) when (error.Code == "not_started") { }
            if (first == null || Json.Field(first, "started") == "false") first = await client.StartAsync(id);
            return new Session(LevelOf(await client.RecordAsync(id)), first, new Source
            {
                TrustsServerOnly = !predict,
                Play = async (move, game) => News.Of(await client.PlayAsync(id, Turn(game), UnlessGrant(move))),
                Latest = async _ => new News("[]", await client.GameAsync(id)),
                Finish = async game => new News("[]", await client.FinishAsync(id, Turn(game))),
            });
        }

        /// <summary>A game that this device plays. Store its <c>Save()</c> after each outcome. A saga makes its own sessions.</summary>
        public static Session Offline(OfflineGame offline)
        {
            Func<string, Task<News>> after = turns => Task.FromResult(new News(turns, offline.State));
            return new Session(offline.LevelJson, offline.State, new Source
            {
                Play = (move, game) =>
                {
                    if (Json.Field(game, "board") == Json.Field(offline.State, "board")) return after("[" + offline.Game.Play(UnlessGrant(move)) + "]");
                    throw new EngineException("stale_turn", "the board has changed since this move was chosen", null);
                },
                Latest = _ => after("[]"),
                Finish = _ =>
                {
                    offline.Game.Finish();
                    return after("[]");
                },
            });
        }

        /// <summary>The legal <c>swaps</c> and <c>taps</c>, as the server sends them.</summary>
        public string Hints() => Ask(State, snapshot => snapshot.Hints());

        public Playing Play(string move)
        {
            string shown = null, preview = null;
            EngineException refusal = null;
            try
            {
                if (Json.Text(move, "kind") != "grant") preview = Ask(State, snapshot => snapshot.Preview(move));
                shown = move;
            }
            catch (EngineException error)
            {
                if (error.Code == "no_match" || error.Code == "no_effect") shown = move;
                // A saga may yet take the booster out of its allowance.
                if (!source.TrustsServerOnly && error.Code != "no_booster") refusal = error;
            }
            if (source.TrustsServerOnly) preview = null;
            return new Playing
            {
                Now = new Timeline(Json.Of("scene", Scene.ToJson(), "move", shown, "preview", preview)),
                Later = Follow(game => refusal == null ? source.Play(move, game) : throw refusal, shown, preview),
            };
        }

        /// <summary>Catches up with what has happened elsewhere: a grant, a sync, another device's move or the game's end.</summary>
        public Task<Outcome> RefreshAsync() => Follow(source.Latest);

        /// <summary>Gives the game up, unless it has ended.</summary>
        public Task<Outcome> FinishAsync() => Follow(source.Finish);

        // A record names its rules beside its level.
        static string LevelOf(string record)
        {
            var level = Json.Object(Json.Field(record, "level"));
            level["rules"] = Json.Field(record, "rules");
            return Json.Of(level);
        }

        static int Turn(string game) => Json.Count(game, "turn") ?? 0;

        static string UnlessGrant(string move) =>
            Json.Text(move, "kind") != "grant" ? move : throw new EngineException("forbidden", "only a backend can grant", null);

        T Ask<T>(string game, Func<Snapshot, T> question)
        {
            using (Level level = Level.FromJson(LevelJson))
            using (Snapshot snapshot = Snapshot.FromJson(level, game)) return question(snapshot);
        }

        Task<Outcome> Follow(Func<string, Task<News>> ask, string move = null, string preview = null) =>
            Busy ? throw new InvalidOperationException("await the last outcome first") : FollowAsync(ask, move, preview);

        async Task<Outcome> FollowAsync(Func<string, Task<News>> ask, string move, string preview)
        {
            Busy = true;
            try
            {
                News news = await TryAsync(ask);
                string refusal = news.Refusal;
                if (refusal == "stale_turn" || refusal == "game_over") news = await TryAsync(source.Latest);
                string target = Ask(news.Game, BoardScene.Of).ToJson();
                var timeline = new Timeline(Json.Of("scene", Scene.ToJson(), "move", move, "preview", preview, "turns", news.Turns, "target", target));
                Scene = timeline.Scene;
                State = news.Game;
                return new Outcome { Timeline = timeline, Refusal = refusal };
            }
            finally
            {
                Busy = false;
            }
        }

        async Task<News> TryAsync(Func<string, Task<News>> ask)
        {
            try { return await ask(State); }
            catch (ApiException error) { return new News("[]", State) { Refusal = error.Code }; }
            catch (EngineException error) { return new News("[]", State) { Refusal = error.Code }; }
        }
    }
}

namespace Match3Engine.Internal
{
    /// <summary>A game as it stands, and the turns that lead to it.</summary>
    sealed class News
    {
        public readonly string Turns, Game;
        public string Refusal;

        public News(string turns, string game)
        {
            Turns = turns;
            Game = game;
        }

        public static News Of(string turn) => new News("[" + turn + "]", Json.Field(turn, "game"));
    }

    /// <summary>Where a session's game is played. Each function is given the game as the session has it.</summary>
    sealed class Source
    {
        public Func<string, string, Task<News>> Play;
        public Func<string, Task<News>> Latest, Finish;
        public bool TrustsServerOnly;
    }
}
