// Plays through Client.cs and OfflineGame.cs: Play.exe SERVER PROXY KEY. The proxy is that of flaky.py.

using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Net.Http;
using System.Threading;
using System.Threading.Tasks;
using Match3Engine;
using Match3Engine.Internal;

static class Play
{
    const string Board = "\"rows\": 6, \"cols\": 6, \"colors\": 6";
    static string server, proxy, key;

    static void Same<T>(T actual, T expected)
    {
        if (!Equals(actual, expected)) throw new Exception($"expected {expected}, but got {actual}");
    }

    static async Task<T> Throws<T>(Func<Task> call) where T : Exception
    {
        try { await call(); } catch (T error) { return error; }
        throw new Exception("expected " + typeof(T));
    }

    static Task<T> Throws<T>(Func<object> call) where T : Exception => Throws<T>(() => (Task)Task.FromResult(call()));

    static Client Flaky(string credential) => new Client(proxy, credential) { Backoff = TimeSpan.FromMilliseconds(5) };

    static string FirstSwap(string hints) => Json.Array(Json.Field(hints, "swaps"))[0];

    static void PlayOn(OfflineGame offline, int moves)
    {
        for (int move = 0; move < moves; move++) offline.Game.Play(FirstSwap(offline.Game.Hints()));
    }

    static async Task Grant(string id, string grant)
    {
        using (var http = new HttpClient())
        {
            http.DefaultRequestHeaders.Add("Authorization", "Bearer " + key);
            (await http.PostAsync($"{server}/games/{id}/grants", new StringContent(grant))).EnsureSuccessStatusCode();
        }
    }

    static async Task IsSynced(Client client, OfflineGame offline, int turn)
    {
        string served = await client.GameAsync(offline.Id), local = offline.Game.ToJson();
        foreach (string field in new[] { "turn", "digest", "status", "board" }) Same(Json.Field(local, field), Json.Field(served, field));
        Same(offline.SyncedTurn, turn);
    }

    static async Task Misuse()
    {
        Level level = Level.FromJson("{\"shape\": [\"BYB.\", \"RRGR\"]}");
        Same((await Throws<EngineException>(() => Level.FromJson(null))).Field, "json");
        Same((await Throws<EngineException>(() => Game.Deal(null, "seed"))).Field, "level");
        Same((await Throws<EngineException>(() => Game.Deal(level, "\ud800"))).Field, "seed");
        Same((await Throws<EngineException>(() => Verifier.Verify(new string(' ', (16 << 20) + 1)))).Code, "too_large");
        Same((await Throws<EngineException>(() => OfflineGame.FromSave("{\"id\": "))).Code, "game_damaged");
        Game game = Game.Deal(level, "seed");
        level.Dispose();
        level.Dispose();
        await Throws<ObjectDisposedException>(() => level.Hash());
        Same((await Throws<EngineException>(() => game.Batch(-1))).Field, "expected_turn");
        Same((await Throws<EngineException>(() => game.Play(Move.Tap(0, 0)))).Code, "no_power_up");
        Same(Json.Count(Json.Field(game.Play(Move.Swap(1, 2, 1, 3)), "game"), "turn"), 1);
        Same(Json.Text("{\"a\": [\"}\"], \"b\": \"\\\"\\\\\\/\\u00e9\\n,\"}", "b"), "\"\\/é\n,");
    }

    static async Task Online(Client backend)
    {
        string rules = "{" + Board + ", \"boosters\": {\"hammer\": 1}";
        string game = await backend.CreateAsync(rules + ", \"reference\": \"online\"}"), id = Json.Text(game, "id");
        using (Client client = Flaky(Json.Text(game, "token")))
        using (Level level = Level.FromJson(rules + "}"))
        {
            for (int turn = 0; turn < 4; turn++)
            {
                string swap = FirstSwap(await client.HintsAsync(id)), predicted;
                using (Snapshot snapshot = Snapshot.FromJson(level, game)) predicted = snapshot.Preview(swap);
                string played = await client.PlayAsync(id, turn, swap);
                Same(Json.Field(predicted, "cleared"), Json.Field(Json.Array(Json.Field(played, "steps"))[0], "cleared"));
                game = Json.Field(played, "game");
                Same(Json.Count(game, "turn"), turn + 1);
            }
            await client.PlayAsync(id, 4, "{\"kind\": \"boost\", \"booster\": \"hammer\", \"at\": {\"row\": 0, \"col\": 0}}");
            Same((await Throws<ApiException>(() => client.PlayAsync(id, 5, Move.Tap(0, 0)))).Code, "no_power_up");
            Same((await Throws<ApiException>(() => client.PlayAsync(id, 0, Move.Swap(0, 0, 5, 5)))).Turn, 5);
            Same((await Throws<ApiException>(() => client.SendMovesAsync(id, "{\"expected_turn\": 5, \"moves\": [" + Move.Tap(0, 0) + "]}"))).Code, "not_offline");
            await Throws<ArgumentException>(() => client.PlayAsync(id, 5, "{\"kind\": \"grant\"}"));
            await Throws<ArgumentException>(() => client.GameAsync("../records"));
            await Throws<OperationCanceledException>(() => client.GameAsync(id, new CancellationToken(true)));

            Same(Json.Array(Json.Field(await client.TurnsAsync(id, 2), "turns")).Count, 3);
            Same(Json.Text(await client.FinishAsync(id, 5), "status"), "finished");
            Same(Json.Text(Verifier.Verify(await client.RecordAsync(id)), "result"), "valid");
        }
    }

