// A client for the match3 server, for Unity and .NET Standard 2.1. It needs Json.cs, and not the C library.

using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Net;
using System.Net.Http;
using System.Net.Http.Headers;
using System.Text;
using System.Threading;
using System.Threading.Tasks;

namespace Match3Engine
{
    /// <summary>A refusal, or the last of the attempts that failed.</summary>
    public sealed class ApiException : Exception
    {
        internal ApiException(int status, string problem, Exception cause = null)
            : base(Json.Text(problem, "detail") ?? (status == 0 ? "the server did not answer" : "the answer was HTTP " + status), cause)
        {
            Status = status;
            Code = Json.Text(problem, "code") ?? "no_answer";
            Field = Json.Text(problem, "field");
            Turn = Json.Count(problem, "turn");
            Index = Json.Count(problem, "index");
        }

        /// <summary>The HTTP status, or 0 if there was no answer.</summary>
        public int Status { get; }

        /// <summary>The server's stable code. After <c>no_answer</c>, the request may have been played.</summary>
        public string Code { get; }

        /// <summary>The JSON field at fault, or null.</summary>
        public string Field { get; }

        /// <summary>With <c>stale_turn</c>: the game's turn.</summary>
        public int? Turn { get; }

        /// <summary>The move of a batch that was refused, from 0.</summary>
        public int? Index { get; }

        internal TimeSpan RetryAfter;
    }

    /// <summary>Each call gives the answer's JSON. Every request is safe to repeat, so every one is retried.</summary>
    public sealed class Client : IDisposable
    {
        const int MaxAnswerBytes = 16 * 1024 * 1024;
        static readonly int[] RetriedStatuses = { 0, 408, 429, 502, 503, 504 };

        readonly HttpClient http;
        readonly Random jitter = new Random(Guid.NewGuid().GetHashCode());

        /// <param name="server">The server's absolute URL, with any path prefix.</param>
        /// <param name="credential">A game's token, or on a backend an API key.</param>
        /// <param name="handler">Another transport. It stays the caller's, so clients may share it.</param>
        public Client(string server, string credential = null, HttpMessageHandler handler = null)
        {
            if (server == null) throw new ArgumentNullException(nameof(server));
            var address = new Uri(server.TrimEnd('/') + "/");
            http = handler != null
                ? new HttpClient(handler, false)
                : new HttpClient(new HttpClientHandler { AutomaticDecompression = DecompressionMethods.GZip });
            http.BaseAddress = address;
            http.Timeout = System.Threading.Timeout.InfiniteTimeSpan;
            http.MaxResponseContentBufferSize = MaxAnswerBytes;
            http.DefaultRequestHeaders.ExpectContinue = false;
            if (credential != null) http.DefaultRequestHeaders.Authorization = new AuthenticationHeaderValue("Bearer", credential);
        }

        /// <summary>How often a request is sent before its error is thrown.</summary>
        public int Attempts { get; set; } = 6;

        /// <summary>The limit for each attempt.</summary>
        public TimeSpan Timeout { get; set; } = TimeSpan.FromSeconds(8);

        /// <summary>The longest first wait, on top of any <c>Retry-After</c>. It doubles with each attempt.</summary>
        public TimeSpan Backoff { get; set; } = TimeSpan.FromMilliseconds(300);

        /// <summary>The longest wait. An error with a longer <c>Retry-After</c> is thrown at once.</summary>
        public TimeSpan MaxWait { get; set; } = TimeSpan.FromSeconds(30);

        /// <summary>Creates a game from a level. The default key is a random one.</summary>
        public Task<string> CreateAsync(string level, string idempotencyKey = null, CancellationToken cancel = default) =>
            SendAsync("games", Given(level, nameof(level)), cancel, idempotencyKey ?? Guid.NewGuid().ToString("N"));

        public Task<string> GameAsync(string id, CancellationToken cancel = default) => SendAsync(Route(id, ""), null, cancel);

        public Task<string> HintsAsync(string id, CancellationToken cancel = default) => SendAsync(Route(id, "/hints"), null, cancel);

        public Task<string> RecordAsync(string id, CancellationToken cancel = default) => SendAsync(Route(id, "/record"), null, cancel);

        /// <summary>A page of the turns after that one. Ask again while it <c>has_more</c>.</summary>
        public Task<string> TurnsAsync(string id, int after, CancellationToken cancel = default) =>
            SendAsync(Route(id, "/turns?after=" + Json.Write(after)), null, cancel);

