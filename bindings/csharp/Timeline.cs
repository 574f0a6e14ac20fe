// A board as things with ids, and a turn as timed events on them. docs/kit.md has the meaning of each field.

using System;
using System.Collections.Generic;
using System.Linq;
using Match3Engine.Internal;

namespace Match3Engine
{
    public readonly struct Cell
    {
        public readonly int Row, Col;

        public Cell(int row, int col)
        {
            Row = row;
            Col = col;
        }

        internal static Cell Read(string json) => new Cell(Json.Count(json, "row") ?? 0, Json.Count(json, "col") ?? 0);
    }

    /// <summary>A field that the JSON lacks is null, 0 or an empty list.</summary>
    public abstract class JsonView
    {
        readonly string json;
        readonly Dictionary<string, string> fields;

        internal JsonView(string json)
        {
            this.json = json;
            fields = Json.Object(json);
        }

        /// <summary>The JSON of any field, or null.</summary>
        public string this[string name] => fields.TryGetValue(name, out string value) ? value : null;

        public string ToJson() => json;

        internal string Text(string name) => Json.Text(this[name]);

        internal int? Number(string name) => Json.Count(this[name]);

        internal Cell? Place(string name) => this[name] == null ? (Cell?)null : Cell.Read(this[name]);

        internal IReadOnlyList<T> List<T>(string name, Func<string, T> read) => Json.Array(this[name] ?? "[]").Select(read).ToList();
    }

    public sealed class Thing : JsonView
    {
        internal Thing(string json) : base(json) { }

        public int Id => Number("id") ?? 0;
        public Cell At => Place("at") ?? default;
        public string Slot => Text("slot");
        public string Name => Text("name");
        public string Color => Text("color");
        public string Special => Text("special");
        public int Layers => Number("layers") ?? 0;
        public int Rows => Number("rows") ?? 1;
        public int Cols => Number("cols") ?? 1;
        public int? Countdown => Number("countdown");
        public IReadOnlyList<string> Colors => List("colors", Json.Text);
        public int TimesHit => Number("times_hit") ?? 0;
    }

    /// <summary>Each list is read anew when it is asked for. Unity has a <c>Scene</c> of its own.</summary>
    public sealed class BoardScene : JsonView
    {
        internal BoardScene(string json) : base(json) { }

        public static BoardScene Of(Position position) => new BoardScene(position.Text(Native.match3_scene));

        public int Rows => Number("rows") ?? 0;
        public int Cols => Number("cols") ?? 0;
        public IReadOnlyList<Thing> Things => List("things", thing => new Thing(thing));
        public IReadOnlyList<(Cell At, string Direction)> Cells =>
            List("cells", cell => (Cell.Read(Json.Field(cell, "at")), Json.Text(cell, "direction")));
        public IReadOnlyList<Cell> Spawners => List("spawners", Cell.Read);
        public IReadOnlyList<Cell> Exits => List("exits", Cell.Read);
        public IReadOnlyList<(Cell From, Cell To)> Portals => List("portals", Link);
        public IReadOnlyList<(Cell From, Cell To)> Walls => List("walls", Link);
        public IReadOnlyList<IReadOnlyList<Cell>> Conveyors =>
            List<IReadOnlyList<Cell>>("conveyors", belt => Json.Array(Json.Field(belt, "cells")).Select(Cell.Read).ToList());

        static (Cell, Cell) Link(string json) => (Cell.Read(Json.Field(json, "from")), Cell.Read(Json.Field(json, "to")));
    }

    /// <summary>Times are in milliseconds from the timeline's start.</summary>
    public sealed class TimelineEvent : JsonView
    {
        internal TimelineEvent(string json) : base(json) { }

        public string Type => Text("type");
        public int Time => Number("time") ?? 0;
        public int Duration => Number("duration") ?? 0;
        public int Id => Number("id") ?? 0;
        public Thing Thing => this["thing"] == null ? null : new Thing(this["thing"]);
        public Cell? From => Place("from");
        public Cell? To => Place("to");
        public Cell? At => Place("at");
        public string How => Text("how");
        public string Cause => Text("cause");
        public string Kind => Text("kind");
        public int Blast => Number("blast") ?? 0;
        public int By => Number("by") ?? 0;
        public IReadOnlyList<Cell> Cells => List("cells", Cell.Read);
        public IReadOnlyList<Cell> Targets => List("targets", Cell.Read);
        public int Step => Number("step") ?? 0;
        public long Points => long.TryParse(this["points"], out long points) ? points : 0;
    }

    public sealed class Timeline : JsonView
    {
        /// <param name="request">As for <c>match3_timeline</c>.</param>
        internal Timeline(string request) : base(Ask(new Input("request", request))) { }

        /// <summary>A turn's events. Keep its <see cref="Scene"/> for the next. A <c>Session</c> does this for you.</summary>
        public static Timeline Of(BoardScene scene, string turn) => new Timeline(Json.Of("scene", scene.ToJson(), "turns", "[" + turn + "]"));

        /// <summary>In order of time. The list is read anew when it is asked for.</summary>
        public IReadOnlyList<TimelineEvent> Events => List("events", each => new TimelineEvent(each));

        public int Duration => Number("duration") ?? 0;

        /// <summary>The board after its events.</summary>
        public BoardScene Scene => new BoardScene(this["scene"]);

        static string Ask(Input request) => Handle.TakeText(Native.match3_timeline(request.Bytes, request.Length));
    }
}
