// Takes JSON apart one level at a time. .NET Standard 2.1 has no reader that is safe from IL2CPP's stripping.

using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text;
using System.Text.RegularExpressions;

namespace Match3Engine.Internal
{
    /// <summary>Values stay as their JSON text. Whatever is absent or of another type is null.</summary>
    static class Json
    {
        static readonly Regex Member = new Regex("^\"([^\"\\\\]*)\"\\s*:\\s*(.+)$", RegexOptions.Singleline);
        static readonly Regex Escape = new Regex(@"\\(u[0-9a-fA-F]{4}|[""\\/bfnrt])");

        public static Dictionary<string, string> Object(string json)
        {
            List<string> entries = Entries(json, '{', '}');
            if (entries == null) return null;
            var members = new Dictionary<string, string>();
            foreach (string entry in entries)
            {
                Match member = Member.Match(entry);
                if (!member.Success) return null;
                members[member.Groups[1].Value] = member.Groups[2].Value;
            }
            return members;
        }

        public static List<string> Array(string json) => Entries(json, '[', ']');

        public static string Field(string json, string name)
        {
            string value = null;
            Object(json)?.TryGetValue(name, out value);
            return value;
        }

        public static string Text(string json, string name) => Text(Field(json, name));

        public static string Text(string value)
        {
            if (value == null || value.Length < 2 || value[0] != '"') return null;
            return Escape.Replace(value.Substring(1, value.Length - 2), escape => Regex.Unescape(escape.Value));
        }

        public static int? Count(string json, string name) => Count(Field(json, name));

        public static int? Count(string json) =>
            int.TryParse(json, NumberStyles.AllowLeadingSign, CultureInfo.InvariantCulture, out int count) ? count : (int?)null;

        public static string Write(int number) => number.ToString(CultureInfo.InvariantCulture);

        public static string Quote(string text)
        {
            if (text == null) return null;
            var quoted = new StringBuilder("\"");
            foreach (char sign in text)
            {
                if (sign < ' ') quoted.Append("\\u").Append(((int)sign).ToString("x4", CultureInfo.InvariantCulture));
                else quoted.Append(sign == '"' || sign == '\\' ? "\\" : "").Append(sign);
            }
            return quoted.Append('"').ToString();
        }

        /// <summary>An object of these names, each followed by its JSON, or by null to leave it out.</summary>
        public static string Of(params string[] fields) =>
            Of(Enumerable.Range(0, fields.Length / 2).ToDictionary(at => fields[2 * at], at => fields[2 * at + 1]));

        public static string Of(Dictionary<string, string> fields) =>
            "{" + string.Join(",", fields.Where(field => field.Value != null).Select(field => "\"" + field.Key + "\":" + field.Value)) + "}";

        static List<string> Entries(string json, char open, char close)
        {
            json = json?.Trim();
            if (string.IsNullOrEmpty(json) || json[0] != open || json[json.Length - 1] != close) return null;
            var entries = new List<string>();
            int start = 1, end = json.Length - 1, depth = 0;
            bool quoted = false;
            for (int at = start; at < end && depth >= 0; at++)
            {
                char sign = json[at];
                if (sign == '"') quoted = !quoted;
                else if (quoted) at += sign == '\\' ? 1 : 0;
                else if (sign == '{' || sign == '[') depth++;
                else if (sign == '}' || sign == ']') depth--;
                else if (sign == ',' && depth == 0)
                {
                    entries.Add(json.Substring(start, at - start).Trim());
                    start = at + 1;
                }
            }
            string last = json.Substring(start, end - start).Trim();
            if (last.Length > 0) entries.Add(last);
            return quoted || depth != 0 ? null : entries;
        }
    }
}
