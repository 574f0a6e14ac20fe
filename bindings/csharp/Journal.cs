// One saved text, and the requests that sync it. The engine makes every decision; this file only sends.

using System;
using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;

namespace Match3Engine.Internal
{
    sealed class Journal
    {
        readonly Func<byte[], UIntPtr, byte[], UIntPtr, IntPtr> decide;
        readonly Action<string> keep;
        bool syncing;

        /// <param name="keep">Is given each new text. If it throws, the operation has changed nothing.</param>
        public Journal(Func<byte[], UIntPtr, byte[], UIntPtr, IntPtr> decide, string text, Action<string> keep = null)
        {
            this.decide = decide;
            this.keep = keep;
            Text = text;
        }

        public string Text { get; private set; }

        /// <summary>What the engine last said of the text.</summary>
        public Dictionary<string, string> View { get; private set; }

        /// <param name="fields">Names, each followed by its JSON.</param>
        public Dictionary<string, string> Run(string operation, params string[] fields)
        {
            string now = DateTime.UtcNow.ToString("o");
            var request = new Input("request", Json.Of(new List<string>(fields) { "op", Json.Quote(operation), "now", Json.Quote(now) }.ToArray()));
            Input save = Text == null ? default : new Input("save", Text);
            string[] parts = Handle.TakeText(decide(request.Bytes, request.Length, save.Bytes, save.Length)).Split(new[] { '\n' }, 2);
            if (parts[1] != Text) keep?.Invoke(parts[1]);
            Text = parts[1];
            Dictionary<string, string> told = Json.Object(parts[0]);
            View = Json.Object(told["view"]);
            return told;
        }

        public static string Answer(int status, string body) => Json.Of("status", Json.Write(status), "body", Json.Quote(body));

        /// <param name="step">Runs the operation <c>sync</c> with a cursor and an answer, which at first are null.</param>
        public async Task SyncAsync(Client client, Func<string, string, Dictionary<string, string>> step, CancellationToken cancel)
        {
            if (syncing) throw new InvalidOperationException("a sync is under way; wait for that to end");
            syncing = true;
            try
            {
                // The engine limits how many requests it asks for.
                Dictionary<string, string> told = step(null, null);
                while (told.TryGetValue("request", out string request))
                {
                    told = step(told["cursor"], await AnswerAsync(client, request, cancel));
                }
                if (told.TryGetValue("failure", out string failure)) throw new ApiException(Json.Count(failure, "status") ?? 0, failure);
            }
            finally
            {
                syncing = false;
            }
        }

        static async Task<string> AnswerAsync(Client client, string request, CancellationToken cancel)
        {
            try
            {
                string body = await client.SendAsync(Json.Text(request, "path"), Json.Text(request, "body"), cancel, token: Json.Text(request, "token"));
                return Answer(200, body);
            }
            catch (ApiException error)
            {
                return Answer(error.Status, error.Problem);
            }
        }
    }
}
