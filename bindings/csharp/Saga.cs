// A player's levels and games on this device.

using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using Match3Engine.Internal;

namespace Match3Engine
{
    /// <summary>With a pass, it starts new games with no signal, and syncs them in order. Use it from one thread.</summary>
    public sealed class Saga
    {
        readonly IStore store;
        readonly Journal journal;
        readonly string levelsKey;
        string levelsPass;
        List<string> levels;

        /// <summary>Opens a player's saga, or an empty one, with no network. Keep one open for each player.</summary>
        public Saga(IStore store, string player = "")
        {
            this.store = store;
            string key = "saga/games/" + player;
            levelsKey = "saga/levels/" + player;
            journal = new Journal(Native.match3_saga, store.Read(key), text => Keep(key, text));
            journal.Run("open");
            UseLevels(store.Read(levelsKey));
        }

        /// <summary>The levels that can be started, in order of their names.</summary>
        public IReadOnlyList<string> Levels { get; private set; }

        /// <summary>How many more games the newest pass can start.</summary>
        public int GamesLeft => Json.Count(journal.View["games_left"]) ?? 0;

        /// <summary>JSON: what the game in play, or else the next, may still be granted.</summary>
        public string Allowance => journal.View["allowance"];

        /// <summary>A JSON list of every game that is unsent, and the last 50 that have landed, oldest first.</summary>
        public string Games => journal.View["games"];

        /// <summary>Whether the server had every game and move when it was last asked.</summary>
        public bool Synced => journal.View["synced"] == "true";

        /// <summary>A JSON list of the games, moves and grants that will never count, until <see cref="AcknowledgeDropped"/>.</summary>
        public string Dropped => journal.View["dropped"];

        public bool HasDropped => Dropped != "[]";

        /// <summary>JSON: the <c>score</c> and <c>stars</c> of this device's best win on a level. Null if it has none.</summary>
        public string Best(string level) => Json.Array(journal.View["best"]).Find(win => Json.Text(win, "level") == level);

        /// <summary>Keeps the answer to <c>POST /passes</c>, and syncs to fetch its levels. If that throws, the next sync does.</summary>
        public Task AddPassAsync(Client client, string pass, CancellationToken cancel = default)
        {
            journal.Run("add_pass", "input", Json.Quote(pass));
            return SyncAsync(client, cancel);
        }

        /// <summary>Lands the games in order. The client needs no credential. If it throws, they are still kept.</summary>
        public Task SyncAsync(Client client, CancellationToken cancel = default) => SyncAsync(client, levelsPass, cancel);

        /// <summary>Syncs, and fetches the newest version of each level.</summary>
        public Task RefreshLevelsAsync(Client client, CancellationToken cancel = default) => SyncAsync(client, null, cancel);

        /// <summary>Deals a new game, with no network. The one before is given up, unless it has ended.</summary>
        public Session Start(string level)
        {
            string entry = levels.Where((_, index) => Levels[index] == level).FirstOrDefault();
            journal.Run("start", "levels_of", levelsPass, "input", Json.Quote(entry));
            return Resume();
        }

        /// <summary>The game that was started last, even if it has ended. Null if there is none.</summary>
        public Session Resume()
        {
            if (!journal.View.TryGetValue("state", out string current)) return null;
            string id = Json.Field(current, "id");
            return new Session(journal.View["level"], current, new Source
            {
                Play = (move, game) => After(id, journal.Run("play", "id", id, "input", Json.Quote(move), "board", Json.Field(game, "board"))["turns"]),
                Latest = _ => After(id, "[]"),
                Finish = _ =>
                {
                    journal.Run("finish", "id", id);
                    return After(id, "[]");
                },
            });
        }

        public void AcknowledgeDropped() => journal.Run("acknowledge", "seen", Dropped);

        Task SyncAsync(Client client, string levelsOf, CancellationToken cancel)
        {
            var fetched = new List<string>();
            return journal.SyncAsync(client, (cursor, answer) =>
            {
                var told = journal.Run("sync", "cursor", cursor, "answer", answer, "levels_of", levelsOf);
                if (told.TryGetValue("levels", out string page)) fetched.AddRange(Json.Array(page));
                if (!told.TryGetValue("levels_of", out string pass)) return told;
                string catalogue = Json.Of("pass", pass, "levels", "[" + string.Join(",", fetched) + "]");
                Keep(levelsKey, catalogue);
                UseLevels(catalogue);
                return told;
            }, cancel);
        }

        Task<News> After(string id, string turns)
        {
            journal.View.TryGetValue("state", out string latest);
            if (Json.Field(latest, "id") != id) throw new EngineException("game_not_found", "another game has been started, or this one was dropped", null);
            return Task.FromResult(new News(turns, latest));
        }

        void Keep(string key, string text)
        {
            try { store.Write(key, text); }
            catch (Exception error) when (error is IOException || error is UnauthorizedAccessException)
            {
                throw new EngineException("storage_unavailable", "the store failed: " + error.Message, null);
            }
        }

        // The next sync fetches levels that are missing or damaged.
        void UseLevels(string catalogue)
        {
            levelsPass = Json.Field(catalogue, "pass");
            levels = Json.Array(Json.Field(catalogue, "levels")) ?? new List<string>();
            Levels = levels.Select(entry => Json.Text(entry, "name")).ToList();
        }
    }
}
