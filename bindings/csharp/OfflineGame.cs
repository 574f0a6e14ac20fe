// A game that is played on the device, and sent when it can be. It needs Engine.cs and Client.cs.

using System;
using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;

namespace Match3Engine
{
    /// <summary>An offline game, and how much of it the server has. Use it from one thread, such as Unity's.</summary>
    public sealed class OfflineGame : IDisposable
    {
        // The longest game takes some 30 batches. Whatever is left after these goes with the next sync.
        const int MaxBatches = 100;

        bool syncing;

        OfflineGame(string id, string record, int syncedTurn)
        {
            if (!Guid.TryParse(id, out Guid game)) throw Input.Invalid("id", "must be a game's id");
            Id = game.ToString();
            Game = Game.FromRecord(record);
            SyncedTurn = syncedTurn;
        }

        public string Id { get; }

        /// <summary>Play on this, even during a sync. A sync may replace it, so do not keep it.</summary>
        public Game Game { get; private set; }

        /// <summary>The server has the game up to this turn.</summary>
        public int SyncedTurn { get; private set; }

        /// <summary>The game as the server has it: to begin with, or to drop moves that it refuses.</summary>
        public static async Task<OfflineGame> FetchAsync(Client client, string id, CancellationToken cancel = default)
        {
            string record = await client.RecordAsync(id, cancel);
            return new OfflineGame(id, record, Moves(record).Count);
        }

        public static OfflineGame FromSave(string save) => new OfflineGame(
            Json.Text(save, "id"),
            Json.Field(save, "record"),
            Json.Count(save, "synced_turn") ?? throw Input.Invalid("synced_turn", "is required in a save"));

        /// <summary>Store it after each move. It has no token.</summary>
        public string Save() =>
            "{\"id\":\"" + Id + "\",\"synced_turn\":" + Json.Write(SyncedTurn) + ",\"record\":" + Game.Record() + "}";

        /// <summary>
        /// Sends what the server lacks, and takes in its grants. True if <see cref="Game"/> was replaced, and needs
        /// drawing again. If it throws, no move is lost.
        /// </summary>
        public async Task<bool> SyncAsync(Client client, CancellationToken cancel = default)
        {
            if (syncing) throw new InvalidOperationException("this game is being synced; wait for that to end");
            syncing = true;
            try
            {
                Game before = Game;
                for (int batches = 0; batches < MaxBatches; batches++)
                {
                    if (await SendBatchAsync(client, cancel)) break;
                }
                return Game != before;
            }
            finally
            {
                syncing = false;
            }
        }

        public void Dispose() => Game.Dispose();

        static List<string> Moves(string json) => Json.Array(Json.Field(json, "moves")) ?? new List<string>();

        static bool HasEnded(string game) => Json.Field(game, "end_reason") != null;

        // True once the server has it all.
        async Task<bool> SendBatchAsync(Client client, CancellationToken cancel)
        {
            string batch = Game.Batch(SyncedTurn);
            int sent = SyncedTurn + Moves(batch).Count;
            string served = sent == SyncedTurn && Json.Field(batch, "finish") == null
                ? await client.GameAsync(Id, cancel)
                : Json.Field(await client.SendMovesAsync(Id, batch, cancel), "game");

            string local = Game.ToJson();
            bool sentAll = Json.Count(local, "turn") == sent;
            bool agrees = Json.Count(served, "turn") == sent
                && (!sentAll || Json.Text(served, "digest") == Json.Text(local, "digest"))
                && (!HasEnded(served) || HasEnded(local));
            if (agrees) SyncedTurn = sent;
            else Adopt(await client.RecordAsync(Id, cancel), sent);

            local = Game.ToJson();
            return Json.Count(local, "turn") == SyncedTurn && HasEnded(local) == HasEnded(served);
        }

        // Takes the server's game, and plays on it the moves after those that were sent.
        void Adopt(string record, int sent)
        {
            Game adopted = Game.FromRecord(record);
            try
            {
                List<string> unsent = Moves(Game.Record());
                bool givenUp = Json.Field(Game.Batch(unsent.Count), "finish") != null;
                unsent.RemoveRange(0, sent);
                foreach (string move in unsent) adopted.Play(move);
                if (givenUp) adopted.Finish();
            }
            catch
            {
                adopted.Dispose();
                throw;
            }
            Game.Dispose();
            Game = adopted;
            SyncedTurn = Moves(record).Count;
        }
    }
}
