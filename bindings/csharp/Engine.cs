// The match3 engine for Unity and .NET Standard 2.1, over the C library. It needs no other file.
// Levels, moves, turns and games are the server's JSON. Nothing here uses reflection or callbacks, for IL2CPP.

using System;
using System.Runtime.InteropServices;
using System.Text;
using Match3Engine.Internal;

namespace Match3Engine
{
    /// <summary>Input that cannot be used, or a move that is refused. Nothing was changed.</summary>
    public sealed class EngineException : Exception
    {
        internal EngineException(string code, string detail, string field) : base(detail)
        {
            Code = code;
            Field = field;
        }

        /// <summary>The server's stable code, such as <c>no_match</c>.</summary>
        public string Code { get; }

        /// <summary>The JSON field or the argument at fault, or null.</summary>
        public string Field { get; }
    }

    /// <summary>Writes the common moves. Any other is JSON as a record has it.</summary>
    public static class Move
    {
        public static string Swap(int fromRow, int fromCol, int toRow, int toCol) =>
            "{\"from\":" + Cell(fromRow, fromCol) + ",\"to\":" + Cell(toRow, toCol) + "}";

        /// <summary>Uses a <c>hammer</c>, a <c>row</c> or a <c>column</c>.</summary>
        public static string Boost(string booster, int row, int col) =>
            "{\"kind\":\"boost\",\"booster\":\"" + booster + "\",\"at\":" + Cell(row, col) + "}";

        public static string Tap(int row, int col) => "{\"kind\":\"tap\",\"at\":" + Cell(row, col) + "}";

        static string Cell(int row, int col) => "{" + FormattableString.Invariant($"\"row\":{row},\"col\":{col}") + "}";
    }

    /// <summary>A level that is known to work. What is made from it outlives it.</summary>
    public sealed class Level : IDisposable
    {
        internal readonly Handle Handle;

        internal Level(IntPtr result) { Handle = Handle.Take(result); }

        /// <summary>Reads what <c>POST /games</c> takes, without <c>seed</c>, <c>reference</c> or <c>offline</c>.</summary>
        public static Level FromJson(string json)
        {
            var input = new Input("json", json);
            return new Level(Native.match3_level_from_json(input.Bytes, input.Length));
        }

        /// <summary>The text to save: the canonical form, with any <c>meta</c>, and always with <c>rules</c>.</summary>
        public string ToJson() => Handle.TakeText(Native.match3_level_to_json(Handle));

        /// <summary>The <c>level_hash</c>, in hex.</summary>
        public string Hash() => Handle.TakeText(Native.match3_level_hash(Handle));

        public void Dispose() => Handle.Dispose();
    }

    /// <summary>What a game and a snapshot share. Calls from several threads take turns.</summary>
    public abstract class Position : IDisposable
    {
        internal readonly Handle Handle;

        internal Position(IntPtr result) { Handle = Handle.Take(result); }

        /// <summary>The level that it was dealt from, for the caller to dispose of.</summary>
        public Level Level()
        {
            lock (Handle) return new Level(Native.match3_level_of(Handle));
        }

        /// <summary>The legal <c>swaps</c> and <c>taps</c>, as the server sends them.</summary>
        public string Hints() => Text(Native.match3_hints);

        /// <summary>The move's first step up to its refills. It plays nothing, and throws if the move is illegal.</summary>
        public string Preview(string move)
        {
            var input = new Input("move", move);
            return Text(position => Native.match3_preview(position, input.Bytes, input.Length));
        }

        public void Dispose() => Handle.Dispose();

        internal string Text(Func<Handle, IntPtr> call)
        {
            lock (Handle) return Handle.TakeText(call(Handle));
        }
    }

    /// <summary>A game as a server showed it. It needs no seed.</summary>
    public sealed class Snapshot : Position
    {
        Snapshot(IntPtr result) : base(result) { }

        public static Snapshot FromJson(Level level, string game)
        {
            var input = new Input("game", game);
            return new Snapshot(Native.match3_snapshot_from_json(Input.Of(level), input.Bytes, input.Length));
        }
    }

    /// <summary>A game played on this device, by the server's rules. It keeps its own record.</summary>
    public sealed class Game : Position
    {
        Game(IntPtr result) : base(result) { }

        /// <summary>The seed has 1 to 128 characters. With a <c>deal</c>, the first board comes from that text.</summary>
        public static Game Deal(Level level, string seed, string deal = null)
        {
            var input = new Input("seed", seed);
            if (deal == null) return new Game(Native.match3_game_new(Input.Of(level), input.Bytes, input.Length));
            var first = new Input("deal", deal);
            return new Game(Native.match3_game_with_deal(Input.Of(level), input.Bytes, input.Length, first.Bytes, first.Length));
        }

        /// <summary>Resumes a save or a served record, and checks its claims.</summary>
        public static Game FromRecord(string record)
        {
            var input = new Input("record", record);
            return new Game(Native.match3_game_from_record(input.Bytes, input.Length));
        }

        /// <summary>Plays a move of any kind. Gives the turn as the server sends it, with <c>game</c>.</summary>
        public string Play(string move)
        {
            var input = new Input("move", move);
            return Text(game => Native.match3_game_play(game, input.Bytes, input.Length));
        }

