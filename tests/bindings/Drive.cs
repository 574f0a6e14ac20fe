// Calls Engine.cs for engines.py, as drive.c calls the C library.

using System;
using System.IO;
using System.Text;
using Match3Engine;

static class Drive
{
    static Level level;
    static Game game;
    static Snapshot snapshot;

    static string Keep<T>(ref T place, T result) where T : IDisposable
    {
        place?.Dispose();
        place = result;
        return "";
    }

    static string Call(string verb, string input)
    {
        switch (verb)
        {
            case "level": return Keep(ref level, Level.FromJson(input));
            case "level_of": return Keep(ref level, game.Level());
            case "deal": return Keep(ref game, Game.Deal(level, input));
            case "with_deal": return Keep(ref game, Game.Deal(level, input.Split('\n')[0], input.Split('\n')[1]));
            case "resume": return Keep(ref game, Game.FromRecord(input));
            case "snapshot": return Keep(ref snapshot, Snapshot.FromJson(level, input));
            case "level_json": return level.ToJson();
            case "level_hash": return level.Hash();
            case "play": return game.Play(input);
            case "finish": return game.Finish();
            case "game": return game.ToJson();
            case "record": return game.Record();
            case "hints": return game.Hints();
            case "preview": return game.Preview(input);
            case "snapshot_hints": return snapshot.Hints();
            case "snapshot_preview": return snapshot.Preview(input);
            case "verify": return Verifier.Verify(input);
            case "batch": return game.Batch(int.Parse(input));
            default: throw new ArgumentException(verb);
        }
    }

    static void Main()
    {
        var output = new StreamWriter(Console.OpenStandardOutput()) { AutoFlush = true };
        for (string line; (line = Console.ReadLine()) != null;)
        {
            string[] words = line.Split(' ');
            var input = new byte[words[1].Length / 2];
            for (int at = 0; at < input.Length; at++) input[at] = Convert.ToByte(words[1].Substring(2 * at, 2), 16);
            try
            {
                output.WriteLine("ok " + Call(words[0], Encoding.UTF8.GetString(input)));
            }
            catch (EngineException error)
            {
                output.WriteLine("error " + error.Code + " " + error.Field?.Split('\r', '\n')[0]);
            }
        }
    }
}
