// Where games are kept between runs.

using System;
using System.IO;
using System.Text;

namespace Match3Engine
{
    /// <summary>Texts by key. After a kill, a key has its old text or its new one, whole.</summary>
    public interface IStore
    {
        /// <summary>Null if the key has no text.</summary>
        string Read(string key);

        void Write(string key, string text);
    }

    /// <summary>A file for each key, in a folder that no other process writes to.</summary>
    public sealed class FileStore : IStore
    {
        readonly string folder;

        public FileStore(string folder) { this.folder = Directory.CreateDirectory(folder).FullName; }

        public string Read(string key) => File.Exists(PathOf(key)) ? File.ReadAllText(PathOf(key)) : null;

        public void Write(string key, string text)
        {
            string path = PathOf(key), draft = path + ".new";
            byte[] bytes = Encoding.UTF8.GetBytes(text);
            using (FileStream file = File.Create(draft))
            {
                file.Write(bytes, 0, bytes.Length);
                file.Flush(true);
            }
            if (File.Exists(path)) File.Replace(draft, path, null);
            else File.Move(draft, path);
        }

        string PathOf(string key) => Path.Combine(folder, Uri.EscapeDataString(key) + ".json");
    }
}