    static async Task Offline(Client backend)
    {
        string created = await backend.CreateAsync("{" + Board + ", \"offline\": true, \"move_limit\": 900, \"reference\": \"offline\"}");
        string id = Json.Text(created, "id");
        using (Client client = Flaky(Json.Text(created, "token")))
        {
            OfflineGame offline = await OfflineGame.FetchAsync(client, id);
            PlayOn(offline, 5);
            client.Attempts = 1;
            Same((await Throws<ApiException>(() => offline.SyncAsync(client))).Code, "no_answer");
            client.Attempts = 6;

            // Those five have landed unbeknown, and the app is restarted.
            offline = OfflineGame.FromSave(offline.Save());
            PlayOn(offline, 3);
            Same(await offline.SyncAsync(client), false);
            await IsSynced(client, offline, 8);

            await Grant(id, "{\"grant_id\": \"while idle\", \"moves\": 1}");
            Same(await offline.SyncAsync(client), true);
            await IsSynced(client, offline, 9);

            PlayOn(offline, 1);
            string forged = offline.Game.Batch(9).Replace("\"score\":", "\"score\":1");
            ApiException refusal = await Throws<ApiException>(() => client.SendMovesAsync(id, forged));
            Same((refusal.Status, refusal.Code, refusal.Index), (422, "false_claim", (int?)0));

            // More than one batch holds, so the moves after the first are played again behind the grant.
            PlayOn(offline, 499);
            offline.Game.Finish();
            await Grant(id, "{\"grant_id\": \"while away\", \"moves\": 5}");
            Same(await offline.SyncAsync(client), true);
            await IsSynced(client, offline, 510);
            Same(Json.Text(offline.Game.ToJson(), "status"), "finished");
            Same(await offline.SyncAsync(client), false);
        }
    }

    static async Task Unanswered()
    {
        using (var client = new Client(proxy + "/silent") { Attempts = 2, Timeout = TimeSpan.FromMilliseconds(200) })
        {
            ApiException error = await Throws<ApiException>(() => client.CreateAsync("{}"));
            Same((error.Status, error.Code), (0, "no_answer"));
        }
        using (var client = new Client(proxy + "/closed"))
        {
            Same((await Throws<ApiException>(() => client.CreateAsync("{}"))).Code, "rate_limited");
        }
    }

    /// <summary>Stands in for Unity's main thread, and for a transport that works only there and loses its first answer.</summary>
    sealed class MainThread : SynchronizationContext, ITransport
    {
        readonly BlockingCollection<Action> posted = new BlockingCollection<Action>();
        readonly Thread thread = Thread.CurrentThread;
        int calls;

        public override void Post(SendOrPostCallback work, object state) => posted.Add(() => work(state));

        public Task<TransportAnswer> SendAsync(Uri url, string body, IReadOnlyDictionary<string, string> headers, CancellationToken cancel)
        {
            Same(Thread.CurrentThread, thread);
            return Task.FromResult(new TransportAnswer { Status = ++calls == 1 ? 0 : 200, Body = "{\"calls\":" + calls + "}" });
        }

        public void Retries()
        {
            SetSynchronizationContext(this);
            Task<string> answer = new Client(this, "http://127.0.0.1") { Backoff = TimeSpan.FromMilliseconds(20) }.CreateAsync("{}");
            while (!answer.IsCompleted) if (posted.TryTake(out Action work, 10)) work();
            SetSynchronizationContext(null);
            Same(Json.Count(answer.Result, "calls"), 2);
        }
    }

    static void Main(string[] arguments)
    {
        server = arguments[0];
        proxy = arguments[1];
        key = arguments[2];
        using (Client backend = Flaky(key))
        {
            Misuse().Wait();
            Online(backend).Wait();
            Offline(backend).Wait();
            Unanswered().Wait();
            new MainThread().Retries();
        }
    }
}