        /// <summary>Plays a swap, a tap or a boost, written as for <c>Game.Play</c>. Gives the turn.</summary>
        public Task<string> PlayAsync(string id, int expectedTurn, string move, CancellationToken cancel = default)
        {
            Dictionary<string, string> fields = Json.Object(move) ?? throw new ArgumentException("must be a JSON object", nameof(move));
            string kind = Json.Text(move, "kind");
            if (string.IsNullOrEmpty(kind)) kind = "swap";
            if (kind != "swap" && kind != "tap" && kind != "boost") throw new ArgumentException("must be a swap, a tap or a boost", nameof(move));
            fields.Remove("kind");
            fields["expected_turn"] = Json.Write(expectedTurn);
            string body = "{" + string.Join(",", fields.Select(field => "\"" + field.Key + "\":" + field.Value)) + "}";
            return SendAsync(Route(id, "/" + kind), body, cancel);
        }

        /// <summary>Sends a <c>Game.Batch</c> to an offline game. Gives <c>{"game"}</c>.</summary>
        public Task<string> SendMovesAsync(string id, string batch, CancellationToken cancel = default) =>
            SendAsync(Route(id, "/moves"), Given(batch, nameof(batch)), cancel);

        /// <summary>Gives the game up. Gives the ended game.</summary>
        public Task<string> FinishAsync(string id, int expectedTurn, CancellationToken cancel = default) =>
            SendAsync(Route(id, "/finish"), "{\"expected_turn\":" + Json.Write(expectedTurn) + "}", cancel);

        public void Dispose() => http.Dispose();

        static string Given(string text, string name) => text ?? throw new ArgumentNullException(name);

        static string Route(string id, string rest) =>
            Guid.TryParse(id, out Guid game) ? "games/" + game + rest : throw new ArgumentException("must be a game's id", nameof(id));

        async Task<string> SendAsync(string route, string body, CancellationToken cancel, string idempotencyKey = null)
        {
            for (int attempt = 1; ; attempt++)
            {
                TimeSpan retryAfter;
                try
                {
                    return await AttemptAsync(route, body, idempotencyKey, cancel).ConfigureAwait(false);
                }
                catch (ApiException error) when (RetriedStatuses.Contains(error.Status) && attempt < Attempts && error.RetryAfter <= MaxWait)
                {
                    retryAfter = error.RetryAfter;
                }
                // Jitter keeps clients that failed together from returning together.
                double share;
                lock (jitter) share = 0.5 + jitter.NextDouble() / 2;
                double wait = retryAfter.TotalMilliseconds + Backoff.TotalMilliseconds * Math.Pow(2, Math.Min(attempt - 1, 30)) * share;
                await Task.Delay(TimeSpan.FromMilliseconds(Math.Min(wait, MaxWait.TotalMilliseconds)), cancel).ConfigureAwait(false);
            }
        }

        async Task<string> AttemptAsync(string route, string body, string idempotencyKey, CancellationToken cancel)
        {
            using (var request = new HttpRequestMessage(body == null ? HttpMethod.Get : HttpMethod.Post, route))
            using (var deadline = CancellationTokenSource.CreateLinkedTokenSource(cancel))
            {
                if (body != null) request.Content = new StringContent(body, Encoding.UTF8, "application/json");
                if (idempotencyKey != null) request.Headers.Add("Idempotency-Key", idempotencyKey);
                deadline.CancelAfter(Timeout);
                try
                {
                    using (HttpResponseMessage response = await http.SendAsync(request, deadline.Token).ConfigureAwait(false))
                    {
                        string answer = Encoding.UTF8.GetString(await response.Content.ReadAsByteArrayAsync().ConfigureAwait(false));
                        // A success that cannot be read, such as a hotel's login page, is a lost answer.
                        if (response.IsSuccessStatusCode) return Json.Object(answer) != null ? answer : throw new ApiException(0, null);
                        throw new ApiException((int)response.StatusCode, answer) { RetryAfter = response.Headers.RetryAfter?.Delta ?? TimeSpan.Zero };
                    }
                }
                catch (Exception error) when (IsLoss(error) || deadline.IsCancellationRequested && !(error is ApiException))
                {
                    cancel.ThrowIfCancellationRequested();
                    throw new ApiException(0, null, error);
                }
            }
        }

        // Mono lets through what .NET wraps in an HttpRequestException.
        static bool IsLoss(Exception error) =>
            error is HttpRequestException || error is WebException || error is IOException || error is InvalidDataException;
    }
}
