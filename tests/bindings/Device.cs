// A device for js/stories.test.js. Each line is a device's folder, a verb and its JSON, and is answered by a line of JSON.

using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Threading.Tasks;
using Match3Engine;
using Match3Engine.Internal;

sealed class Device
{
    static readonly ITransport transport = new HttpTransport();

    FileStore store;
    Client client;
    Saga saga;
    OfflineGame game;
    Session session;

    string Begin(Session next)
    {
        session = next;
        return next == null ? null : Json.Of("things", Write(next.Scene.Things, Write));
    }

    // These go through the typed properties, so that the stories hold those to the game too.

    static string Write<T>(IEnumerable<T> all, Func<T, string> write) => "[" + string.Join(",", all.Select(write)) + "]";

    static string Write(Cell? cell) => cell == null ? null : Json.Of("row", Json.Write(cell.Value.Row), "col", Json.Write(cell.Value.Col));

    static string Write(Thing it) => it == null ? null : Json.Of(
        "id", Json.Write(it.Id), "at", Write(it.At), "name", Json.Quote(it.Name), "color", Json.Quote(it.Color), "special", Json.Quote(it.Special));

    static string Write(Timeline timeline) => timeline == null ? null : Json.Of("events", Write(timeline.Events, it =>
        Json.Of("type", Json.Quote(it.Type), "id", Json.Write(it.Id), "thing", Write(it.Thing), "from", Write(it.From), "to", Write(it.To))));

    string Tell(Outcome outcome, Timeline now = null) =>
        Json.Of("now", Write(now), "later", Write(outcome.Timeline), "refusal", Json.Quote(outcome.Refusal), "state", session.State.Trim());

    async Task<string> Call(string folder, string verb, string json)
    {
        string id = Json.Text(json, "id");
        switch (verb)
        {
            case "open":
                store = new FileStore(folder);
                client = new Client(transport, Json.Text(json, "server"), Json.Text(json, "token")) { Attempts = 1 };
                game = null;
                saga = id == null ? new Saga(store) : null;
                if (saga != null) return Begin(saga.Resume());
                if (Json.Field(json, "online") != null) return Begin(await Session.OnlineAsync(client, id, Json.Field(json, "predict") != "false"));
                game = store.Read(id) != null ? OfflineGame.FromSave(store.Read(id)) : await OfflineGame.FetchAsync(client, id);
                return Begin(Session.Offline(game));
            case "pass": await saga.AddPassAsync(client, json); return null;
            case "levels": await saga.RefreshLevelsAsync(client); return null;
            case "start": return Begin(saga.Start(Json.Text(json, "name")));
            case "hints": return session.Hints();
            case "play":
                Playing playing = session.Play(json);
                return Tell(await playing.Later, playing.Now);
            case "finish": return Tell(await session.FinishAsync());
            case "refresh": return Tell(await session.RefreshAsync());
            case "sync": await (saga != null ? saga.SyncAsync(client) : game.SyncAsync(client)); return null;
            case "acknowledge":
                saga?.AcknowledgeDropped();
                game?.AcknowledgeDropped();
                return null;
            default:
                return saga == null
                    ? Json.Of("synced", game.Synced ? "true" : "false", "dropped", game.Dropped)
                    : Json.Of("synced", saga.Synced ? "true" : "false", "dropped", saga.Dropped, "games", saga.Games,
                        "allowance", saga.Allowance, "gamesLeft", Json.Write(saga.GamesLeft), "best", saga.Best("easy"));
        }
    }

    static void Main()
    {
        var devices = new Dictionary<string, Device>();
        var output = new StreamWriter(Console.OpenStandardOutput()) { AutoFlush = true };
        for (string line; (line = Console.ReadLine()) != null;)
        {
            string[] words = line.Split('\t');
            if (!devices.TryGetValue(words[0], out Device device)) devices[words[0]] = device = new Device();
            string answer;
            try { answer = Json.Of("result", device.Call(words[0], words[1], words[2]).GetAwaiter().GetResult()); }
            catch (ApiException error) { answer = Json.Of("code", Json.Quote(error.Code)); }
            catch (EngineException error) { answer = Json.Of("code", Json.Quote(error.Code)); }
            if (device.game != null) device.store.Write(device.game.Id, device.game.Save());
            output.WriteLine(answer);
        }
    }
}
