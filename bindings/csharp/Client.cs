// A client for the match3 server, for Unity and .NET Standard 2.1. It needs Json.cs, and not the C library.

using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Net;
using System.Net.Http;
using System.Text;
using System.Threading;
using System.Threading.Tasks;
using Match3Engine.Internal;

namespace Match3Engine
{
    /// <summary>A refusal, or the last of the attempts that failed.</summary>
    public sealed class ApiException : Exception
    {
        internal ApiException(int status, string problem, Exception cause = null)
            : base(Json.Text(problem, "detail") ?? (status == 0 ? "the server did not answer" : "the answer was HTTP " + status), cause)
        {
            Status = status;
            Problem = problem;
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

        internal readonly string Problem;
        internal TimeSpan RetryAfter;
    }

    /// <summary>An answer of any status.</summary>
    public struct TransportAnswer
    {
        public int Status;
        public string Body;
        public TimeSpan RetryAfter;
    }

    /// <summary>Makes one HTTP request. Write your own to go through <c>UnityWebRequest</c> or a platform's stack.</summary>
    public interface ITransport
    {
        /// <summary>
        /// A request with a body is a POST of JSON, and any other a GET. With no answer, give status 0 or throw an
        /// <c>IOException</c>. It is called in the caller's synchronization context, such as Unity's main thread.
        /// </summary>
        Task<TransportAnswer> SendAsync(Uri url, string body, IReadOnlyDictionary<string, string> headers, CancellationToken cancel);
    }

    /// <summary>The default transport, on <c>HttpClient</c>.</summary>
    public sealed class HttpTransport : ITransport, IDisposable
    {
        const int MaxAnswerBytes = 16 * 1024 * 1024;

        readonly HttpClient http;

        /// <param name="handler">It stays the caller's, so transports may share it.</param>
        public HttpTransport(HttpMessageHandler handler = null)
        {
            http = handler != null
                ? new HttpClient(handler, false)
                : new HttpClient(new HttpClientHandler { AutomaticDecompression = DecompressionMethods.GZip });
            http.Timeout = Timeout.InfiniteTimeSpan;
            http.MaxResponseContentBufferSize = MaxAnswerBytes;
            http.DefaultRequestHeaders.ExpectContinue = false;
        }

        public async Task<TransportAnswer> SendAsync(Uri url, string body, IReadOnlyDictionary<string, string> headers, CancellationToken cancel)
        {
            using (var request = new HttpRequestMessage(body == null ? HttpMethod.Get : HttpMethod.Post, url))
            {
                if (body != null) request.Content = new StringContent(body, Encoding.UTF8, "application/json");
                foreach (var header in headers) request.Headers.Add(header.Key, header.Value);
                using (HttpResponseMessage response = await http.SendAsync(request, cancel).ConfigureAwait(false))
                {
                    return new TransportAnswer
                    {
                        Status = (int)response.StatusCode,
                        Body = Encoding.UTF8.GetString(await response.Content.ReadAsByteArrayAsync().ConfigureAwait(false)),
                        RetryAfter = response.Headers.RetryAfter?.Delta ?? TimeSpan.Zero,
                    };
                }
            }
        }

        public void Dispose() => http.Dispose();
    }

    /// <summary>Each call gives the answer's JSON. Every request is safe to repeat, so every one is retried.</summary>
    public sealed class Client : IDisposable
    {
        static readonly int[] RetriedStatuses = { 0, 408, 429, 502, 503, 504 };

        readonly Uri address;
        readonly string credential;
        readonly ITransport transport;
        readonly IDisposable owned;
        readonly Random jitter = new Random(Guid.NewGuid().GetHashCode());

        /// <param name="server">The server's absolute URL, with any path prefix.</param>
        /// <param name="credential">A game's token, or on a backend an API key.</param>
        /// <param name="handler">For <c>HttpClient</c>. It stays the caller's, so clients may share it.</param>
        public Client(string server, string credential = null, HttpMessageHandler handler = null)
            : this(new HttpTransport(handler), server, credential)
        {
            owned = (IDisposable)transport;
        }