        /// <summary>Gives the game up, unless it has ended. Gives its JSON.</summary>
        public string Finish() => Text(Native.match3_game_finish);

        /// <summary>The game as the server sends it, without its id, times and labels.</summary>
        public string ToJson() => Text(Native.match3_game_to_json);

        /// <summary>Its record, with its seed and a claim on each move. This is its save.</summary>
        public string Record() => Text(Native.match3_game_record);

        /// <summary>The body for <c>POST /games/{id}/moves</c>: as many of the moves after that turn as fit.</summary>
        public string Batch(int expectedTurn)
        {
            if (expectedTurn < 0) throw Input.Invalid("expected_turn", "must not be negative");
            return Text(game => Native.match3_game_batch(game, (uint)expectedTurn));
        }
    }

    public static class Verifier
    {
        /// <summary>The record's verdict, as <c>POST /replays</c> sends it. See its <c>result</c>.</summary>
        public static string Verify(string record)
        {
            var input = new Input("record", record);
            return Handle.TakeText(Native.match3_verify(input.Bytes, input.Length));
        }
    }
}

// Unity and Godot have types of these names, which would clash with them in a project that has both in one assembly.
namespace Match3Engine.Internal
{
    /// <summary>A string as UTF-8. The default marshalling would use the system's code page on Windows.</summary>
    struct Input
    {
        static readonly Encoding Strict = new UTF8Encoding(false, true);

        public readonly byte[] Bytes;
        public readonly UIntPtr Length;

        public Input(string name, string text)
        {
            if (text == null) throw Invalid(name, "is null");
            try
            {
                // One byte more, since an empty array may be passed as a null pointer.
                Bytes = new byte[Strict.GetByteCount(text) + 1];
                Length = (UIntPtr)Strict.GetBytes(text, 0, text.Length, Bytes, 0);
            }
            catch (EncoderFallbackException)
            {
                throw Invalid(name, "has half of a surrogate pair");
            }
        }

        public static Handle Of(Level level) => (level ?? throw Invalid("level", "is null")).Handle;

        public static EngineException Invalid(string name, string detail) =>
            new EngineException("invalid_request", name + ": " + detail, name);
    }

    /// <summary>Freed once, and never during a call. Using it afterwards throws <c>ObjectDisposedException</c>.</summary>
    sealed class Handle : SafeHandle
    {
        Handle(IntPtr owned) : base(IntPtr.Zero, true) { SetHandle(owned); }

        public override bool IsInvalid => handle == IntPtr.Zero;

        public static Handle Take(IntPtr result)
        {
            IntPtr code = Native.match3_error_code(result);
            if (code == IntPtr.Zero) return new Handle(result);
            using (new Handle(result))
            {
                throw new EngineException(
                    Marshal.PtrToStringUTF8(code),
                    Marshal.PtrToStringUTF8(Native.match3_error_detail(result)),
                    Marshal.PtrToStringUTF8(Native.match3_error_field(result)));
            }
        }

        public static string TakeText(IntPtr result)
        {
            using (Take(result))
            {
                return Marshal.PtrToStringUTF8(Native.match3_text(result), (int)Native.match3_text_length(result));
            }
        }

        protected override bool ReleaseHandle()
        {
            Native.match3_free(handle);
            return true;
        }
    }

    /// <summary>The functions of match3.h.</summary>
    static class Native
    {
#if (UNITY_IOS || UNITY_TVOS || UNITY_VISIONOS) && !UNITY_EDITOR
        const string Library = "__Internal";
#else
        const string Library = "match3_engine";
#endif
        const CallingConvention C = CallingConvention.Cdecl;

        [DllImport(Library, CallingConvention = C)]
        public static extern void match3_free(IntPtr handle);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr match3_text(IntPtr handle);
        [DllImport(Library, CallingConvention = C)]
        public static extern UIntPtr match3_text_length(IntPtr handle);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr match3_error_code(IntPtr handle);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr match3_error_detail(IntPtr handle);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr match3_error_field(IntPtr handle);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr match3_level_from_json(byte[] json, UIntPtr length);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr match3_level_to_json(Handle level);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr match3_level_hash(Handle level);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr match3_level_of(Handle position);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr match3_game_new(Handle level, byte[] seed, UIntPtr length);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr match3_game_with_deal(Handle level, byte[] seed, UIntPtr seedLength, byte[] deal, UIntPtr dealLength);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr match3_game_from_record(byte[] record, UIntPtr length);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr match3_game_play(Handle game, byte[] move, UIntPtr length);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr match3_game_finish(Handle game);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr match3_game_to_json(Handle game);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr match3_game_record(Handle game);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr match3_game_batch(Handle game, uint expectedTurn);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr match3_snapshot_from_json(Handle level, byte[] game, UIntPtr length);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr match3_hints(Handle position);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr match3_preview(Handle position, byte[] move, UIntPtr length);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr match3_verify(byte[] record, UIntPtr length);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr match3_scene(Handle position);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr match3_timeline(byte[] request, UIntPtr length);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr match3_offline_game(byte[] request, UIntPtr length, byte[] save, UIntPtr saveLength);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr match3_saga(byte[] request, UIntPtr length, byte[] save, UIntPtr saveLength);
    }
}
