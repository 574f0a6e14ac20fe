// A game that is played on the device, and sent when it can be.

using System;
using System.Threading;
using System.Threading.Tasks;
using Match3Engine.Internal;

namespace Match3Engine
{
    /// <summary>An offline game, and how much of it the server has. Use it from one thread, such as Unity's.</summary>
    public sealed class OfflineGame : IDisposable
    {
        readonly Journal journal;
        string followed;

        OfflineGame(string save, string operation, params string[] fields)
        {
            journal = new Journal(Native.match3_offline_game, save);
            journal.Run(operation, fields);
            Id = Json.Text(journal.View["state"], "id");
            if (!Guid.TryParse(Id, out _)) throw Input.Invalid("id", "must be a game's id");
            Game = Replay();
        }

        public string Id { get; }

        /// <summary>Play on this, even during a sync. A sync may replace it, so do not keep it.</summary>
        public Game Game { get; private set; }

        internal string LevelJson => journal.View["level"];

        /// <summary>The game's JSON, with the server's <c>end_reason</c>: only the server knows that a game expired.</summary>
        public string State => Ask("state");

        /// <summary>The server has the game up to this turn.</summary>
        public int SyncedTurn => Json.Count(journal.View["synced_turn"]) ?? 0;

        /// <summary>Whether the server had the game and every move when it was last asked.</summary>
        public bool Synced => Ask("synced") == "true";

        /// <summary>A JSON list of the moves and grants that will never count, until <see cref="AcknowledgeDropped"/>.</summary>
        public string Dropped => journal.View["dropped"];

        public bool HasDropped => Dropped != "[]";

        /// <summary>The game as the server has it.</summary>
        public static async Task<OfflineGame> FetchAsync(Client client, string id, CancellationToken cancel = default)
        {
            string record = await client.RecordAsync(id, cancel);
            return new OfflineGame(null, "begin", "id", Json.Field(record, "id"), "answer", Journal.Answer(200, record));
        }

        /// <summary>A save that cannot be read throws <c>game_damaged</c>.</summary>
        public static OfflineGame FromSave(string save) => new OfflineGame(save ?? throw Input.Invalid("save", "is null"), "open");

        /// <summary>Store it after each move and each sync, as with <see cref="FileStore"/>. It has no token.</summary>
        public string Save()
        {
            Follow();
            return journal.Text;
        }

        public void AcknowledgeDropped() => journal.Run("acknowledge", "seen", Dropped);

        /// <summary>
        /// Sends what the server lacks, and takes in what it has. True if <see cref="Game"/> was replaced, and needs
        /// drawing again; then look at <see cref="Dropped"/>. If it throws, every move is still kept.
        /// </summary>
        public async Task<bool> SyncAsync(Client client, CancellationToken cancel = default)
        {
            Game before = Game;
            await journal.SyncAsync(client, (cursor, answer) =>
            {
                Follow();
                string position = Position();
                var told = journal.Run("sync", "cursor", cursor, "answer", answer);
                if (Position() == position) return told;
                Game.Dispose();
                Game = Replay();
                return told;
            }, cancel);
            return Game != before;
        }

        public void Dispose() => Game.Dispose();

        Game Replay() => Game.FromRecord(journal.Run("record")["record"]);

        string Position() => Json.Field(journal.View["state"], "digest") + Json.Field(journal.View["state"], "status");

        // Takes in the moves that have been played on Game.
        void Follow()
        {
            string record = Game.Record();
            if (record != followed) journal.Run("follow", "input", Json.Quote(record));
            followed = record;
        }

        string Ask(string name)
        {
            Follow();
            return journal.View[name];
        }
    }
}