        /// <param name="transport">It stays the caller's, so clients may share it.</param>
        public Client(ITransport transport, string server, string credential = null)
        {
            this.transport = transport ?? throw new ArgumentNullException(nameof(transport));
            this.credential = credential;
            address = new Uri(Given(server, nameof(server)).TrimEnd('/') + "/");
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

        /// <summary>Starts the clock of a game with a <c>time_limit</c>, which shows its board. Gives the game.</summary>
        public Task<string> StartAsync(string id, CancellationToken cancel = default) => SendAsync(Route(id, "/start"), "{}", cancel);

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
            return SendAsync(Route(id, "/" + kind), Json.Of(fields), cancel);
        }

        /// <summary>Sends a <c>Game.Batch</c> to an offline game. Gives <c>{"game"}</c>.</summary>
        public Task<string> SendMovesAsync(string id, string batch, CancellationToken cancel = default) =>
            SendAsync(Route(id, "/moves"), Given(batch, nameof(batch)), cancel);

        /// <summary>Gives the game up. Gives the ended game.</summary>
        public Task<string> FinishAsync(string id, int expectedTurn, CancellationToken cancel = default) =>
            SendAsync(Route(id, "/finish"), "{\"expected_turn\":" + Json.Write(expectedTurn) + "}", cancel);

        public void Dispose() => owned?.Dispose();

        // A caller's transport may need the main thread. Ours does not, and so cannot deadlock a caller that blocks.
        bool KeepsContext => owned == null;

        static string Given(string text, string name) => text ?? throw new ArgumentNullException(name);

        static string Route(string id, string rest) =>
            Guid.TryParse(id, out Guid game) ? "games/" + game + rest : throw new ArgumentException("must be a game's id", nameof(id));

        internal async Task<string> SendAsync(string route, string body, CancellationToken cancel, string idempotencyKey = null, string token = null)
        {
            var headers = new Dictionary<string, string>();
            if ((token ?? credential) != null) headers["Authorization"] = "Bearer " + (token ?? credential);
            if (idempotencyKey != null) headers["Idempotency-Key"] = idempotencyKey;
            for (int attempt = 1; ; attempt++)
            {
                TimeSpan retryAfter;
                try
                {
                    return await AttemptAsync(route, body, headers, cancel).ConfigureAwait(KeepsContext);
                }
                catch (ApiException error) when (RetriedStatuses.Contains(error.Status) && attempt < Attempts && error.RetryAfter <= MaxWait)
                {
                    retryAfter = error.RetryAfter;
                }
                // Jitter keeps clients that failed together from returning together.
                double share;
                lock (jitter) share = 0.5 + jitter.NextDouble() / 2;
                double wait = retryAfter.TotalMilliseconds + Backoff.TotalMilliseconds * Math.Pow(2, Math.Min(attempt - 1, 30)) * share;
                await Task.Delay(TimeSpan.FromMilliseconds(Math.Min(wait, MaxWait.TotalMilliseconds)), cancel).ConfigureAwait(KeepsContext);
            }
        }

        async Task<string> AttemptAsync(string route, string body, Dictionary<string, string> headers, CancellationToken cancel)
        {
            using (var deadline = CancellationTokenSource.CreateLinkedTokenSource(cancel))
            {
                deadline.CancelAfter(Timeout);
                try
                {
                    TransportAnswer answer = await transport.SendAsync(new Uri(address, route), body, headers, deadline.Token).ConfigureAwait(false);
                    // A success that cannot be read, such as a hotel's login page, is a lost answer.
                    if (answer.Status / 100 == 2) return Json.Object(answer.Body) != null ? answer.Body : throw new ApiException(0, null);
                    throw new ApiException(answer.Status, answer.Body) { RetryAfter = answer.RetryAfter };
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
