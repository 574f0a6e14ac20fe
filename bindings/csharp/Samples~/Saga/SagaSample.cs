// Plays a saga's first level on cubes: each press of Space plays a hint. Put it on an object in an empty scene, and
// paste the answer to POST /passes into its `pass`.

#if UNITY_2021_2_OR_NEWER
using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;
using Match3Engine;
using UnityEngine;

public sealed class SagaSample : MonoBehaviour
{
    [Serializable] public class Place { public int row, col; }
    [Serializable] public class Swap { public Place from, to; }
    [Serializable] public class Hints { public Swap[] swaps; }

    public string server = "http://127.0.0.1:8080";
    [TextArea] public string pass;

    readonly Dictionary<int, GameObject> drawn = new Dictionary<int, GameObject>();
    Client client;
    Saga saga;
    Session session;
    bool busy = true;

    async void Start()
    {
        client = new Client(server);
        saga = new Saga(new FileStore(Application.persistentDataPath + "/match3"));
        if (saga.GamesLeft == 0 || saga.Levels.Count == 0) await saga.AddPassAsync(client, pass);
        session = saga.Resume();
        if (session == null || FirstHint() == null) session = saga.Start(saga.Levels[0]);
        foreach (Thing thing in session.Scene.Things) Draw(thing);
        busy = false;
    }

    async void Update()
    {
        if (busy || !Input.GetKeyDown(KeyCode.Space) || FirstHint() == null) return;
        busy = true;
        Playing move = session.Play(JsonUtility.ToJson(FirstHint()));
        await Animate(move.Now);
        await Animate((await move.Later).Timeline);
        try { await saga.SyncAsync(client); }
        catch (ApiException error) { Debug.Log("The move is kept, and goes with the next sync: " + error.Code); }
        if (saga.HasDropped) Debug.Log("These did not count: " + saga.Dropped);
        await Animate((await session.RefreshAsync()).Timeline);
        busy = false;
    }

    Swap FirstHint() => JsonUtility.FromJson<Hints>(session.Hints()).swaps.FirstOrDefault();

    async Task Animate(Timeline timeline)
    {
        float start = Time.time;
        foreach (TimelineEvent it in timeline.Events)
        {
            while (Time.time < start + it.Time / 1000f) await Task.Yield();
            switch (it.Type)
            {
                case "appear": case "hit": case "transform": Draw(it.Thing); break;
                case "move": Put(it.Id, it.To.Value, drawn[it.Id].transform.position.z); break;
                case "burst": case "collect": Destroy(drawn[it.Id]); drawn.Remove(it.Id); break;
            }
        }
    }

    void Draw(Thing thing)
    {
        if (!drawn.TryGetValue(thing.Id, out GameObject cube)) drawn[thing.Id] = cube = GameObject.CreatePrimitive(PrimitiveType.Cube);
        Put(thing.Id, thing.At, thing.Slot == "floor" ? 1 : 0);
        if (ColorUtility.TryParseHtmlString(thing.Color ?? "grey", out Color color)) cube.GetComponent<Renderer>().material.color = color;
    }

    void Put(int id, Cell cell, float depth) => drawn[id].transform.position = new Vector3(cell.Col, -cell.Row, depth);
}
#endif
